import SheenLayers

/// A question with buttons. Text and buttons that do not fit the screen scroll.
public final class Alert: Dialog {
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
        get { code.string }
        set { code.string = newValue }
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
    private let code: QRCode
    private var choices: [Button] = []
    private var countdown: (button: Int, seconds: Int)?

    /// An alert, ready to be presented.
    /// - Parameter timeout: Seconds after it first shows, at which it picks the default button by itself.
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
        titleLabel = Dialog.label(size: theme.dialog.titleSize, color: theme.dialog.titleColor, isBold: true)
        messageLabel = Dialog.label(size: theme.dialog.messageSize, color: theme.dialog.messageColor, isBold: false)
        code = QRCode(theme: theme)
        super.init(theme: theme)
        textArea.content.sublayers = [titleLabel, messageLabel, code]
        card.sublayers = [textArea, buttonArea]
        makeButtons()
    }

    package override var restingButtons: [(title: String, frame: Rect)] {
        zip(titles, choices).map { ($0, restingFrame(of: $1)) }
    }

    private var titles: [String] { buttons.isEmpty ? [theme.words[.ok]] : buttons }

    /// Answers it as if the button at that index, from 1, had been pressed.
    public func choose(_ index: Int) {
        guard !isDismissed, titles.indices.contains(index - 1) else { return }
        dismiss()
        handler?(index, titles[index - 1])
    }

    /// Arrows and Tab move the focus, Enter and Space choose, and the page keys scroll the text.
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

    override func arrange(in context: LayoutContext) -> Rect {
        let style: Theme.Dialog = theme.dialog
        let gap = theme.controls.gap
        let width: Double = context.snapped(min(style.width + code.wantedWidth, bounds.width - 2 * Self.margin))
        let inner: Double = width - 2 * context.snapped(style.padding)
        let left: Double = (width - inner) / 2

        titleLabel.string = title
        messageLabel.string = message
        let area = Rect(x: left, y: 0, width: inner, height: 0.55 * bounds.height)
        let contentHeight = code.place(in: area, context: context) { placeText(x: left, width: $0, in: context) }.height
        textArea.contentHeight =
            max(contentHeight, code.isHidden ? 0 : code.frame.maxY + style.padding) + style.slackPerButton
            * Double(choices.count - 1)

        let pitch: Double = context.snapped(theme.controls.height) + context.snapped(gap)
        for (index, button) in choices.enumerated() {
            button.frame = Rect(
                x: left, y: Double(index) * pitch, width: inner, height: context.snapped(theme.controls.height))
            button.isFocused = index + 1 == valid(focus)
        }
        buttonArea.contentHeight = Double(choices.count) * pitch - context.snapped(gap)

        // Where both must scroll, the buttons get a little more of the room than the text.
        let room: Double = max(0, bounds.height - 2 * Self.margin - 2 * style.padding)
        let textHeight: Double = context.snapped(
            min(textArea.contentHeight, max(0.42 * room, room - buttonArea.contentHeight)))
        let seam: Double = textHeight < textArea.contentHeight - 1 ? gap : 0
        textArea.frame = Rect(x: 0, y: left, width: width, height: textHeight - context.snapped(seam))
        buttonArea.frame = Rect(
            x: 0, y: left + textHeight, width: width,
            height: context.snapped(min(buttonArea.contentHeight, room - textHeight + 0.5)))
        buttonArea.focusedPart = choices[valid(focus) - 1].frame.verticalExtent
        let height: Double = buttonArea.frame.maxY + left
        return cardFrame(width: width, height: height, within: bounds.height)
    }

    /// The height that it takes.
    private func placeText(x: Double, width: Double, in context: LayoutContext) -> Double {
        let style: Theme.Dialog = theme.dialog
        titleLabel.frame = Rect(
            x: x, y: 0, width: width,
            height: max(style.titleHeight, titleLabel.measure(width: width, in: context).height + 4))
        let height: Double = max(
            style.messageHeight, messageLabel.measure(width: width, in: context).height + (message.isEmpty ? 8 : 21))
        messageLabel.frame = Rect(
            x: x, y: titleLabel.frame.maxY, width: width, height: style.messageHeight > 0 ? height : height - 19)
        return titleLabel.frame.maxY + height
    }

    private func valid(_ index: Int) -> Int { index.clamped(to: 1...choices.count) }

    private func makeButtons() {
        choices = titles.enumerated().map { index, title in
            Button(title, theme: theme) { [unowned(unsafe) self] in
                if let onPress { onPress(index + 1, title) } else { choose(index + 1) }
            }
        }
        for button in choices { button.takesKeys = false }
        buttonArea.content.sublayers = choices.map { $0 as Layer }
        countdown = nil
    }
}
