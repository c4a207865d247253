import SheenBase
import SheenLayers
import SheenText
import SheenValues

/// A ring that fills from the top, with its value in the middle.
///
/// ```swift
/// let tank = RingGauge()
/// tank.format = { value in "\(Int(value * 40)) l" }
/// tank.setValue(0.62)
/// ```
open class RingGauge: Layer {
    private static var usualSide: Double { 96 }
    /// The font size, as a fraction of the gauge's side.
    private static var textSize: Double { 0.21 }

    /// The colour of the filled part. It starts as that of the theme's bar.
    @Animated public final var color: Color = .clear
    /// The width of the ring, as a fraction of the gauge's side.
    public final var lineWidth: Double = 0.09 { didSet { setNeedsLayout(if: lineWidth, differsFrom: oldValue) } }
    /// How far round the ring goes, from 1 to 360 degrees. With less than 360, its gap is at the bottom.
    public final var sweep: Double = 360 { didSet { setNeedsLayout(if: sweep, differsFrom: oldValue) } }
    /// Gives the text for a value from 0 to 1. By default that is a percentage, rounded down so that 100 means done.
    public final var format: (Double) -> String {
        get { ownFormat ?? { [words] in words.percentage($0) } }
        set {
            (ownFormat, formattedValue) = (newValue, nil)
            setNeedsLayout()
        }
    }
    /// The text in the middle. Its size follows the gauge's.
    public final let label: Label = Label(style: TextStyle(weight: .bold, alignment: .center), lineLimit: 1)

    package final var trackColor: Color {
        get { ring.trackColor }
        set {
            setNeedsLayout(if: newValue, differsFrom: ring.trackColor)
            ring.trackColor = newValue
        }
    }

    @Animated private var level: Double = 0
    private let ring: Ring = Ring()
    private var ownFormat: ((Double) -> String)?
    private var formattedValue: Double?

    /// An empty gauge of 96 × 96 points, whose ring fills whatever size it is given.
    public init(theme: Theme? = nil) {
        super.init()
        reportsChanges = isExactly(RingGauge.self)
        start(in: Environment(ofWidgetWith: theme))
        givesWay = true
        frame = Rect(size: Size(width: Self.usualSide, height: Self.usualSide))
        sublayers = [ring, label]
    }

    /// The value that it is moving to, or rests at, from 0 to 1.
    public final var value: Double { $level.target }

    /// The value on screen.
    public final var shownValue: Double { level }

    /// Moves to a value, which is clamped to 0...1, in so many seconds. A stream of values makes one smooth motion.
    public final func setValue(
        _ value: Double, duration: Double = 0.5, curve: Curve = .easeInOut, completion: Completion? = nil
    ) {
        let target = value.clamped(to: 0...1)
        if duration <= 0 { level = target }
        $level.animate(to: target, Timing(duration: duration, curve: curve), completion: completion)
    }

    /// Progress, with the text for its value.
    open override var accessibility: Accessibility? { Accessibility(.progress, value: format(value)) }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&$color) { $0.bar.color }
        change.follow(&label.style.color) { $0.title.color }
        formattedValue = nil
    }

    /// 96 × 96 points.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Ring.square(in: sizing, usualSide: min(width, Self.usualSide))
    }

    /// Advances its value and its colour too.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_level)
        tick.advance(&_color)
    }

    /// Fits the ring and the text to its size.
    open override func layout(in context: LayoutContext) {
        ring.sweep = sweep.clamped(to: 1...360)
        ring.fit(into: bounds, lineWidth: lineWidth, color: color)
        ring.arc.strokeEnd = level
        label.style.size = Self.textSize * min(bounds.width, bounds.height)
        let hole = (1 - 3 * lineWidth) * min(bounds.width, bounds.height)
        label.frame = Rect(
            center: bounds.center, size: Size(width: label.shrinksToFit ? hole : bounds.width, height: bounds.height))
        guard formattedValue != shownValue else { return }
        formattedValue = shownValue
        label.string = format(shownValue)
    }
}
