import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues

/// A question with buttons. Text and buttons that do not fit the screen scroll.
///
/// ```swift
/// screen.present(Alert("Restart now?", buttons: ["Restart", "Later"], timeout: 30) { index, title in
///     if index == 1 { restart() }
/// })
/// ```
public final class Alert: Dialog {
    /// The bold first line.
    public var title: String { didSet { showState() } }
    /// The text under it.
    public var message: String { didSet { showState() } }
    /// The buttons' titles, from top to bottom. With none, it has one that says OK.
    public var buttons: [String] { didSet { if buttons != oldValue { followRoles() } } }
    /// The button, from 1, that starts with the focus and that a timeout picks.
    ///
    /// If that button is destructive, the ``cancelButton`` takes its role, or else the first button that is not
    /// destructive. If all are destructive, none has the focus, and a timeout dismisses the alert with no answer.
    public var defaultButton: Int { didSet { if defaultButton != oldValue { followRoles() } } }
    /// The buttons, from 1, that are red. The card then has a warning sign.
    public var destructiveButtons: [Int] = [] { didSet { if destructiveButtons != oldValue { followRoles() } } }
    /// The button, from 1, that Escape picks. With none, Escape does nothing.
    public var cancelButton: Int? { didSet { if cancelButton != oldValue { followRoles() } } }
    /// Shown as a QR code beside the text.
    public var qrText: String? { didSet { showState() } }
    /// Gets the chosen button's index, from 1, and its title.
    public var handler: ((_ index: Int, _ title: String) -> Void)?

    package private(set) lazy var form: AlertForm = AlertForm(on: self)

    private let timeout: Double?
    private lazy var behavior: AlertBehavior = AlertBehavior(roles)

    /// An alert, ready to be presented.
    ///
    /// With a `timeout`, it counts down and picks the default button by itself, so many seconds after it first shows.
    public init(
        _ title: String, message: String = "", buttons: [String] = [], defaultButton: Int = 1, timeout: Double? = nil,
        theme: Theme? = nil, handler: ((_ index: Int, _ title: String) -> Void)? = nil
    ) {
        self.title = title
        self.message = message
        self.buttons = buttons
        self.handler = handler
        self.defaultButton = defaultButton
        self.timeout = timeout
        super.init(environment: Environment(ofWidgetWith: theme))
        form.onPress = lifetime.callback(to: self) { $0.choose($1.index) }
        showState()
    }

    /// Answers it as if the button at that index, from 1, had been pressed.
    public func choose(_ index: Int) {
        let titles = form.titles
        guard !isDismissed, (1...titles.count).contains(index) else { return }
        dismiss()
        handler?(index, titles[index - 1])
    }

    /// Arrows and Tab move the focus, Enter and Space choose, and the page keys scroll the text.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        guard !isHandlingScannedKey else { return true }
        switch behavior.handle(key) {
        case .choose(let index): choose(index)
        case .showFocus(let scrollingKey):
            form.buttonGroup.restingPosition.showsFocus = true
            if let scrollingKey { _ = form.heading.scroll(for: scrollingKey) }
            showState()
        case .scrollText(let key): _ = form.heading.scroll(for: key)
        case nil: break
        }
        return true
    }

    /// Counts down.
    public override func advance(_ tick: inout Tick) {
        if let timeout, countdownEnd == nil { countdownEnd = tick.time + timeout }
        super.advance(&tick)
        guard !isDismissed, timeout != nil, countdown.secondsLeft == 0 else { return }
        tick.afterwards { [self] in
            // An earlier completion may have answered it, and its handler may have presented it again.
            guard countdownEnd != nil else { return }
            if let index = behavior.buttonForTimeout(wasOnScreen: true) { choose(index) } else { dismiss() }
        }
    }

    /// As high as its text and buttons. Where room is short, it widens, shrinks them, and at last scrolls them.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        form.cardSize(within: room, in: context)
    }

    override func prepareToShow() {
        if isDismissed {
            followRoles()
            restartTimeout()
            form.heading.restingPosition = ScrollPosition()
        }
        super.prepareToShow()
    }

    package override func restartTimeout() { countdownEnd = nil }

    private var roles: ButtonRoles {
        ButtonRoles(
            count: buttons.count, default: defaultButton.clamped(to: 1...max(1, buttons.count)), cancel: cancelButton,
            destructive: destructiveButtons)
    }

    private func followRoles() {
        behavior = AlertBehavior(roles)
        showState()
    }

    private func showState() {
        form.show(AlertForm.Contents(title: title, message: message, buttons: buttons, qrText: qrText), behavior)
    }
}
