/// A key press, after the keymap.
public enum Key: Equatable, Sendable {
    /// A character that was typed, the space included.
    case character(Unicode.Scalar)
    /// Presses the control that has the focus, or submits a text.
    case enter
    /// Cancels, or goes back.
    case escape
    /// Erases the character before the caret.
    case backspace
    /// Moves the focus on.
    case tab
    /// Moves the focus back, as Shift-Tab does.
    case backTab
    /// An arrow key. In a mirrored layout, left and right change places.
    case up, down, left, right
    /// Scrolls by a page, or to an end.
    case pageUp, pageDown, home, end
    /// Erases all that was typed, as Control-U does.
    case clear

    /// Whether it presses the control that has the focus.
    package var activates: Bool { self == .enter || self == .character(" ") }

    /// Whether it scrolls a text.
    package var scrolls: Bool { [.up, .down, .pageUp, .pageDown, .home, .end].contains(self) }

    /// The key's meaning in a mirrored layout, where left and right change places.
    package var mirrored: Key { self == .left ? .right : self == .right ? .left : self }

    /// -1 or 1 for a key that moves the focus.
    package var focusStep: Int? {
        switch self {
        case .up, .left, .backTab: -1
        case .down, .right, .tab: 1
        default: nil
        }
    }
}
