import SheenLayers

/// Asks for a line of text, from keys or, where there is a touchscreen, from a keyboard on the screen.
///
/// ```swift
/// screen.present(Prompt("Passphrase", isSecret: true) { answer in
///     if let answer { unlock(with: answer) }
/// })
/// ```
public final class Prompt: Dialog {
    /// What the daemon's prompts have besides a title.
    package struct Extras: Equatable {
        package var message: String = ""
        package var error: String = ""
        package var placeholder: String = ""
        package var okTitle: String
        /// Nil for no such button.
        package var cancelTitle: String?
        /// Of the buttons beyond those two.
        package var extraTitles: [String] = []
        package var isCapsLocked: Bool = false
        /// That of the real keyboard.
        package var layoutName: String = ""
        /// The key that two or three buttons have come to.
        package var focus: KeyCap?

        package init(in words: Words) {
            okTitle = words[.ok]
            cancelTitle = words[.cancel]
        }
    }

    /// What it asks.
    public var title: String { didSet { if !title.hasSameBytes(as: oldValue) { setNeedsFitting() } } }
    /// Whether the text is masked. A key in the field, and Tab, reveal it.
    public let isSecret: Bool
    /// Gets the text as UTF-8, or nil if the person cancelled.
    public var handler: ((WipedBytes?) -> Void)?

    package var extras: Extras { didSet { if extras != oldValue { setNeedsFitting() } } }
    /// Prompts on several screens share one.
    package var entry: WipedBytes {
        get { form.entry.field.bytes }
        set { form.entry.field.bytes = newValue }
    }
    package var isRevealed: Bool = false { didSet { form.entry.field.isSecret = isSecret && !isRevealed } }
    /// If it is set, a press on a button or on the keyboard only calls it, and the owner changes ``entry``.
    package var onPress: ((KeyCap) -> Void)? {
        didSet {
            form.entry.field.acceptsInput = onPress == nil
            ownKeyboard = onPress == nil ? keyboard : nil
        }
    }
    package let keyboard: Keyboard

    private let form: PromptForm

    /// A prompt, ready to be presented. It takes up to 1,024 bytes.
    public convenience init(
        _ title: String, isSecret: Bool = false, theme: Theme = .default, handler: ((WipedBytes?) -> Void)? = nil
    ) {
        self.init(isSecret: isSecret, takesOnlyDigits: false, theme: theme)
        self.title = title
        self.handler = handler
    }

    package init(isSecret: Bool, takesOnlyDigits: Bool, theme: Theme) {
        title = ""
        self.isSecret = isSecret
        extras = Extras(in: theme.words)
        form = PromptForm(isSecret: isSecret, hasNumberPad: takesOnlyDigits, theme: theme)
        keyboard = Keyboard(theme: theme, isDiscreet: isSecret, hasOKAndCancel: false)
        super.init(theme: theme)
        ownKeyboard = keyboard
        fitsKeyboardToo = true
        form.onPress = lifetime.callback(to: self) { $0.press($1) }
        keyboard.onPress = form.onPress
        content.padding = .zero
        content.sublayers = [form]
        sublayers = [keyboard, card]
    }

    package var heading: Heading { form.heading }

    /// Its buttons and a number pad's keys, and where they will be once it has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] {
        form.shownButtons.map { ($0.title, restingFrame(of: $0)) }
    }

    /// The same for the keys of the keyboard on the screen.
    package var restingKeys: [(title: String, frame: Rect)] {
        let slide = Point(x: 0, y: bounds.height - keyboard.frame.maxY)
        let keys = keyboard.isHidden ? [] : keyboard.entries.map { $0.button }
        return keys.compactMap { key in frame(of: key).map { (key.title, $0.offset(by: slide)) } }
    }

    /// Says that the last answer was wrong.
    package func shake() { if !theme.reducesMotion { form.entry.shake() } }

    /// Takes the keyboard away too, and lets go of what was typed.
    public override func dismiss() {
        super.dismiss()
        entry = WipedBytes()
        keyboard.slide(in: false, animated: true)
    }

    /// Types, erases, moves the caret, reveals a secret with Tab, submits with Enter or cancels with Escape.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        if key == .enter || key == .escape {
            let answer = key == .enter ? entry : nil
            dismiss()
            handler?(answer)
        } else if key == .tab {
            isRevealed.toggle()
        } else {
            _ = form.entry.field.edit(with: key)
        }
        return true
    }

    /// Places the keyboard, and the card above it.
    public override func layout(in context: LayoutContext) {
        if !isDismissed { showKeyboard(in: context) }
        super.layout(in: context)
    }

    /// Where room is short, margins and text shrink, and the buttons move beside the field.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        form.entry.eye.title = theme.words[isRevealed ? .conceal : .reveal]
        form.focusedKey.title = extras.focus.map(keyboard.title) ?? ""
        return fitCard(within: room, in: context) { fit in
            form.show(title, extras, hasKeyboard: !keyboard.isHidden)
            keyboard.zoom = fit.zoom
            keyboard.dock(
                in: bounds.size, leaving: context.unscaledPoint * PromptForm.modestHeight(for: extras), context)
            coveredHeight = keyboard.isHidden ? 0 : keyboard.bounds.height
            let least = form.leastWidth(fit, in: context)
            let usual = form.width(within: cardWidth(usually: usualWidth, fit, within: room, in: context), fit)
            let width = max(usual, context.snapped(min(least, room.width)))
            return form.arrange(fit, within: Size(width: width, height: room.height - coveredHeight), in: context)
        }
    }

    private func showKeyboard(in context: LayoutContext) {
        let hasRoom =
            min(bounds.width, bounds.height) >= context.unscaledPoint * (Keyboard.leastHeight + PromptForm.leastHeight)
        let isHidden = !(offersKeyboard || extras.focus != nil) || !hasRoom || form.hasNumberPad
        if isHidden != keyboard.isHidden { setNeedsFitting() }
        keyboard.isHidden = isHidden
        keyboard.focus = extras.focus
        if !isHidden { keyboard.slide(in: true, animated: fliesIn) }
    }

    private func press(_ cap: KeyCap) {
        if let onPress { return onPress(cap) }
        if case .key(let key) = cap { _ = handle(key) }
        if cap == .reveal { isRevealed.toggle() }
    }
}
