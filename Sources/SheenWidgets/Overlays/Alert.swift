import SheenLayers

/// A question with buttons. Text and buttons that do not fit the screen scroll.
///
/// ```swift
/// screen.present(Alert("Restart now?", buttons: ["Restart", "Later"], timeout: 30) { index, title in
///     if index == 1 { restart() }
/// })
/// ```
public final class Alert: Dialog {
    private static var titlePadding: Insets { Insets(sides: 0, topAndBottom: 2) }
    /// The room that a message takes beyond its text, and that a missing message takes.
    private static var messagePadding: Insets { Insets(top: 1, bottom: 20) }
    private static var emptyMessageHeight: Double { 8 }
    /// The fraction of the screen's height that a QR code may take.
    private static var tallestCode: Double { 0.55 }
    /// Where both must scroll, the text gets this fraction of the room, and the buttons the rest.
    private static var textShare: Double { 0.42 }

    /// The bold first line.
    public var title: String
    /// The text under it.
    public var message: String
    /// The buttons' titles, from top to bottom. With none, it has one that says OK.
    public var buttons: [String] { didSet { if buttons != oldValue { makeButtons() } } }
    /// The button, from 1, that starts with the focus and that a timeout picks.
    public var defaultButton: Int
    /// Shown as a QR code beside the text, if libqrencode is installed.
    public var qrText: String? {
        get { text.code.string }
        set { text.code.string = newValue }
    }
    /// Gets the chosen button's index, from 1, and its title.
    public var handler: ((_ index: Int, _ title: String) -> Void)?

    /// The button with the focus, from 1.
    package var focus: Int
    /// If it is set, a press on a button only calls it, and the alert stays until it is dismissed.
    package var onPress: ((_ index: Int, _ title: String) -> Void)?
    package let textArea: ScrollView = ScrollView()
    package let buttonArea: ScrollView = ScrollView()
    /// The time that the default button counts down to.
    package var countdownEnd: Double?

    private let timeout: Double?
    private let titleLabel: Label
    private let messageLabel: Label
    private let text: TextWithCode
    private let textColumn: Stack
    private let buttonColumn: Stack
    private var choices: [Button] = []
    private var countdown: (button: Int, seconds: Int)?

    /// An alert, ready to be presented.
    ///
    /// With a `timeout`, it counts down and picks the default button by itself, so many seconds after it first shows.
    public init(
        _ title: String, message: String = "", buttons: [String] = [], defaultButton: Int = 1, timeout: Double? = nil,
        theme: Theme = .default, handler: ((_ index: Int, _ title: String) -> Void)? = nil
    ) {
        self.title = title
        self.message = message
        self.buttons = buttons
        self.handler = handler
        self.defaultButton = defaultButton
        self.focus = defaultButton
        self.timeout = timeout
        let style = theme.dialog
        let sides = Insets(sides: style.padding, topAndBottom: 0)
        titleLabel = Dialog.label(size: style.titleSize, color: style.titleColor, weight: .bold)
        titleLabel.padding = Self.titlePadding
        titleLabel.sizing.minimumHeight = style.titleHeight
        messageLabel = Dialog.label(size: style.messageSize, color: style.messageColor, weight: .regular)
        messageLabel.sizing.minimumHeight = style.messageHeight
        text = TextWithCode(Stack(.vertical, [titleLabel, messageLabel]), theme: theme, marginUnderCode: style.padding)
        // The side padding is within the scroll views, so that their bars run along the card's edge.
        textColumn = Stack(.vertical, padding: sides, [text])
        buttonColumn = Stack(.vertical, spacing: theme.controls.gap, padding: sides)
        super.init(theme: theme)
        textArea.content = textColumn
        buttonArea.content = buttonColumn
        for area in [textArea, buttonArea] { area.isElastic = false }
        content.padding = Insets(sides: 0, topAndBottom: style.padding)
        content.sublayers = [textArea, buttonArea]
        makeButtons()
    }

    /// Its buttons, and where they will be once it has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] {
        zip(titles, choices).map { ($0, restingFrame(of: $1)) }
    }

    override var ignoresEarlyKeys: Bool { true }
    override var isCountingDown: Bool { countdownEnd != nil }

    private var titles: [String] { buttons.isEmpty ? [theme.words[.ok]] : buttons }

    /// Answers it as if the button at that index, from 1, had been pressed.
    public func choose(_ index: Int) {
        guard !isDismissed, (1...titles.count).contains(index) else { return }
        dismiss()
        handler?(index, titles[index - 1])
    }

    /// Arrows and Tab move the focus, Enter and Space choose, and the page keys scroll the text. Escape does nothing.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        if let step = key.focusStep, choices.count > 1 {
            focus = (valid(focus) - 1 + step + choices.count) % choices.count + 1
            buttonArea.restingPosition.showsFocus = true
        } else if key.activates {
            choose(valid(focus))
        } else {
            _ = textArea.scroll(for: key)
        }
        return true
    }

    /// Counts down.
    public override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        if let timeout, countdownEnd == nil { countdownEnd = tick.time + timeout }
        guard !isDismissed else { return }
        let left: Int? = countdownEnd.map { max(0, Int(rounding: $0 - tick.time - 1e-6, .up)) }
        if let countdownEnd, let left, left > 0 { tick.requestFrame(at: countdownEnd - Double(left - 1)) }
        if left == 0 && timeout != nil { tick.afterwards { [self] in choose(valid(defaultButton)) } }
        guard left != countdown?.seconds || (left != nil && defaultButton != countdown?.button) else { return }
        countdown = left.map { (defaultButton, $0) }
        for (button, title) in zip(choices, titles) { button.title = title }
        if let left { choices[valid(defaultButton) - 1].title += " " + theme.words[.countdown, left] }
    }

    /// As high as its text and buttons, which share the room and scroll if that is too little.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        showContents()
        let width = context.snapped(min(theme.dialog.width + text.codeWidth, room.width))
        let wholeText = textColumn.preferredSize(width: width, in: context).height
        let allButtons = buttonColumn.preferredSize(width: width, in: context).height
        let inside = max(0, room.height - 2 * theme.dialog.padding)
        let textHeight = context.snapped(min(wholeText, max(Self.textShare * inside, inside - allButtons)))
        // Text that is cut off must not touch the first button.
        content.spacing = textHeight < wholeText - 1 ? context.snapped(theme.controls.gap) : 0
        textArea.sizing.height = textHeight - content.spacing
        buttonArea.sizing.height = context.snapped(min(allButtons, inside - textHeight + 0.5))
        return Size(width: width, height: content.leastHeight(width: width, in: context))
    }

    private func showContents() {
        let padding = message.isEmpty ? Insets(bottom: Self.emptyMessageHeight) : Self.messagePadding
        titleLabel.string = title
        messageLabel.string = message
        // In an area of the theme's height, the message is centred.
        messageLabel.padding =
            theme.dialog.messageHeight > 0 ? Insets(sides: 0, topAndBottom: padding.vertical / 2) : padding
        text.code.room = Self.tallestCode * bounds.height
        textColumn.padding.bottom = theme.dialog.slackPerButton * Double(choices.count - 1)
        for (index, button) in choices.enumerated() { button.isFocused = index + 1 == valid(focus) }
    }

    private func valid(_ index: Int) -> Int { index.clamped(to: 1...choices.count) }

    private func press(_ index: Int, title: String) {
        if let onPress { onPress(index, title) } else { choose(index) }
    }

    private func makeButtons() {
        choices = titles.enumerated().map { index, title in
            Button(title, theme: theme, action: lifetime.callback(to: self) { $0.press(index + 1, title: title) })
        }
        for button in choices { button.takesKeys = false }
        buttonColumn.sublayers = choices.map { $0 as Layer }
        countdown = nil
    }
}
