import SheenBase
import SheenLayers
import SheenValues

/// Brings a keyboard onto the screen while a text field has the focus.
final class KeyboardDock: Layer {
    private(set) var field: Control?
    private var keyboard: Keyboard?
    private var consoleLayout: KeyboardLayout?
    /// The field's environment, as of when it was last copied to the keyboard.
    private var servedEnvironment: ResolvedEnvironment?

    /// Whether a keyboard shows, or is on its way.
    var isInUse: Bool { keyboard != nil }
    /// How much of the bottom of the screen is covered now, and how much will be once the keyboard has come to rest.
    var coveredHeight: Double { keyboard?.shownHeight ?? 0 }
    var restingHeight: Double { field == nil ? 0 : keyboard?.bounds.height ?? 0 }

    /// Call this before laying out what has to keep clear of the keyboard.
    /// - Parameter readConsoleLayout: Called when a keyboard comes up.
    func serve(
        _ wanted: Control?, on screen: Size, readConsoleLayout: () -> KeyboardLayout?, in context: LayoutContext
    ) {
        if let wanted, let entry = wanted.textEntry, wanted !== field || entry.isSecret != keyboard?.hidesPresses {
            let isShowing = coveredHeight > 0
            let new = Keyboard(hidesPresses: entry.isSecret, hasOKAndCancel: true)
            consoleLayout = readConsoleLayout()
            servedEnvironment = nil
            new.onPress = lifetime.callback(to: self) { $0.press($1) }
            new.slide(in: true, animated: !isShowing && !wanted.theme.reducesMotion)
            keyboard = new
            sublayers = [new]
        } else if wanted == nil, let field {
            keyboard?.slide(in: false, animated: !field.theme.reducesMotion)
        }
        field = wanted
        if let field, field.inherited !== servedEnvironment {
            // The keyboard is not within the field, but has the field's theme and language.
            servedEnvironment = field.inherited
            environment = field.inherited.values
            keyboard?.firstLayout = field.inherited.keyboardLayout(console: consoleLayout)
        }
        keyboard?.dock(in: screen, context)
        if field == nil && keyboard != nil && coveredHeight == 0 { removeKeyboard() }
    }

    func removeKeyboard() {
        field = nil
        keyboard = nil
        sublayers = []
    }

    /// The keys for OK and Cancel both put the keyboard away.
    private func press(_ cap: KeyCap) {
        guard let field, let keyboard else { return }
        var page = keyboard.page
        let typed = page.press(cap, from: keyboard.firstLayout)
        keyboard.page = page
        guard let key = typed else { return }
        guard key == .enter || key == .escape else {
            _ = field.handle(key)
            return
        }
        field.isFocused = false
        if key == .enter { field.textEntry?.submit() }
    }
}
