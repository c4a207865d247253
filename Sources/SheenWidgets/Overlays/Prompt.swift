import SheenLayers

/// Asks for a line of text, from keys or, where there is a touchscreen, from a keyboard on the screen.
public final class Prompt: Dialog {
    /// What it asks.
    public var title: String
    /// Whether the text is masked.
    public let isSecret: Bool
    /// Gets the text as UTF-8, or nil if the person cancelled.
    public var handler: ((WipedBytes?) -> Void)?

    /// Prompts on several screens share one.
    package var entry: WipedBytes = WipedBytes()
    /// If it is set, a press on a button or on the keyboard only calls it, and the owner changes ``entry``.
    package var onPress: ((Key) -> Void)?
    package let keyboard: Keyboard

    private let titleLabel: Label
    private let field: Layer = Layer()
    private let typed: Label
    private let caret: Layer = Layer()
    private let cancel: Button
    private let submit: Button
    private var hasPlacedKeyboard: Bool = false

    /// A prompt, ready to be presented.
    public init(
        _ title: String, isSecret: Bool = false, theme: Theme = .default, handler: ((WipedBytes?) -> Void)? = nil
    ) {
        self.title = title
        self.isSecret = isSecret
        self.handler = handler
        titleLabel = Dialog.label(size: theme.dialog.titleSize - 1, color: theme.dialog.titleColor, isBold: true)
        typed = Label(
            style: TextStyle(size: theme.dialog.fieldTextSize, color: theme.dialog.fieldTextColor, alignment: .left),
            lineLimit: 1)
        cancel = Button(theme.words[.cancel], theme: theme)
        submit = Button(theme.words[.ok], theme: theme)
        keyboard = Keyboard(theme: theme, isDiscreet: isSecret)
        super.init(theme: theme)
        cancel.action = { [unowned(unsafe) self] in press(.escape) }
        submit.action = { [unowned(unsafe) self] in press(.enter) }
        keyboard.onKey = { [unowned(unsafe) self] in press($0) }
        submit.isFocused = true
        submit.takesKeys = false
        field.fill = .color(theme.dialog.fieldColor)
        field.cornerRadius = 6
        field.clipsToBounds = true
        field.border = Border(.color(theme.controls.focusColors.last ?? .black), width: 1.5)
        caret.fill = .color(theme.dialog.fieldTextColor)
        field.sublayers = [typed, caret]
        card.sublayers = [titleLabel, field, cancel, submit]
        sublayers = [keyboard, card]
    }

    package override var restingButtons: [(title: String, frame: Rect)] {
        [cancel, submit].filter { !$0.isHidden }.map { ($0.title, restingFrame(of: $0)) }
    }

    /// The keys of the keyboard on the screen, and where they will be once it has come to rest.
    package var restingKeys: [(title: String, frame: Rect)] {
        let shift = Point(x: 0, y: bounds.height - keyboard.bounds.height)
        return offersKeyboard ? keyboard.keys.map { ($0.title, $0.frame.offset(by: shift)) } : []
    }

    /// Takes the keyboard away too, and lets go of what was typed.
    public override func dismiss() {
        super.dismiss()
        entry = WipedBytes()
        keyboard.$anchor.retarget(Point(x: 0.5, y: 0), Timing(duration: 0.25))
    }

    /// Types, erases, submits with Enter or cancels with Escape.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        if key == .enter || key == .escape {
            let answer = key == .enter ? entry : nil
            dismiss()
            handler?(answer)
        } else {
            entry.edit(with: key)
        }
        return true
    }

    private func press(_ key: Key) {
        if let onPress { onPress(key) } else { _ = handle(key) }
    }

    override func arrange(in context: LayoutContext) -> Rect {
        let free: Double = bounds.height - placeKeyboard(in: context)
        // The keyboard has its own keys to submit and cancel with, so a short screen can do without the buttons.
        let isCramped: Bool = free < 165
        let padding: Double = context.snapped(isCramped ? 7 : theme.dialog.padding)
        let width: Double = context.snapped(min(theme.dialog.width + 50, bounds.width - 2 * Self.margin))
        let inner: Double = width - 2 * padding
        let buttonHeight: Double = isCramped ? 0 : context.snapped(theme.controls.height)
        let fieldHeight: Double = typed.style.size + 16
        let titleRoom: Double = free - 2 * Self.margin - 4 * padding - fieldHeight - buttonHeight

        titleLabel.string = title
        titleLabel.lineLimit = Int(rounding: titleRoom / titleLabel.lineHeight(in: context), .down).clamped(to: 1...6)
        titleLabel.frame = Rect(
            x: padding, y: padding, width: inner, height: titleLabel.measure(width: inner, in: context).height)
        field.frame = context.snapped(
            Rect(x: padding, y: titleLabel.frame.maxY + padding * 0.75, width: inner, height: fieldHeight))
        layOutText(in: context)

        cancel.isHidden = isCramped
        submit.isHidden = isCramped
        let half: Double = context.snapped((inner - 6) / 2)
        cancel.frame = Rect(x: padding, y: field.frame.maxY + padding, width: half, height: buttonHeight)
        submit.frame = cancel.frame.offset(by: Point(x: inner - half, y: 0))
        let height: Double = (isCramped ? field : submit).frame.maxY + padding
        return cardFrame(width: width, height: height, within: free)
    }

    /// The height that it takes. It slides in and out by its anchor, which leaves its position to layout.
    private func placeKeyboard(in context: LayoutContext) -> Double {
        keyboard.isHidden = !offersKeyboard
        guard offersKeyboard else { return 0 }
        let height: Double = context.snapped(min(0.62 * bounds.height, bounds.width, max(200, 0.3 * bounds.height)))
        keyboard.bounds = Rect(x: 0, y: 0, width: bounds.width, height: height)
        keyboard.position = Point(x: bounds.width / 2, y: bounds.height)
        if !hasPlacedKeyboard {
            hasPlacedKeyboard = true
            keyboard.anchor = Point(x: 0.5, y: fliesIn ? 0 : 1)
            keyboard.$anchor.retarget(Point(x: 0.5, y: 1), Timing(duration: 0.25))
        }
        return height
    }

    /// Text that is too long runs out on the left, so that its end shows.
    private func layOutText(in context: LayoutContext) {
        typed.string =
            isSecret ? String(repeating: "•", count: entry.characterCount) : String(utf8: entry)
        let ample: Double = 20_000
        // Layout drops blanks at the end of a line, but the caret has to move on.
        let blanks: Int = typed.string.utf8.reversed().prefix { $0 == 0x20 }.count
        let length: Double = typed.measure(width: ample, in: context).width + 0.28 * typed.style.size * Double(blanks)
        let start: Double = min(8, field.bounds.width - 10 - length)
        typed.frame = Rect(x: start, y: 0, width: ample, height: field.bounds.height)
        caret.frame = context.snapped(Rect(x: start + length + 1, y: 7, width: 1.2, height: field.bounds.height - 14))
    }
}
