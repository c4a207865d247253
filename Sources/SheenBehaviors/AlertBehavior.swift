import SheenBase
import SheenValues

/// What keys and a timeout do to an alert. Buttons count from 1.
package struct AlertBehavior: Equatable {
    /// What the alert's owner is to do after a key.
    package enum Action: Equatable {
        case choose(Int)
        /// Bring the button that now has the focus into sight, and scroll the text if a key is given.
        case showFocus(scrollingText: Key?)
        case scrollText(Key)
    }

    package private(set) var roles: ButtonRoles
    /// Nil while all buttons are destructive and no key has gone to one.
    package private(set) var focus: Int?

    /// - Parameter focus: The button that starts with the focus. With nil, that is ``ButtonRoles/harmless``.
    package init(_ roles: ButtonRoles, focus: Int? = nil) {
        self.roles = roles
        self.focus = focus?.clamped(to: 1...roles.count) ?? roles.harmless
    }

    package mutating func handle(_ key: Key) -> Action? {
        if let step = key.focusStep, roles.count > 1 || focus == nil {
            // Wrapping round also pages down. With two hardware buttons, a long text could otherwise not be read to its
            // end.
            let goesRound = key == .down && focus == roles.count
            focus = focusPlace(after: focus, by: step, among: roles.count)
            return .showFocus(scrollingText: goesRound ? .pageDown : nil)
        }
        if key.activates { return focus.map { .choose($0) } }
        if key == .escape { return roles.cancel.map { .choose($0) } }
        return key.scrolls ? .scrollText(key) : nil
    }

    /// The button that a timeout picks. With nil, the alert ends with no answer.
    package func buttonForTimeout(wasOnScreen: Bool) -> Int? { wasOnScreen ? roles.harmless : roles.defaultIfUnseen }

    /// Takes new roles, and keeps the focus where it is.
    package mutating func update(_ newRoles: ButtonRoles) { self = AlertBehavior(newRoles, focus: focus) }
}
