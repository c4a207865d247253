import SheenLayers

/// A question with buttons. Text and buttons that do not fit the screen scroll.
///
/// ```swift
/// screen.present(Alert("Restart now?", buttons: ["Restart", "Later"], timeout: 30) { index, title in
///     if index == 1 { restart() }
/// })
/// ```
public final class Alert: Dialog {
    private static var titlePadding: Double { 2 }
    /// The room that a message takes beyond its text, and that a missing message takes.
    private static var messagePadding: Insets { Insets(top: 1, bottom: 20) }
    private static var emptyMessageHeight: Double { 8 }
    /// The fraction of the screen's height that a QR code may take.
    private static var tallestCode: Double { 0.55 }
    /// Where both must scroll, the text gets this fraction of the room, and the buttons the rest.
    private static var textShare: Double { 0.42 }
    /// Up to so many buttons may stand side by side.
    private static var longestRow: Int { 3 }

    /// The bold first line.
    public var title: String { didSet { if !title.hasSameBytes(as: oldValue) { setNeedsFitting() } } }
    /// The text under it.
    public var message: String { didSet { if !message.hasSameBytes(as: oldValue) { setNeedsFitting() } } }
    /// The buttons' titles, from top to bottom. With none, it has one that says OK.
    public var buttons: [String] { didSet { if buttons != oldValue { makeButtons() } } }
    /// The button, from 1, that starts with the focus and that a timeout picks.
    ///
    /// If it is destructive, that is the ``cancelButton`` instead, or else the first that is not. If all are, none has
    /// the focus, and a timeout dismisses the alert with no answer.
    public var defaultButton: Int { didSet { if defaultButton != oldValue { followRoles() } } }
    /// The buttons, from 1, that are red. The card then has a warning sign.
    public var destructiveButtons: [Int] = [] { didSet { if destructiveButtons != oldValue { followRoles() } } }
    /// The button, from 1, that Escape picks. With none, Escape does nothing.
    public var cancelButton: Int? { didSet { if cancelButton != oldValue { followRoles() } } }
    /// Shown as a QR code beside the text, if libqrencode is installed.
    public var qrText: String? {
        get { heading.text.code.string }
        set {
            if newValue != qrText { setNeedsFitting() }
            heading.text.code.string = newValue
        }
    }
    /// Gets the chosen button's index, from 1, and its title.
    public var handler: ((_ index: Int, _ title: String) -> Void)?

    /// The button with the focus, from 1.
    package var focus: Int?
    /// If it is set, a press on a button only calls it, and the alert stays until it is dismissed.
    package var onPress: ((_ index: Int, _ title: String) -> Void)?
    package let heading: Heading
    package let buttonGroup: ButtonGroup

    private let timeout: Double?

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
        self.timeout = timeout
        heading = Heading(theme: theme)
        buttonGroup = ButtonGroup(theme: theme)
        super.init(theme: theme)
        content.sublayers = [heading, buttonGroup]
        makeButtons()
    }

    /// Its buttons, and where they will be once it has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] {
        zip(titles, choices).map { ($0, restingFrame(of: $1)) }
    }

    private var harmlessButton: Int? {
        ButtonRoles(
            count: choices.count, default: valid(defaultButton), cancel: cancelButton, destructive: destructiveButtons
        ).harmless
    }

    private var choices: [Button] { buttonGroup.buttons }
    private var titles: [String] { buttons.isEmpty ? [theme.words[.ok]] : buttons }

    /// Answers it as if the button at that index, from 1, had been pressed.
    public func choose(_ index: Int) {
        guard !isDismissed, (1...titles.count).contains(index) else { return }
        dismiss()
        handler?(index, titles[index - 1])
    }

    /// Arrows and Tab move the focus, Enter and Space choose, and the page keys scroll the text.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        guard !isHandlingScannedKey else { return true }
        if let step = key.focusStep, choices.count > 1 || focus == nil {
            focus = focus.map { (valid($0) - 1 + step + choices.count) % choices.count + 1 } ?? 1
            buttonGroup.restingPosition.showsFocus = true
        } else if key.activates {
            if let focus { choose(valid(focus)) }
        } else if key == .escape, let cancelButton {
            choose(cancelButton)
        } else {
            _ = heading.scroll(for: key)
        }
        return true
    }

    /// Counts down.
    public override func advance(_ tick: inout Tick) {
        if let timeout, countdownEnd == nil { countdownEnd = tick.time + timeout }
        super.advance(&tick)
        guard !isDismissed, timeout != nil, countdown.secondsLeft == 0 else { return }
        tick.afterwards { [self] in if let harmlessButton { choose(harmlessButton) } else { dismiss() } }
    }

    /// As high as its text and buttons. Where room is short, it widens, shrinks them, and at last scrolls them.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        for (index, button) in choices.enumerated() { button.isFocused = index + 1 == focus.map(valid) }
        return fitCard(within: room, in: context) { arrange($0, within: room, in: context) }
    }

    private func arrange(_ fit: Fit, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        showButtons()
        arrangeHeading(fit, in: context)
        let padding = fit.padding(theme.dialog.padding, within: room.width, in: context)
        let usual = theme.dialog.width + heading.text.codeWidth
        let width = cardWidth(
            usually: usual, atLeast: heading.widthForLines(in: context), fit, within: room, in: context)
        let prefersRow = fit.spacing < 1 ? choices.count <= Self.longestRow : heading.showsWarning && choices.count == 2
        let allButtons = buttonGroup.arrange(fit, width: width, padding: padding, prefersRow: prefersRow, in: context)
        let someButtons = min(
            allButtons, 2.5 * fit.height(theme.controls.height, forText: theme.controls.textSize, in: context))
        let text = heading.heights(width: width, in: context)
        let inside = max(0, room.height - 2 * context.snapped(padding))
        let gap = context.snapped(fit.gap(theme.controls.gap))

        let share = max(Self.textShare * inside, min(text.essential + gap, inside - someButtons))
        let textHeight = context.floored(min(text.whole, max(share, inside - allButtons)) + 0.01)
        let hasRoom = text.whole + allButtons <= inside + 0.5
        // Text that is cut off must not touch the first button.
        content.spacing = textHeight < text.whole - 1 ? gap : 0
        content.padding = Insets(sides: 0, topAndBottom: padding)
        heading.sizing.height = hasRoom ? context.snapped(text.whole) : textHeight - content.spacing
        buttonGroup.sizing.height = hasRoom ? allButtons : context.floored(min(allButtons, inside - textHeight))
        return CardFitter.Attempt(
            size: Size(width: width, height: content.leastHeight(width: width, in: context)), showsAll: hasRoom,
            showsEssentials: text.essential + gap + someButtons <= inside)
    }

    private func arrangeHeading(_ fit: Fit, in context: LayoutContext) {
        let style = theme.dialog
        heading.title.string = title
        heading.message.string = message
        heading.showsWarning = !destructiveButtons.isEmpty
        heading.apply(fit, in: context)
        heading.text.code.room = Self.tallestCode * bounds.height
        heading.column.padding.bottom = fit.spacing * style.slackPerButton * Double(choices.count - 1)
        heading.title.padding = Insets(sides: 0, topAndBottom: fit.spacing * Self.titlePadding)
        heading.title.sizing.minimumHeight = title.isEmpty ? 0 : fit.spacing * style.titleHeight
        heading.message.sizing.minimumHeight = fit.spacing * style.messageHeight
        let above = message.isEmpty ? 0 : fit.spacing * Self.messagePadding.top
        let below = fit.gap(message.isEmpty ? Self.emptyMessageHeight : Self.messagePadding.bottom)
        // In an area of the theme's height, the message is centred.
        heading.message.padding =
            style.messageHeight > 0
            ? Insets(sides: 0, topAndBottom: (above + below) / 2) : Insets(top: above, bottom: below)
    }

    private func showButtons() {
        for (index, title) in titles.enumerated() {
            let button = choices[index]
            button.isDestructive = destructiveButtons.contains(index + 1)
            button.title = index + 1 == harmlessButton ? countdown.added(to: title, in: theme.words) : title
        }
    }

    private func valid(_ index: Int) -> Int { index.clamped(to: 1...choices.count) }

    private func press(_ index: Int, title: String) {
        if let onPress { onPress(index, title) } else { choose(index) }
    }

    private func makeButtons() {
        buttonGroup.buttons = titles.enumerated().map { index, title in
            Button(title, theme: theme, action: lifetime.callback(to: self) { $0.press(index + 1, title: title) })
        }
        followRoles()
    }

    private func followRoles() {
        focus = harmlessButton
        setNeedsFitting()
    }
}
