/// A description of a part of a screen. It is made afresh from the program's state, and matched to the layers that show.
///
/// Functions such as ``Text(_:)`` and ``Row(spacing:alignment:content:)`` make nodes, and methods such as
/// ``padding(_:)-(Double)`` change them. A node in the same place as before keeps its layer, and so its focus, its
/// scroll position and any press that is in progress.
///
/// ```swift
/// application.show {
///     Text("\(counter.count) taps").font(.title)
///     Action("Tap") { counter.count += 1 }
/// }
/// ```
public struct Node {
    /// The place in the source that has made a node. Only a node of the same kind takes over another's layer and state.
    struct Kind: Equatable {
        let file: StaticString
        let line: UInt

        static func == (a: Kind, b: Kind) -> Bool { a.line == b.line && a.file.utf8Start == b.file.utf8Start }
    }

    enum Content {
        /// Nodes that stand side by side in whatever holds the group.
        case group([Node])
        /// Nodes that are known only once the node's own state is. Modifiers apply to each of them, as in a group.
        case deferred((NodeContext) -> Node)
        /// Brings a layer up to date, or shows other nodes.
        case body((inout NodeContext) -> Void)
    }

    let kind: Kind
    var content: Content
    /// Tells it from its siblings. Without one, its position does.
    var key: String?
    /// Whether it fills a row of a section from edge to edge, and so brings its own margins.
    var isRow: Bool = false
    /// Whether its layer can be pressed already, so that a gesture needs no other around it.
    var takesGestures: Bool = false
    /// Whether it only opens a page or an overlay, and has no layer in its own place.
    var isAttachment: Bool = false

    package init(file: StaticString = #fileID, line: UInt = #line, body: @escaping (inout NodeContext) -> Void) {
        kind = Kind(file: file, line: line)
        content = .body(body)
    }

    package init(group nodes: [Node], file: StaticString = #fileID, line: UInt = #line) {
        kind = Kind(file: file, line: line)
        content = .group(nodes)
    }

    static func deferred(file: StaticString = #fileID, line: UInt = #line, _ make: @escaping (NodeContext) -> Node)
        -> Node
    {
        var node = Node(group: [], file: file, line: line)
        node.content = .deferred(make)
        return node
    }

    /// A node that shows nothing and takes no room.
    public static var empty: Node { Node(group: []) }

    /// This node with an identity. When that changes, it starts afresh, and the old one fades into the new.
    public func id(_ id: some CustomStringConvertible) -> Node {
        var node = self
        node.key = id.description
        return node
    }

    /// Replaces this node, or each member of a group, by one that is made from it and has its key.
    func replacingEach(_ transform: @escaping (Node) -> Node) -> Node {
        var result = self
        switch content {
        case .group(let nodes): result.content = .group(nodes.map { $0.replacingEach(transform) })
        case .deferred(let make): result.content = .deferred { make($0).replacingEach(transform) }
        case .body: if !isAttachment { result = transform(self) }
        }
        result.key = key
        return result
    }

    /// This node in a changed context. It adds no layer.
    func modified(
        file: StaticString = #fileID, line: UInt = #line, _ change: @escaping (inout NodeContext) -> Void
    ) -> Node {
        replacingEach { inner in
            var outer = Node(file: file, line: line) { context in
                change(&context)
                context.show(inner)
            }
            (outer.isRow, outer.takesGestures) = (inner.isRow, inner.takesGestures)
            return outer
        }
    }
}
