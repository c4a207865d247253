import SheenLayers
import SheenValues

/// A ring with an arc that goes round, for a wait of no known length. It costs nothing while it is hidden.
///
/// ```swift
/// let waiting = Stack(.horizontal, spacing: 8, alignment: .center, [Spinner(), Label("Looking for networks")])
/// ```
open class Spinner: Layer {
    private static var usualSide: Double { 24 }
    /// The line's width as a fraction of the spinner's side, and the arc's length as a fraction of the ring.
    private static var usualLineWidth: Double { 0.11 }
    private static var arcLength: Double { 0.3 }
    private static var secondsPerTurn: Double { 1 }

    /// The arc's colour. It starts as that of the theme's bar.
    public final var color: Color = .clear { didSet { setNeedsLayout(if: color, differsFrom: oldValue) } }
    /// Whether it moves.
    public final var isSpinning: Bool = true { didSet { setNeedsLayout(if: isSpinning, differsFrom: oldValue) } }
    /// From 0 to 1, to show that much of the ring in place of the turning arc.
    package final var progress: Double? { didSet { setNeedsLayout(if: progress, differsFrom: oldValue) } }
    /// In points.
    package final var lineWidth: Double? { didSet { setNeedsLayout(if: lineWidth, differsFrom: oldValue) } }
    package final var trackColor: Color? { didSet { setNeedsLayout(if: trackColor, differsFrom: oldValue) } }

    let ring: Ring = Ring()
    private var reducesMotion: Bool = false
    /// From 0 to 1 in each turn.
    @Animated private var phase: Double = 0

    /// A spinner of 24 × 24 points, whose ring fills whatever size it is given. With reduced motion it fades instead.
    public init(theme: Theme? = nil) {
        super.init()
        reportsChanges = isExactly(Spinner.self)
        start(in: Environment(ofWidgetWith: theme))
        frame = Rect(size: Size(width: Self.usualSide, height: Self.usualSide))
        // It turns clockwise, in right-to-left layouts too.
        ring.layoutDirection = .leftToRight
        sublayers = [ring]
    }

    /// Progress with no value.
    open override var accessibility: Accessibility? { Accessibility(.progress) }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&color) { $0.bar.color }
        change.follow(&isSpinning) { !$0.isStill }
        guard change.theme.reducesMotion != reducesMotion else { return }
        reducesMotion.toggle()
        (phase, ring.arc.opacity, ring.arc.rotationAngle) = (0, 1, 0)
    }

    /// 24 × 24 points.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Ring.square(in: sizing, usualSide: Self.usualSide)
    }

    /// Advances its turn too.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_phase)
    }

    /// Fits the ring to its size, and starts or stops it.
    open override func layout(in context: LayoutContext) {
        if !isSpinning || context.isHidden || progress != nil {
            phase = 0
        } else if !$phase.isAnimating {
            let seconds = (reducesMotion ? 3 : 1) * Self.secondsPerTurn
            $phase.animate(to: 1, Timing(duration: seconds, curve: .linear, repeatingEvery: seconds))
        }
        let fraction = lineWidth.map { min(0.5, $0 / max(1, min(bounds.width, bounds.height))) } ?? Self.usualLineWidth
        ring.trackColor = trackColor ?? Ring.usualTrackColor
        ring.fit(into: bounds, lineWidth: fraction, color: color)
        ring.arc.strokeEnd = progress ?? (reducesMotion ? 1 : Self.arcLength)
        if reducesMotion {
            ring.arc.opacity = 0.3 + 0.7 * abs(2 * phase - 1)
        } else {
            ring.arc.rotationAngle = 360 * phase
        }
    }
}
