/// What the keyboard on the screen needs of a control that takes text.
struct TextEntry {
    let isSecret: Bool
    let submit: () -> Void
}
