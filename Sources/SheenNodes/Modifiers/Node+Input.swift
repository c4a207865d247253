import SheenLayers
import SheenValues
import SheenWidgets

// The modifiers for gestures, the focus and labels. A control within a node keeps its own taps.

extension Node {
    /// This node as a button, which a tap presses, or Enter while it has the focus.
    public func onTap(_ action: @escaping () -> Void) -> Node { withGestures { $0.tap = action } }

    /// This node with an action for a finger that rests on it for half a second.
    ///
    /// On a keyboard, Space does the same. So does Enter if the node has no ``onTap(_:)``.
    public func onLongPress(_ action: @escaping () -> Void) -> Node { withGestures { $0.longPress = action } }

    /// This node with an action for a finger that moves 40 points across it.
    ///
    /// On a keyboard, Left and Right stand for sideways swipes. Enter stands for a node's only gesture.
    public func onSwipe(_ direction: Swipe, _ action: @escaping () -> Void) -> Node {
        withGestures { $0.swipes.append((direction, action)) }
    }

    /// This node faded, and with no input for anything within it.
    public func disabled(_ isDisabled: Bool = true) -> Node {
        inheriting { $0.isDisabled = $0.isDisabled || isDisabled }.withTraits {
            $0.isDisabled = $0.isDisabled || isDisabled
        }
    }

    /// This node with the focus on its first control, each time that the condition becomes true.
    ///
    /// On a page that is out of sight, that waits until the page shows.
    public func focused(_ condition: Bool = true) -> Node { withTraits { $0.wantsFocus = condition } }

    /// This node with a name for tests and screen readers. An empty one leaves it out, as a decoration.
    public func label(_ label: String) -> Node { withTraits { $0.label = label } }

    private func withGestures(_ add: @escaping (inout Pressable.Handlers) -> Void) -> Node {
        replacingEach { inner in inner.takesGestures ? inner : pressable(Accessibility(.button)) { inner } }
            .withTraits { add(&$0.gestures) }
    }
}

/// Nodes that can be pressed and get the focus, with any gestures that modifiers add.
/// - Parameter update: Changes the control from its defaults.
func pressable(
    _ described: Accessibility?, tap: (() -> Void)? = nil, file: StaticString = #fileID, line: UInt = #line,
    update: ((Pressable, inout NodeContext) -> Void)? = nil, @NodeBuilder content: () -> Node
) -> Node {
    let inner = content()
    var node = Node(file: file, line: line) { context in
        let (control, look) = (context.layer { Pressable() }, context.look)
        control.described = described
        control.handlers = context.surroundings.traits?.values.gestures ?? Pressable.Handlers()
        if let tap {
            control.handlers.tap = { [added = control.handlers.tap] in
                tap()
                added?()
            }
        }
        (control.pressColor, control.ringColor) = (look.ink.withAlpha(0.12), look.accentInk)
        control.cornerRadius = look.theme.controls.cornerRadius
        update?(control, &context)
        context.fill(control, with: inner, slot: context.slot.withinWrapper)
    }
    node.takesGestures = true
    return node
}
