/// A key press, after the keymap.
public enum Key: Equatable, Sendable {
    case character(Unicode.Scalar)
    case enter, escape, backspace
    case tab, backTab
    case up, down, left, right
    case pageUp, pageDown, home, end
    /// Erases all that was typed, as Control-U does.
    case clear

    /// Whether it presses the control that has the focus.
    package var activates: Bool { self == .enter || self == .character(" ") }

    /// -1 or 1 for a key that moves the focus.
    package var focusStep: Int? {
        switch self {
        case .up, .left, .backTab: -1
        case .down, .right, .tab: 1
        default: nil
        }
    }
}
