import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues

/// Brings a keyboard onto the screen while a text field has the focus.
final class KeyboardDock: Layer {
    private(set) var field: Control?
    private var keyboard: Keyboard?
    private var kind: FieldKind = .text
    private var consoleLayout: KeyboardLayout?
    /// The field's environment, as of when it was last copied to the keyboard.
    private var servedEnvironment: ResolvedEnvironment?

    /// Whether a keyboard shows, or is on its way.
    var isInUse: Bool { keyboard != nil }
    /// How much of the screen's edges is covered now.
    var cover: Insets { keyboard?.cover ?? .zero }
    /// How much of the bottom of the screen will be covered once a keyboard there has come to rest.
    var restingHeight: Double { field == nil || cover.trailing > 0 ? 0 : keyboard?.bounds.height ?? 0 }

    /// Call this before laying out what has to keep clear of the keyboard.
    /// - Parameters:
    ///   - mayStandBeside: Whether the field can make room at the side of the screen.
    ///   - readConsoleLayout: Called when a keyboard comes up.
    func serve(
        _ wanted: Control?, on screen: Size, mayStandBeside: Bool, readConsoleLayout: () -> KeyboardLayout?,
        in context: LayoutContext
    ) {
        if let wanted, let entry = wanted.textEntry,
            wanted !== field || entry.isSecret != keyboard?.hidesPresses || entry.kind != kind
        {
            let isShowing = cover != .zero
            let new = entry.makeKeyboard()
            (kind, new.mayStandBeside) = (entry.kind, mayStandBeside)
            new.dock(in: screen, context)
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
        // Its place follows the screen, even for a field whose language has the other direction.
        layoutDirection = context.direction
        if let field, field.inherited !== servedEnvironment {
            // The keyboard is not within the field, but has the field's theme and language.
            servedEnvironment = field.inherited
            environment = field.inherited.values
            keyboard?.firstLayout = field.inherited.keyboardLayout(console: consoleLayout)
        }
        keyboard?.dock(in: screen, context)
        // Picking starts on OK, so that a second Enter submits.
        keyboard?.focus = field?.textEntry?.isPicking == true ? keyboard?.focus ?? .key(.enter) : nil
        if field == nil && keyboard != nil && cover == .zero { removeKeyboard() }
    }

    func removeKeyboard() {
        field = nil
        keyboard = nil
        sublayers = []
    }

    /// While keys are being picked, the arrows and Tab go through them and Enter presses one. Typing ends that.
    override func handle(_ key: Key) -> Bool {
        guard let keyboard, let cap = keyboard.focus else { return false }
        if let step = key.focusStep {
            let caps = keyboard.entries.map { $0.cap }
            let place = focusPlace(after: caps.firstIndex(of: cap).map { $0 + 1 }, by: step, among: caps.count)
            keyboard.focus = caps[place - 1]
        } else if key == .enter || key == .escape {
            press(key == .enter ? cap : .key(.escape))
        } else {
            field?.textEntry?.endPicking()
            return false
        }
        return true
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
        // Someone who has only buttons must not lose their place on the page.
        if keyboard.focus == nil { field.isFocused = false } else { field.textEntry?.endPicking() }
        if key == .enter { field.textEntry?.submit() }
    }
}
