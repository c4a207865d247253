import SheenLayers

// How layers stand among nodes.

extension Node {
    /// A layer that the program keeps and changes itself. It grows if it has a ``Sizing/flex``.
    public init(_ layer: Layer) {
        self.init { context in
            let holder = context.layer { OverlayStack() }
            if holder.sublayers.first !== layer { holder.sublayers = [layer] }
            context.size(as: layer)
            // The layer may go on to another place, where a holder that is fading away must not move it.
            context.onRemove { holder.sublayers = [] }
        }
    }

    /// A layer of any class as a node, which is how a widget of your own joins in.
    ///
    /// ```swift
    /// func Swatch(_ color: Color) -> Node {
    ///     Node(make: { Layer() }) { $0.fill = .color(color) }.size(width: 40, height: 40)
    /// }
    /// ```
    /// - Parameters:
    ///   - file: With `line`, it tells this kind of node from others.
    ///   - line: See `file`.
    ///   - make: Called when the node first appears.
    ///   - update: Called then, and in every rebuild. It should set all that depends on the state.
    public init<Class: Layer>(
        file: StaticString = #fileID, line: UInt = #line, make: @escaping () -> Class, update: @escaping (Class) -> Void
    ) {
        self.init(file: file, line: line) { context in
            let layer = context.state(make).wrappedValue
            update(layer)
            let holder = context.layer { OverlayStack() }
            if holder.sublayers.first !== layer { holder.sublayers = [layer] }
            context.size(as: layer)
        }
    }
}

extension NodeContext {
    fileprivate mutating func size(as layer: Layer) {
        sizing = layer.sizing
        if layer.sizing.flex > 0 { growth = slot.axis }
        mount.layer?.isHidden = layer.isHidden
    }
}
