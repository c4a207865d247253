import SheenLayers

/// What lasts of a node from one update to the next: its layer, its own state, and the mounts of the nodes within it.
final class Mount {
    var layer: Layer?
    /// A `State`, and its class.
    var state: (object: AnyObject, type: ObjectIdentifier)?
    var onRemove: (() -> Void)?
    /// Whether its layer has been given traits, which have to be taken back if they go.
    var hasTraits: Bool = false
    /// Whether its traits' wish for the focus has been met.
    var hasHadFocus: Bool = false
    private(set) var children: [Mount] = []
    /// The ways in which its layers take any spare room.
    private(set) var growth: Growth = []
    private(set) var isNew: Bool = true

    private let kind: Node.Kind?
    private let key: String?
    private let isAttachment: Bool

    /// With no node, it is a root.
    init(for node: Node? = nil) { (kind, key, isAttachment) = (node?.kind, node?.key, node?.isAttachment == true) }

    /// Its own layer, or else those of its children.
    var layers: [Layer] { isAttachment ? [] : layer.map { [$0] } ?? childLayers }
    var childLayers: [Layer] { children.flatMap { $0.layers } }
    var childGrowth: Growth { children.reduce([]) { $0.union($1.growth) } }

    /// Gives each node the mount that stood for it before, or a new one, and updates that.
    /// - Returns: Whether `childLayers` has changed.
    @discardableResult
    func match(_ nodes: [Node], in surroundings: Surroundings) -> Bool {
        var hasChanged = !children.elementsEqual(nodes) { $0.stands(for: $1) }
        if hasChanged { rearrange(for: nodes) }
        for index in nodes.indices where children[index].update(nodes[index], in: surroundings) { hasChanged = true }
        return hasChanged
    }

    /// Like `match`, for one node and with no array to allocate.
    func match(only node: Node, in surroundings: Surroundings) -> Bool {
        guard children.count == 1, children[0].stands(for: node) else { return match([node], in: surroundings) }
        return children[0].update(node, in: surroundings)
    }

    /// Ends this mount and all within it. Their layers stay as they are, so that they can fade away.
    func remove() {
        onRemove.take()?()
        for child in children { child.remove() }
        children = []
    }

    private func stands(for node: Node) -> Bool { kind == node.kind && key == node.key }

    /// Returns whether `layers` has changed.
    private func update(_ node: Node, in surroundings: Surroundings) -> Bool {
        defer { isNew = false }
        switch node.content {
        case .group(let nodes):
            defer { growth = childGrowth }
            return match(nodes, in: surroundings)
        case .deferred(let make):
            defer { growth = childGrowth }
            return match(only: make(NodeContext(mount: self, surroundings: surroundings)), in: surroundings)
        case .body(let body):
            var context = NodeContext(mount: self, surroundings: surroundings)
            body(&context)
            guard !isAttachment else { return false }
            growth = context.finish()
            return context.hasChangedLayers
        }
    }

    private func rearrange(for nodes: [Node]) {
        var unused = children.map { Optional($0) }
        var places: [String: Int] = [:]
        for (index, child) in children.enumerated() { if let key = child.key { places[key] = index } }
        children = nodes.enumerated().map { index, node in
            // Its own position comes first, so that nodes with the same key keep their mounts while they stay put.
            for place in [index, node.key.flatMap { places[$0] } ?? index] where place < unused.count {
                if unused[place]?.stands(for: node) == true, let mount = unused[place].take() { return mount }
            }
            return Mount(for: node)
        }
        for mount in unused { mount?.remove() }
    }
}
