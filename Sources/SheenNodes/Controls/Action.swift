// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenValues
import SheenWidgets

/// What a button means, which decides its look.
public enum ActionRole: Sendable {
    /// An ordinary button.
    case plain
    /// The main one on its page, in the theme's accent.
    case prominent
    /// One that deletes or stops something, in red.
    case destructive
    /// The one that leaves things as they are. In an alert, Escape presses it.
    case cancel
}

/// A button. In a section it is a row, and in an alert one of the answers.
/// - Parameters:
///   - title: What it says.
///   - icon: Shown in place of the title, which remains its name for tests. A row shows both.
///   - role: What it means.
///   - action: Called when it is pressed and let go.
public func Action(_ title: String, icon: Icon? = nil, role: ActionRole = .plain, action: @escaping () -> Void) -> Node
{
    var node = Node { context in
        if let answers = context.scope.values.answers {
            guard !context.scope.values.isDisabled else { return }
            answers.wrappedValue.append(Answer(title: title, role: role, action: action))
        } else if context.slot == .cell {
            let ink = role == .destructive ? context.look.failureInk : context.look.accentInk
            context.show(Item(title, icon: icon, action: action).color(ink))
        } else if context.surroundings.traits?.values.gestures.isEmpty == false {
            // A button knows only taps, so it becomes the face of a control that knows the others too.
            let isPressed = State(wrappedValue: false)
            let face = styled { _ in
                button(title, icon: icon, role: role, action: nil).scale(isPressed.wrappedValue ? 0.96 : 1)
            }
            .wrapped { box, _ in (box.acceptsInput, box.accessibilityLabel) = (false, "") }
            let follow: (Pressable, inout NodeContext) -> Void = { control, _ in
                isPressed.wrappedValue = control.isPressed
            }
            context.show(pressable(Accessibility(.button, title), tap: action, update: follow) { face })
        } else {
            context.show(button(title, icon: icon, role: role, action: action))
        }
    }
    (node.isRow, node.takesGestures) = (true, true)
    return node
}

private func button(_ title: String, icon: Icon?, role: ActionRole, action: (() -> Void)?) -> Node {
    Node { context in
        let button = context.layer { Button(title) }
        (button.title, button.action) = (title, action)
        (button.isProminent, button.isDestructive) = (role == .prominent, role == .destructive)
        if button.icon?.icon != icon { button.icon = icon.map { IconLayer($0, color: .clear, lineWidth: 1.7) } }
        let height = context.look.theme.controls.height
        (context.sizing.height, context.sizing.minimumWidth) = (height, icon == nil ? 2 * height : 0)
    }
}
