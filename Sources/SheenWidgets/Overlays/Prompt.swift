import SheenLayers

/// Asks for a line of text, from keys or, where there is a touchscreen, from a keyboard on the screen.
///
/// ```swift
/// screen.present(Prompt("Passphrase", isSecret: true) { answer in
///     if let answer { unlock(with: answer) }
/// })
/// ```
public final class Prompt: Dialog {
    /// With less room than this, it does without its buttons. The keyboard has keys to submit and cancel with.
    private static var leastRoomForButtons: Double { 153 }
    private static var crampedPadding: Double { 7 }
    /// Between the title and the field, as a fraction of the padding.
    private static var titleGap: Double { 0.75 }
    private static var buttonGap: Double { 6 }
    private static var mostTitleLines: Int { 6 }

    /// What it asks.
    public var title: String
    /// Whether the text is masked.
    public let isSecret: Bool
    /// Gets the text as UTF-8, or nil if the person cancelled.
    public var handler: ((WipedBytes?) -> Void)?

    /// Prompts on several screens share one.
    package var entry: WipedBytes {
        get { field.bytes }
        set { field.bytes = newValue }
    }
    /// If it is set, a press on a button or on the keyboard only calls it, and the owner changes ``entry``.
    package var onPress: ((Key) -> Void)? { didSet { field.acceptsInput = onPress == nil } }
    package let keyboard: Keyboard

    private let titleLabel: Label
    private let field: TextField
    private let cancel: Button
    private let submit: Button
    private let buttonRow: Stack

    /// A prompt, ready to be presented. It takes up to 1,024 bytes.
    public init(
        _ title: String, isSecret: Bool = false, theme: Theme = .default, handler: ((WipedBytes?) -> Void)? = nil
    ) {
        self.title = title
        self.isSecret = isSecret
        self.handler = handler
        titleLabel = Dialog.label(size: theme.dialog.titleSize - 1, color: theme.dialog.titleColor, weight: .bold)
        field = TextField(isSecret: isSecret, theme: theme)
        cancel = Button(theme.words[.cancel], theme: theme)
        submit = Button(theme.words[.ok], theme: theme)
        buttonRow = Stack(.horizontal, spacing: Self.buttonGap, [cancel.sized(flex: 1), submit.sized(flex: 1)])
        keyboard = Keyboard(theme: theme, isDiscreet: isSecret)
        super.init(theme: theme)
        cancel.action = lifetime.callback(to: self) { $0.press(.escape) }
        submit.action = lifetime.callback(to: self) { $0.press(.enter) }
        keyboard.onKey = lifetime.callback(to: self) { $0.press($1) }
        for control in [field, cancel, submit] { control.takesKeys = false }
        field.isFocused = true
        submit.isProminent = true
        content.spacing = 0
        content.sublayers = [titleLabel, field, buttonRow]
        sublayers = [keyboard, card]
    }

    /// Its buttons, and where they will be once it has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] {
        buttonRow.isHidden ? [] : [cancel, submit].map { ($0.title, restingFrame(of: $0)) }
    }

    /// The same for the keys of the keyboard on the screen.
    package var restingKeys: [(title: String, frame: Rect)] {
        let shift = Point(x: 0, y: bounds.height - keyboard.bounds.height)
        return offersKeyboard ? keyboard.keys.map { ($0.title, $0.frame.offset(by: shift)) } : []
    }

    /// Takes the keyboard away too, and lets go of what was typed.
    public override func dismiss() {
        super.dismiss()
        entry = WipedBytes()
        keyboard.slide(in: false, animated: true)
    }

    /// Types, erases, moves the caret, submits with Enter or cancels with Escape.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        if key == .enter || key == .escape {
            let answer = key == .enter ? entry : nil
            dismiss()
            handler?(answer)
        } else {
            _ = field.edit(with: key)
        }
        return true
    }

    /// Places the keyboard, and the card above it.
    public override func layout(in context: LayoutContext) {
        if !isDismissed {
            keyboard.isHidden = !offersKeyboard
            keyboard.dock(in: bounds.size, context)
            if offersKeyboard { keyboard.slide(in: true, animated: fliesIn) }
            coveredHeight = offersKeyboard ? keyboard.bounds.height : 0
        }
        super.layout(in: context)
    }

    /// The title gets the lines that the field and the buttons leave.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        let isCramped = room.height < Self.leastRoomForButtons
        let padding = context.snapped(isCramped ? Self.crampedPadding : theme.dialog.padding)
        let width = usualWidth(within: room, in: context)
        content.padding = Insets(all: padding)
        buttonRow.isHidden = isCramped
        buttonRow.padding.top = padding
        titleLabel.padding.bottom = Self.titleGap * padding
        titleLabel.string = title

        let buttonHeight = isCramped ? 0 : context.snapped(theme.controls.height)
        let titleRoom = room.height - 4 * padding - field.preferredSize(width: width, in: context).height - buttonHeight
        titleLabel.limitLines(toFit: titleRoom, atMost: Self.mostTitleLines, in: context)
        return Size(width: width, height: content.preferredSize(width: width, in: context).height)
    }

    private func press(_ key: Key) {
        if let onPress { onPress(key) } else { _ = handle(key) }
    }
}
