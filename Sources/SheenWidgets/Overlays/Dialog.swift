import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues

/// A modal card, such as an ``Alert`` or a ``Prompt``. It snaps in from above, and is thrown out the same way.
///
/// It fills the screen and takes all input until it is dismissed. It can then be presented again. For a dialog of
/// your own, put layers into its ``content``. They scroll if they do not fit, and Tab moves the focus among them.
///
/// ```swift
/// final class NameDialog: Dialog {
///     let field = TextField(placeholder: "Name")
///
///     init() {
///         super.init()
///         field.isFocused = true
///         content.sublayers = [makeTitle("Name this kiosk"), field]
///     }
/// }
/// ```
open class Dialog: Layer {
    /// The least gap between the card and the screen's edges: the usual gap, and the gap on a screen with a side
    /// shorter than `tinySide`. All are in pixels if those are smaller than points, so that a larger scale leaves the
    /// card no less room.
    private static var margins: (usual: Double, tiny: Double, tinySide: Double) { (6, 1, 160) }
    /// How many times its usual width a card may get, so that its text need not scroll.
    private static var widening: Double { 1.7 }
    /// How much wider the card is than an alert's.
    private static var extraWidth: Double { 50 }
    private static var lineSpacing: Double { 1.38 }
    private static var resizing: Timing { Timing(duration: 0.25) }
    /// The gravity that pulls a dismissed card away, in 1,000 points a second squared. It is strong because no touch
    /// works until the card has left.
    private static var exitGravity: Double { 9 }

    /// Whether it has been answered or dismissed.
    public private(set) final var isDismissed: Bool = false
    /// The theme that it has been given, or else the one that it inherits.
    public final var theme: Theme {
        get { themeInForce }
        set { environment.theme = newValue }
    }
    /// A column that fills the card. It starts empty, with the theme's padding, and as much spacing.
    public final let content: Stack = Stack(.vertical)

    final let card: Layer = Layer()
    /// How many times the dialog has been presented again after a dismissal.
    package private(set) final var repeatCount: Int = 0
    /// Whether the card flies in. If false, it is in place from its first frame.
    package final var makesAnEntrance: Bool = true
    /// Whether the dialog's screen offers an on-screen keyboard.
    package internal(set) final var offersKeyboard: Bool = false
    /// Whether it takes typed text by itself, and not through a text field.
    final var takesText: Bool = false
    /// The layout of the text console's keymap, as of when it was presented.
    final var consoleLayout: KeyboardLayout?
    /// The presenter that the dialog was last given to. Any other presenter removes it.
    final var presenter: ObjectIdentifier?
    /// How much of the bottom of the screen a keyboard covers.
    final var coveredHeight: Double = 0
    /// Whether the room given to ``cardSize(within:in:)`` includes the keyboard's. That method then sets
    /// `coveredHeight`.
    final var fitsKeyboardToo: Bool = false
    /// The time that a button counts down to.
    package final var countdownEnd: Double? {
        get { countdown.end }
        set { countdown.end = newValue }
    }
    package private(set) final var countdown: Countdown = Countdown()
    /// The card's frame, once it has come to rest.
    final private(set) var restingFrame: Rect?
    private let scrollView: ScrollView
    private var fitter: CardFitter = CardFitter()

    /// A dialog with an empty card, ready to be filled and presented. It inherits what that environment does not set.
    public init(environment: Environment = Environment()) {
        scrollView = ScrollView(content)
        super.init()
        setUp(in: environment)
    }

    /// A dialog with an empty card, which has that theme instead of inheriting one.
    public init(theme: Theme) {
        scrollView = ScrollView(content)
        super.init()
        setUp(in: Environment(ofWidgetWith: theme))
    }

    /// Sends it away with no answer.
    open func dismiss() {
        guard !isDismissed else { return }
        isDismissed = true
        // The second half of a double tap must not reach what is behind the card.
        interceptsTouches = true
        content.acceptsInput = false
        guard restingFrame != nil, !theme.reducesMotion else { return }
        // The push grows with the mass, so that every card leaves at the speed of one of 250 × 180.
        let push: Double = 20 * card.bounds.width * card.bounds.height / (250 * 180)
        let ceiling = Boundary(.top, at: -card.bounds.height - 10, elasticity: 0)
        card.fly(push: Point(x: 0, y: push), gravity: Point(x: 0, y: -Self.exitGravity), boundary: ceiling)
    }

    /// The size of the card in points, given the room that the screen has beside margins and a keyboard.
    ///
    /// It is called before each frame, so it is also the place to adapt the ``content`` to that room. By default the
    /// card is 50 points wider than an alert, and as high as its content or the room.
    open func cardSize(within room: Size, in context: LayoutContext) -> Size {
        let width = cardWidth(usually: usualWidth, .usual, within: room, in: context)
        return Size(width: width, height: min(room.height, content.preferredSize(width: width, in: context).height))
    }

    /// A centred, bold label in the theme's style for a dialog's title.
    public final func makeTitle(_ string: String = "") -> Label {
        makeLabel(string, weight: .bold) { ($0.titleSize, $0.titleColor) }
    }

    /// A centred label in the theme's style for a dialog's text.
    public final func makeMessage(_ string: String = "") -> Label {
        makeLabel(string, weight: .regular) { ($0.messageSize, $0.messageColor) }
    }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        setNeedsFitting()
        guard change.hasNewTheme else { return }
        let style = change.theme.dialog
        change.follow(&content.spacing) { $0.dialog.padding }
        change.follow(&content.padding) { Insets(all: $0.dialog.padding) }
        scrollView.environment.textColor = style.messageColor
        card.fill = .color(style.color)
        card.border = Border(.color(style.borderColor), width: style.borderWidth)
        showShadow()
    }

    /// Counts down, if it has a timeout.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        if !isDismissed && countdown.advance(&tick) { setNeedsFitting() }
    }

    /// Moves the card to where its contents put it.
    open override func layout(in context: LayoutContext) {
        guard !isDismissed else {
            // The shadow would hang into the screen from a card that has left it.
            let shown: Double = (card.frame.maxY / max(1, card.bounds.height)).clamped(to: 0...1)
            card.shadow?.fill = .color(theme.dialog.shadowColor.withAlpha(theme.dialog.shadowColor.alpha * shown))
            return
        }
        let unit = context.unscaledPoint
        let isTiny = min(bounds.width, bounds.height) < unit * Self.margins.tinySide
        let margin = unit * (isTiny ? Self.margins.tiny : Self.margins.usual)
        let size = cardSize(
            within: bounds.inset(by: Insets(bottom: fitsKeyboardToo ? 0 : coveredHeight)).inset(by: margin).size,
            in: context)
        let free = bounds.inset(by: Insets(bottom: coveredHeight))
        let x = Pin.center(atFraction: theme.dialog.x ?? 0.5, of: free.width, margin: margin)
        let y = Pin.center(atFraction: theme.dialog.y ?? 0.5, of: free.height, margin: margin)
        let wanted = context.snapped(Rect(x: x, y: y, size: size))
        // The contents take their new size at once, so that text does not wrap anew while the card follows.
        card.cornerRadius = min(theme.dialog.cornerRadius, isTiny ? 3 : .infinity)
        scrollView.frame = Rect(size: wanted.size)
        guard wanted != restingFrame else { return }
        if restingFrame == nil || theme.reducesMotion {
            card.frame = fliesIn ? Rect(x: .start(at: wanted.x), y: .end(at: 0), size: wanted.size) : wanted
        }
        restingFrame = wanted
        card.$bounds.retarget(Rect(size: wanted.size), Self.resizing)
        card.$position.snap(to: wanted.center)
    }

    /// Keeps touches from what is behind it, until its card has left the screen.
    open override func wants(_ touch: Touch) -> Bool { true }

    /// Gets the keys that its controls leave. Escape dismisses it, and Tab and the arrows move the focus.
    ///
    /// With no control to press, Enter dismisses it too, since a device with two buttons has no Escape.
    open override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        guard !isHandlingScannedKey else { return true }
        if key == .escape || (key == .enter && !hasFocusableControls) { dismiss() } else { _ = navigate(with: key) }
        return true
    }

    /// Resets a dismissed dialog so that it can be presented again. Its contents stay.
    func prepareToShow() {
        guard isDismissed else { return }
        (isDismissed, interceptsTouches, content.acceptsInput) = (false, false, true)
        restingFrame = nil
        // A prompt keeps room for a keyboard of its own, but that of a text field may be gone.
        if !fitsKeyboardToo { coveredHeight = 0 }
        repeatCount += 1
        showShadow()
    }

    /// Restarts the dialog's own timeout, if it has one, after a time in which nobody could see the dialog.
    package func restartTimeout() {}

    /// Whether it has left the screen.
    final var isGone: Bool { isDismissed && !card.$position.isAnimating }
    final var isCountingDown: Bool { countdownEnd != nil }
    final var fliesIn: Bool { makesAnEntrance && !theme.reducesMotion }
    final var usualWidth: Double { theme.dialog.width + Self.extraWidth }

    package final func cardWidth(
        usually usual: Double, atLeast least: Double = 0, _ density: Density, within room: Size,
        in context: LayoutContext
    ) -> Double {
        context.snapped(min(max(least, density.isWide ? Self.widening * usual : usual), room.width))
    }

    /// For ``cardSize(within:in:)``. It arranges the contents only if the room or the contents have changed.
    package final func fitCard(
        within room: Size, in context: LayoutContext, by arrange: (Density) -> CardFitter.Attempt
    ) -> Size {
        if let size = fitter.size(within: room, in: context) { return size }
        fitter = .fitting(
            room, largestText: max(theme.dialog.titleSize, theme.dialog.messageSize), in: context, by: arrange)
        return fitter.size(within: room, in: context) ?? room
    }

    package final func setNeedsFitting() { fitter.reset() }

    /// Where a layer on the card will be once the card has come to rest.
    package final func restingFrame(of layer: Layer) -> Rect {
        (card.frame(of: layer) ?? layer.frame).offset(by: restingFrame?.origin ?? .zero)
    }

    static func label(_ string: String = "", weight: FontWeight) -> Label {
        Label(string, style: TextStyle(weight: weight, alignment: .center, lineSpacing: lineSpacing))
    }

    private func setUp(in environment: Environment) {
        card.clipsToBounds = true
        card.sublayers = [scrollView]
        sublayers = [card]
        start(in: environment)
        focusScope = Focus()
    }

    private func showShadow() {
        let style = theme.dialog
        card.shadow = Shadow(
            .color(style.shadowColor), radius: style.shadowRadius, offset: Point(x: 0, y: style.shadowRadius / 2))
    }

    private func makeLabel(
        _ string: String, weight: FontWeight, look: @escaping (Theme.Dialog) -> (size: Double, color: Color)
    ) -> Label {
        let label = Self.label(string, weight: weight)
        label.restyle = { style, change in
            change.follow(&style.size) { look($0.dialog).size }
            change.follow(&style.color) { look($0.dialog).color }
        }
        // The label gets the dialog's theme at once, before it is added to the card.
        label.start(in: Environment())
        label.inherit(inherited)
        return label
    }
}
