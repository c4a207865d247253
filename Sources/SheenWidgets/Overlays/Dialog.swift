import SheenLayers

/// A modal card, such as an ``Alert`` or a ``Prompt``. It snaps in from above, and is thrown out the same way.
///
/// It fills the screen and takes all input until it is dismissed.
public class Dialog: Layer {
    /// Whether it has been answered or dismissed.
    public private(set) var isDismissed: Bool = false

    let theme: Theme
    let card: Layer = Layer()
    /// Whether it has left the screen.
    var isGone: Bool { isDismissed && !card.$position.isAnimating }
    /// Whether it has yet to come to where a person can read it.
    var isArriving: Bool { restingFrame.map { abs($0.y - card.frame.y) > 1 } ?? true }
    /// False to have it in place from its first frame.
    package var makesAnEntrance: Bool = true
    /// Whether text is to be typed on the screen.
    package var offersKeyboard: Bool = false
    private var restingFrame: Rect?

    var fliesIn: Bool { makesAnEntrance && !theme.reducesMotion }

    /// The least gap between the card and the screen's edges.
    static var margin: Double { 6 }

    init(theme: Theme) {
        self.theme = theme
        super.init()
        let style: Theme.Dialog = theme.dialog
        card.fill = .color(style.color)
        card.cornerRadius = style.cornerRadius
        card.clipsToBounds = true
        card.shadow = Shadow(
            .color(style.shadowColor), radius: style.shadowRadius, offset: Point(x: 0, y: style.shadowRadius / 2))
        card.border = Border(.color(style.borderColor), width: style.borderWidth)
        sublayers = [card]
    }

    /// Sends it away with no answer.
    public func dismiss() {
        guard !isDismissed else { return }
        isDismissed = true
        guard restingFrame != nil, !theme.reducesMotion else { return }
        // The push grows with the mass, so that every card leaves at the speed of one of 250 × 180.
        let push: Double = 20 * card.bounds.width * card.bounds.height / (250 * 180)
        let ceiling = Boundary(.top, at: -card.bounds.height - 10, elasticity: 0.4)
        card.fly(push: Point(x: 0, y: push), gravity: Point(x: 0, y: -1), boundary: ceiling)
    }

    /// All that can be pressed, and where it will be once everything has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] { [] }

    /// Lays the card's contents out, and gives the frame that the card is to rest in.
    func arrange(in context: LayoutContext) -> Rect { Rect(size: .zero) }

    /// Where the theme puts a card of that size, in so much of the screen's height.
    func cardFrame(width: Double, height: Double, within room: Double) -> Rect {
        Rect(
            x: start(of: width, at: theme.dialog.x, within: bounds.width, margin: Self.margin),
            y: start(of: height, at: theme.dialog.y, within: room, margin: Self.margin), width: width, height: height)
    }

    /// Where a button on the card will be once the card has come to rest.
    func restingFrame(of button: Button) -> Rect {
        (card.frame(of: button) ?? button.frame).offset(by: restingFrame?.origin ?? .zero)
    }

    /// Moves the card to where its contents put it.
    public override func layout(in context: LayoutContext) {
        guard !isDismissed else {
            // The shadow would hang into the screen from a card that has left it.
            let shown: Double = (card.frame.maxY / max(1, card.bounds.height)).clamped(to: 0...1)
            card.shadow?.fill = .color(theme.dialog.shadowColor.withAlpha(theme.dialog.shadowColor.alpha * shown))
            return
        }
        let wanted: Rect = context.snapped(arrange(in: context))
        guard wanted != restingFrame else { return }
        if restingFrame == nil || theme.reducesMotion {
            card.frame =
                fliesIn ? Rect(origin: Point(x: wanted.x, y: -wanted.height), size: wanted.size) : wanted
        }
        restingFrame = wanted
        card.$bounds.retarget(Rect(size: wanted.size), Timing(duration: 0.25))
        card.$position.snap(to: wanted.center)
    }

    /// Keeps touches from what is behind it.
    public override func wants(_ touch: Touch) -> Bool { !isDismissed }

    /// A label for a title or message on the card.
    static func label(size: Double, color: Color, isBold: Bool) -> Label {
        Label(
            style: TextStyle(
                size: size, color: color, weight: isBold ? .bold : .regular, alignment: .center, lineSpacing: 1.38))
    }
}
