import SheenValues

/// What the keyboard on the screen needs of a control that takes text.
struct TextEntry {
    let isSecret: Bool
    let kind: FieldKind
    /// Whether someone is picking its characters from the keys on the screen, with hardware buttons.
    let isPicking: Bool
    let makeKeyboard: () -> Keyboard
    let submit: () -> Void
    let endPicking: () -> Void
}
