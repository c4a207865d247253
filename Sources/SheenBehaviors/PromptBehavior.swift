import SheenValues

/// What physical and on-screen keys do to a prompt. The typed text is kept elsewhere, so that this value can be copied.
///
/// With only two or three hardware buttons, the focus goes through the keys on the screen. Each method takes the layout
/// that their keyboard starts with.
package struct PromptBehavior: Equatable {
    /// What the prompt's owner is to do after a key.
    package enum Action: Equatable {
        /// Give the key to the ``TextEditor``.
        case edit(Key)
        case press(QuestionButton)
        case scrollText(Key)
    }

    package let isSecret: Bool
    package let takesOnlyDigits: Bool
    package var buttons: [QuestionButton]
    package private(set) var keyboardPage: KeyboardPage = KeyboardPage()
    /// Whether a secret shows unmasked.
    package private(set) var isRevealed: Bool = false

    /// The position in the focus order, from 1, of the on-screen key that has the focus.
    private var focus: Int?
    /// Whether a character has come from a real keyboard.
    private var hasTyped: Bool = false

    package init(isSecret: Bool, takesOnlyDigits: Bool = false, buttons: [QuestionButton] = [.ok, .cancel]) {
        self.isSecret = isSecret
        self.takesOnlyDigits = takesOnlyDigits
        self.buttons = buttons
    }

    package func focusedCap(on layout: KeyboardLayout) -> KeyCap? {
        focus.flatMap { caps(on: layout).dropFirst($0 - 1).first }
    }

    package mutating func handle(_ key: Key, on layout: KeyboardLayout) -> Action? {
        switch key {
        case .enter: return press(focusedCap(on: layout) ?? .key(.enter), on: layout)
        case .escape: return press(.key(.escape), on: layout)
        case .tab: return press(.reveal, on: layout)
        case .character, .backspace, .clear:
            (hasTyped, focus) = (true, nil)
            return edit(with: key)
        case .left where focus == nil, .right where focus == nil, .home where hasTyped, .end where hasTyped:
            return .edit(key)
        case .up, .down, .left, .right:
            // A stray arrow must not make Enter type something for a person who has a keyboard.
            guard !hasTyped, let step = key.focusStep else { return nil }
            focus = focusPlace(after: focus, by: step, among: caps(on: layout).count)
            return nil
        case .pageUp, .pageDown, .home, .end: return .scrollText(key)
        case .backTab: return nil
        }
    }

    /// Presses an on-screen key, by a tap or by Enter while it has the focus.
    package mutating func press(_ cap: KeyCap, on layout: KeyboardLayout) -> Action? {
        if let button = buttons.first(where: { $0.cap == cap }) { return .press(button) }
        if cap == .reveal { isRevealed = isSecret && !isRevealed }
        let focused = focusedCap(on: layout)
        let key = keyboardPage.press(cap, from: layout)
        // The page may have changed, and with it the focused key's position.
        if let focused { focus = (caps(on: layout).firstIndex(of: focused) ?? 0) + 1 }
        return key.flatMap(edit)
    }

    private func edit(with key: Key) -> Action? {
        if case .character = key, takesOnlyDigits, !KeyCap.digits.contains(.key(key)) { return nil }
        return .edit(key)
    }

    /// The on-screen keys, in focus order.
    private func caps(on layout: KeyboardLayout) -> [KeyCap] {
        let keys = takesOnlyDigits ? KeyCap.digits + [.key(.backspace)] : keyboardPage.rows(from: layout).flatMap { $0 }
        return keys + (isSecret ? [.reveal] : []) + buttons.reversed().map { $0.cap }
    }
}
