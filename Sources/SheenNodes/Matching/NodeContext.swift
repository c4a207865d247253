import SheenLayers

/// What a node's body works with. A body either has a layer and perhaps fills it, or shows another node in its place.
package struct NodeContext {
    let mount: Mount
    var surroundings: Surroundings
    /// The limits of its layer's size, and the ways in which it takes spare room, before any traits.
    var sizing: Sizing = Sizing()
    var growth: Growth = []
    private(set) var hasChangedLayers: Bool = false

    init(mount: Mount, surroundings: Surroundings) { (self.mount, self.surroundings) = (mount, surroundings) }

    var scope: Scope { surroundings.scope }
    var look: Look { surroundings.scope.look }
    var slot: Slot { surroundings.slot }
    /// Whether a change of this node is to be seen happening.
    var isAnimated: Bool { scope.motion.isOn && !mount.isNew }

    /// The node's layer, which is made the first time.
    package mutating func layer<Class: Layer>(_ make: () -> Class) -> Class {
        if let layer = mount.layer, layer.isExactly(Class.self) { return unsafeDowncast(layer, to: Class.self) }
        let layer = make()
        (mount.layer, hasChangedLayers) = (layer, true)
        return layer
    }

    /// The node's own state, which is made the first time. A node has one at most.
    package func state<Value>(_ make: () -> Value) -> State<Value> {
        let type = ObjectIdentifier(State<Value>.self)
        if let state = mount.state, state.type == type { return unsafeDowncast(state.object, to: State<Value>.self) }
        let state = State(wrappedValue: make())
        mount.state = (state, type)
        return state
    }

    /// Sets what is done once the node is no longer there.
    package func onRemove(_ action: @escaping () -> Void) { mount.onRemove = action }

    /// Shows another node in this one's place.
    mutating func show(_ node: Node) { hasChangedLayers = mount.match(only: node, in: surroundings) }

    mutating func show(@NodeBuilder _ content: () -> Node) { show(content()) }

    /// Changes what the nodes within this one inherit.
    mutating func changeScope(_ change: (inout Scope.Values) -> Void) { surroundings.scope = scope.changed(by: change) }

    /// The layers of the nodes within this one, for a container that holds them in its own way.
    func layers(of node: Node, slot: Slot) -> [Layer] {
        _ = mount.match(only: node, in: Surroundings(scope: scope, slot: slot))
        return mount.childLayers
    }

    /// Makes the nodes' layers the sublayers of a container, which then grows as they do.
    mutating func fill(_ container: Layer, with node: Node, slot: Slot) {
        let motion = scope.motion
        let changesBefore = motion.changeCount
        if mount.match(only: node, in: Surroundings(scope: scope, slot: slot)) {
            motion.replaceSublayers(of: container, by: mount.childLayers, animated: isAnimated)
        }
        if motion.changeCount != changesBefore && isAnimated { motion.noteDepartures(in: container) }
        growth.formUnion(mount.childGrowth)
    }

    /// Gives the layer its sizing and its traits, and returns the node's growth.
    mutating func finish() -> Growth {
        guard let layer = mount.layer else { return mount.childGrowth }
        guard slot != .free else { return growth }
        let traits = surroundings.traits
        traits?.adjust(&sizing, &growth, in: slot)
        if sizing.width != nil { growth.remove(.width) }
        if sizing.height != nil { growth.remove(.height) }
        if growth.contains(.width) { sizing.fillsWidth = true }
        if growth.contains(.height) { sizing.fillsHeight = true }
        sizing.flex = growth.isDisjoint(with: slot.axis) ? 0 : traits?.values.share ?? 1
        layer.sizing = sizing
        if traits != nil || mount.hasTraits {
            (traits ?? Traits()).apply(to: layer, animated: isAnimated)
            mount.hasTraits = traits != nil
            if traits?.values.wantsFocus != true {
                mount.hasHadFocus = false
            } else if !mount.hasHadFocus {
                scope.tree.focusRequests.append(mount)
            }
        }
        return growth
    }
}
