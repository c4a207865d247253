import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// A glossy progress bar: a sunken track, a shaded fill under a glare, and a shimmer that sweeps along it.
///
/// Its corners follow ``Layer/cornerRadius``, which starts out as half of the height. In a mirrored layout it fills
/// from the right.
///
/// ```swift
/// let bar = ProgressBar()
/// bar.setValue(0.4)
/// ```
public final class ProgressBar: Layer {
    /// The fill's colour. It is lightened towards the top and darkened towards the bottom.
    @Animated public var progressColor: Color = .clear
    /// The width of a stroke centred on the bar's edge, of which the inner half shows.
    @Animated public var borderWidth: Double = 0
    /// The stroke's colours, from top to bottom.
    public var borderColors: [Color] = [] { didSet { rim.border?.fill = Fill(borderColors) } }
    /// Whether the shimmer sweeps.
    public var shimmers: Bool = false { didSet { setNeedsLayout(if: shimmers, differsFrom: oldValue) } }
    /// The seconds between the end of one sweep and the start of the next.
    public var shimmerPause: Double = 0 { didSet { if shimmerPause != oldValue { sweep = 0 } } }
    /// Whether a short fill swings to and fro, for work of no known amount.
    public var isPulsing: Bool = false { didSet { setNeedsLayout(if: isPulsing, differsFrom: oldValue) } }

    private static var sweepSeconds: Double { 1.5 }
    private static var fadeSeconds: Double { 0.1 }
    /// A moving end of the fill snaps to so many positions in a pixel, as glyphs do. Its few shapes are then rasterized
    /// once, and a slow bar needs few frames.
    private static var stepsInAPixel: Double { 4 }

    @Animated package var progress: Double = 0
    /// Seconds into the shimmer's sweep and fade.
    @Animated private var sweep: Double = 0
    /// How far the fill has gone over to pulsing, and where it is in its swing.
    @Animated private var pulseBlend: Double = 0
    @Animated private var swing: Double = 0

    private let rim: Layer = Layer()
    /// The part that the value has filled.
    let filled: Layer = Layer()
    private let paint: Layer = Layer()
    private let shimmer: Layer = Layer()
    private let glare: Layer = Layer()
    private var paintedColor: Color?
    private var shimmerGradient: Gradient = Gradient(colors: [.clear])
    private var shading: Double = 0
    /// Whether pulsing fades the whole fill in and out instead of moving it.
    private var pulsesByFading: Bool = false
    /// Whether pulsing only shows a short fill in the middle.
    private var isStill: Bool = false

    /// An empty bar of the theme's size.
    public init(theme: Theme? = nil) {
        super.init()
        reportsChanges = true
        givesWay = true
        clipsToBounds = true
        rim.border = Border(.color(.clear), width: 0)
        filled.clipsToBounds = true
        filled.sublayers = [paint, shimmer, glare]
        sublayers = [rim, filled]
        start(in: Environment(ofWidgetWith: theme))
        frame = Rect(size: bounds.size)
    }

    /// The value that it is moving to, or rests at, from 0 to 1.
    public var value: Double { $progress.target }

    /// The value on screen.
    public var shownValue: Double { progress }

    /// Moves to a value, which is clamped to 0...1, in so many seconds. A stream of values makes one smooth motion.
    public func setValue(
        _ value: Double, duration: Double = 1, curve: Curve = .easeInOut, completion: Completion? = nil
    ) {
        if duration <= 0 { progress = value.clamped(to: 0...1) }
        $progress.animate(
            to: value.clamped(to: 0...1), Timing(duration: duration, curve: curve), completion: completion)
    }

    /// Progress, as a percentage.
    public override var accessibility: Accessibility? { Accessibility(.progress, value: words.percentage(value)) }

    /// Takes its look from the theme.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme else { return }
        change.follow(&$bounds) { Rect(size: $0.bar.size) }
        change.follow(&$progressColor) { $0.bar.color }
        change.follow(&$borderWidth) { $0.bar.borderWidth }
        change.follow(&borderColors) { $0.bar.borderColors }
        change.follow(&shimmers) { $0.bar.shimmers && !$0.reducesMotion }
        change.follow(&shimmerPause) { $0.bar.shimmerPause }
        change.follow(&$cornerRadius) { $0.bar.cornerRadius ?? 1e6 }
        change.follow(&$fill) { .color($0.bar.trackColor) }
        change.follow(&$innerShadow) {
            Shadow(.color($0.bar.shadowColor), radius: $0.bar.shadowRadius, offset: Point(x: 0, y: 1), ringWidth: 5)
        }
        let theme = change.theme
        let light = theme.bar.shimmerColor
        shimmerGradient = Gradient(colors: [light.withAlpha(0), light, light.withAlpha(0)])
        glare.fill = .color(Color(grey: 1, alpha: theme.bar.gloss))
        (shading, paintedColor) = (theme.bar.shading, nil)
        isStill = theme.isStill
        pulsesByFading = theme.reducesMotion && !isStill
    }

    /// The theme's size for a bar.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { themeInForce.bar.size }

    /// Advances the bar's own properties too.
    public override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_progressColor)
        tick.advance(&_borderWidth)
        tick.advance(&_progress)
        tick.advance(&_sweep)
        tick.advance(&_pulseBlend)
        tick.advance(&_swing)
    }

    /// Derives every layer from the one value on screen, so that they cannot drift apart.
    public override func layout(in context: LayoutContext) {
        scheduleRepeats(isSeen: !context.isHidden)
        let width = bounds.width
        let height = bounds.height
        let inset = context.snapped(max(0, borderWidth) / 2)
        let radius: Double = min(cornerRadius, height / 2)
        rim.frame = bounds
        rim.cornerRadius = radius
        rim.border?.width = inset

        let beat: Double = isStill ? 0.5 : Curve.easeInOut.progress(at: 1 - abs(2 * swing - 1))
        let pulse: (start: Double, end: Double) = pulsesByFading ? (0, 1) : (0.7 * beat, 0.7 * beat + 0.3)
        var start: Double = width * pulse.start * pulseBlend
        var length: Double = width * progress.interpolated(to: pulse.end, by: pulseBlend) - start
        if pulseBlend > 0 || $progress.isAnimating {
            let stepsPerPoint = Self.stepsInAPixel * context.scale
            start = (start * stepsPerPoint).nearestWhole / stepsPerPoint
            length = (length * stepsPerPoint).nearestWhole / stepsPerPoint
        }
        filled.opacity = pulsesByFading ? 1 - pulseBlend * (0.85 - 0.4 * beat) : 1
        filled.frame = Rect(x: start + inset, y: inset, width: length - 2 * inset, height: height - 2 * inset)
        // Its sublayers are placed in the bar's own coordinates.
        filled.bounds = filled.frame
        filled.cornerRadius = radius - inset

        paint.frame = bounds
        if paintedColor != progressColor {
            paintedColor = progressColor
            paint.fill = Fill([
                progressColor.lightened(by: 0.3 * shading), progressColor, progressColor.darkened(by: 0.5 * shading),
            ])
        }
        glare.frame = Rect(
            x: start + inset + 1.5, y: 0, width: length - 2 * inset - 3, height: context.snapped(height / 2))
        glare.cornerRadius = radius / 2
        layOutShimmer()
    }

    private func layOutShimmer() {
        shimmer.isHidden = sweep <= 0 || sweep >= Self.sweepSeconds + Self.fadeSeconds
        guard !shimmer.isHidden else { return }
        // Moving the gradient's line moves all three stops, from (-1, -0.5, 0) to (1, 1.5, 2).
        let shift: Double = 2 * min(1, sweep / Self.sweepSeconds) - 1
        shimmerGradient.start = Point(x: shift, y: 0)
        shimmerGradient.end = Point(x: shift + 1, y: 0)
        shimmer.frame = glare.frame
        shimmer.cornerRadius = glare.cornerRadius
        shimmer.fill = .gradient(shimmerGradient)
        shimmer.shadow = Shadow(.gradient(shimmerGradient), radius: 5)
        shimmer.opacity = 1 - max(0, sweep - Self.sweepSeconds) / Self.fadeSeconds
    }

    /// Runs the shimmer and the pulse only while they can be seen, so that a still bar costs nothing.
    private func scheduleRepeats(isSeen: Bool) {
        let cycle: Double = Self.sweepSeconds + Self.fadeSeconds
        if !isSeen || !shimmers || isPulsing || progress <= 0 {
            sweep = 0
        } else if !$sweep.isAnimating {
            $sweep.animate(
                to: cycle, Timing(duration: cycle, curve: .linear, repeatingEvery: cycle + max(0, shimmerPause)))
        }
        $pulseBlend.retarget(
            isPulsing ? 1 : 0, Timing(duration: pulsesByFading || isStill ? 0 : 0.4, curve: .easeInOut))
        if !isSeen || isStill || (!isPulsing && pulseBlend == 0) {
            swing = 0
        } else if !$swing.isAnimating {
            $swing.animate(to: 1, Timing(duration: 3, curve: .linear, repeatingEvery: 3))
        }
    }
}
