import SheenLayers

/// A modal card, such as an ``Alert`` or a ``Prompt``. It snaps in from above, and is thrown out the same way.
///
/// It fills the screen and takes all input until it is dismissed, and it can be presented only once. For a dialog of
/// your own, put layers into its ``content``. They scroll if they do not fit, and Tab moves the focus among them.
///
/// ```swift
/// final class NameDialog: Dialog {
///     let field: TextField
///
///     override init(theme: Theme = .default) {
///         field = TextField(placeholder: "Name", theme: theme)
///         super.init(theme: theme)
///         field.isFocused = true
///         content.sublayers = [makeTitle("Name this kiosk"), field]
///     }
/// }
/// ```
open class Dialog: Layer {
    /// The least gap between the card and the screen's edges, and that on a screen with a side under the last. They are
    /// in pixels if those are smaller than points, so that a larger scale leaves the card no less room.
    private static var margins: (usual: Double, tiny: Double, tinySide: Double) { (6, 1, 160) }
    /// How many times its usual width a card may get, so that its text need not scroll.
    private static var widening: Double { 1.7 }
    /// How much wider the card is than an alert's.
    private static var extraWidth: Double { 50 }
    private static var lineSpacing: Double { 1.38 }
    private static var resizing: Timing { Timing(duration: 0.25) }
    /// In 1,000 points a second squared. No touch works until the card has left, so that must be soon.
    private static var exitGravity: Double { 9 }

    /// Whether it has been answered or dismissed.
    public private(set) final var isDismissed: Bool = false
    /// The theme that it was made with.
    public final let theme: Theme
    /// A column that fills the card. It starts empty, with the theme's padding, and as much spacing.
    public final let content: Stack

    final let card: Layer = Layer()
    /// False to have it in place from its first frame.
    package final var makesAnEntrance: Bool = true
    /// Whether text is to be typed on the screen.
    final var offersKeyboard: Bool = false
    /// That of a dialog which takes typed text by itself. A cast to ``Prompt`` would not link in an Embedded program
    /// that makes none.
    package final var ownKeyboard: Keyboard?
    /// How much of the bottom of the screen a keyboard covers.
    final var coveredHeight: Double = 0
    /// Whether ``cardSize(within:in:)`` gets the keyboard's room too, and says how much of it that covers.
    final var fitsKeyboardToo: Bool = false
    /// The time that a button counts down to.
    package final var countdownEnd: Double? {
        get { countdown.end }
        set { countdown.end = newValue }
    }
    final private(set) var countdown: Countdown = Countdown()
    /// The card's, once it has come to rest.
    final private(set) var restingFrame: Rect?
    private let scrollView: ScrollView
    private var fitter: CardFitter = CardFitter()

    /// A dialog with an empty card, ready to be filled and presented.
    public init(theme: Theme = .default) {
        let style: Theme.Dialog = theme.dialog
        self.theme = theme
        content = Stack(.vertical, spacing: style.padding, padding: Insets(all: style.padding))
        scrollView = ScrollView(content)
        super.init()
        card.fill = .color(style.color)
        card.cornerRadius = style.cornerRadius
        card.clipsToBounds = true
        card.shadow = Shadow(
            .color(style.shadowColor), radius: style.shadowRadius, offset: Point(x: 0, y: style.shadowRadius / 2))
        card.border = Border(.color(style.borderColor), width: style.borderWidth)
        card.sublayers = [scrollView]
        sublayers = [card]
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
        Self.label(string, size: theme.dialog.titleSize, color: theme.dialog.titleColor, weight: .bold)
    }

    /// A centred label in the theme's style for a dialog's text.
    public final func makeMessage(_ string: String = "") -> Label {
        Self.label(string, size: theme.dialog.messageSize, color: theme.dialog.messageColor, weight: .regular)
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

    /// Whether it has left the screen.
    final var isGone: Bool { isDismissed && !card.$position.isAnimating }
    final var isCountingDown: Bool { countdownEnd != nil }
    final var fliesIn: Bool { makesAnEntrance && !theme.reducesMotion }
    final var usualWidth: Double { theme.dialog.width + Self.extraWidth }

    final func cardWidth(
        usually usual: Double, atLeast least: Double = 0, _ fit: Fit, within room: Size, in context: LayoutContext
    ) -> Double {
        context.snapped(min(max(least, fit.isWide ? Self.widening * usual : usual), room.width))
    }

    /// For ``cardSize(within:in:)``. It arranges the contents only if the room or the contents have changed.
    final func fitCard(within room: Size, in context: LayoutContext, by arrange: (Fit) -> CardFitter.Attempt) -> Size {
        if let size = fitter.size(within: room, in: context) { return size }
        fitter = .fitting(
            room, largestText: max(theme.dialog.titleSize, theme.dialog.messageSize), in: context, by: arrange)
        return fitter.size(within: room, in: context) ?? room
    }

    final func setNeedsFitting() { fitter.reset() }

    /// Where a layer on the card will be once the card has come to rest.
    final func restingFrame(of layer: Layer) -> Rect {
        (card.frame(of: layer) ?? layer.frame).offset(by: restingFrame?.origin ?? .zero)
    }

    static func label(_ string: String = "", size: Double, color: Color, weight: FontWeight) -> Label {
        Label(
            string,
            style: TextStyle(size: size, color: color, weight: weight, alignment: .center, lineSpacing: lineSpacing))
    }
}
