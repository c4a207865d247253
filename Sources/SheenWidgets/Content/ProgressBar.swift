import SheenLayers

/// A glossy progress bar: a sunken track, a shaded fill under a glare, and a shimmer that sweeps along it.
///
/// Its ``Layer/cornerRadius`` is a layer's own, and starts out as half of the height. In a mirrored layout it fills from
/// the right.
///
/// ```swift
/// let bar = ProgressBar()
/// bar.setValue(0.4)
/// ```
public final class ProgressBar: Layer {
    /// The fill's colour. It is lightened towards the top and darkened towards the bottom.
    @Animated public var progressColor: Color
    /// The width of a stroke centred on the bar's edge, of which the inner half shows.
    @Animated public var borderWidth: Double
    /// The stroke's colours, from top to bottom.
    public var borderColors: [Color] { didSet { rim.border?.fill = Fill(borderColors) } }
    /// Whether the shimmer sweeps.
    public var shimmers: Bool
    /// The seconds between the end of one sweep and the start of the next.
    public var shimmerPause: Double { didSet { if shimmerPause != oldValue { sweep = 0 } } }
    /// Whether a short fill swings to and fro, for work of no known amount.
    public var isPulsing: Bool = false

    private static var sweepSeconds: Double { 1.5 }
    private static var fadeSeconds: Double { 0.1 }
    /// A moving end keeps to these, as glyphs do. Its few shapes are then rasterized once, and a slow bar needs few frames.
    private static var stepsInAPixel: Double { 4 }

    @Animated package var progress: Double = 0
    /// Seconds into the shimmer's sweep and fade.
    @Animated private var sweep: Double = 0
    /// How far the fill has gone over to pulsing, and where it is in its swing.
    @Animated private var pulseBlend: Double = 0
    @Animated private var swing: Double = 0

    private let rim: Layer = Layer()
    private let filled: Layer = Layer()
    private let paint: Layer = Layer()
    private let shimmer: Layer = Layer()
    private let glare: Layer = Layer()
    private var paintedColor: Color?
    private var shimmerGradient: Gradient
    private let shading: Double
    private let ownSize: Size
    /// Whether pulsing fades the whole fill in and out instead of moving it.
    private let pulsesByFading: Bool
    /// Whether pulsing only shows a short fill in the middle.
    private let isStill: Bool

    /// An empty bar of the theme's size.
    public init(theme: Theme = .default) {
        let style: Theme.Bar = theme.bar
        _progressColor = Animated(wrappedValue: style.color)
        _borderWidth = Animated(wrappedValue: style.borderWidth)
        borderColors = style.borderColors
        shimmers = style.shimmers && !theme.reducesMotion
        shimmerPause = style.shimmerPause
        shimmerGradient = Gradient(colors: [
            style.shimmerColor.withAlpha(0), style.shimmerColor, style.shimmerColor.withAlpha(0),
        ])
        shading = style.shading
        ownSize = Size(width: style.width, height: style.height)
        isStill = theme.isStill
        pulsesByFading = theme.reducesMotion && !isStill
        super.init()
        givesWay = true
        frame = Rect(size: ownSize)
        cornerRadius = style.cornerRadius ?? 1e6
        fill = .color(style.trackColor)
        innerShadow = Shadow(
            .color(style.shadowColor), radius: style.shadowRadius, offset: Point(x: 0, y: 1), ringWidth: 5)
        clipsToBounds = true
        rim.border = Border(Fill(borderColors), width: 0)
        filled.clipsToBounds = true
        glare.fill = .color(Color(grey: 1, alpha: style.gloss))
        filled.sublayers = [paint, shimmer, glare]
        sublayers = [rim, filled]
    }

    /// The value that it is bound for, from 0 to 1.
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

    /// The theme's size for a bar.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { ownSize }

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

    /// Repeats run only while they can be seen, so that a still bar costs nothing.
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
