import SheenLayers

/// Brings a keyboard onto the screen while a text field has the focus.
final class KeyboardDock: Layer {
    private(set) var field: TextField?
    private var keyboard: Keyboard?

    /// Whether a keyboard shows, or is on its way.
    var isInUse: Bool { keyboard != nil }
    /// How much of the bottom of the screen is covered now, and how much will be once the keyboard has come to rest.
    var coveredHeight: Double { keyboard?.shownHeight ?? 0 }
    var restingHeight: Double { field == nil ? 0 : keyboard?.bounds.height ?? 0 }

    /// It comes before the layout of what has to keep clear of the keyboard.
    /// - Parameter layout: Gives the layout that a new keyboard starts with.
    func serve(_ wanted: TextField?, on screen: Size, layout: (Theme) -> KeyboardLayout, in context: LayoutContext) {
        if let wanted, wanted !== field || wanted.isSecret != keyboard?.isDiscreet {
            let isShowing = coveredHeight > 0
            let new = Keyboard(theme: wanted.theme, isDiscreet: wanted.isSecret, hasOKAndCancel: true)
            new.firstLayout = layout(wanted.theme)
            new.onPress = lifetime.callback(to: self) { $0.press($1) }
            new.slide(in: true, animated: !isShowing && !wanted.theme.reducesMotion)
            keyboard = new
            sublayers = [new]
        } else if wanted == nil, let field {
            keyboard?.slide(in: false, animated: !field.theme.reducesMotion)
        }
        field = wanted
        keyboard?.dock(in: screen, context)
        if field == nil && keyboard != nil && coveredHeight == 0 { removeKeyboard() }
    }

    func removeKeyboard() {
        field = nil
        keyboard = nil
        sublayers = []
    }

    /// Its keys for OK and Cancel both put it away.
    private func press(_ cap: KeyCap) {
        guard let field, case .key(let key) = cap else { return }
        guard key == .enter || key == .escape else {
            _ = field.handle(key)
            return
        }
        field.isFocused = false
        if key == .enter { field.submit() }
    }
}
