import SheenRaster
import SheenValues

/// A layer that fills and strokes a ``Path``, over its own ``Layer/fill`` and under its sublayers.
///
/// The path is in the layer's coordinates, and may reach beyond its bounds. While it stands still, it costs nothing.
///
/// ```swift
/// let tick = PathLayer(Path(through: [Point(x: 4, y: 13), Point(x: 10, y: 19), Point(x: 21, y: 6)]))
/// tick.stroke = Stroke(.color(.white), width: 3, cap: .round, join: .round)
/// tick.strokeEnd = 0
/// tick.$strokeEnd.animate(to: 1, Timing(duration: 0.3))
/// ```
open class PathLayer: Layer {
    /// In points.
    public final var path: Path { didSet { if path != oldValue { tracker.note(.content) } } }
    /// What the inside of the path is painted with.
    @Animated public final var pathFill: Fill? = nil
    /// Which parts of the path count as inside.
    public final var fillRule: FillRule = .nonZero { didSet { if fillRule != oldValue { tracker.note(.look) } } }
    /// The line along the path, which is drawn over ``pathFill``.
    @Animated public final var stroke: Stroke? = nil
    /// Where the line starts, as a fraction of the path's length from 0 to 1.
    @Animated public final var strokeStart: Double = 0
    /// Where the line ends, as a fraction of the path's length from 0 to 1. Animating it has the line draw itself.
    @Animated public final var strokeEnd: Double = 1

    /// A layer with no size yet. It shows nothing until it has a fill or a stroke.
    public init(_ path: Path = Path(), fill: Fill? = nil, stroke: Stroke? = nil) {
        self.path = path
        super.init()
        reportsChanges = isExactly(PathLayer.self)
        pathFill = fill
        self.stroke = stroke
    }

    /// Large enough for the path, with as much room after it as before it.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Size(width: path.bounds.x + path.bounds.maxX, height: path.bounds.y + path.bounds.maxY)
    }

    /// Advances the path's paint and ends too.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_pathFill)
        tick.advance(&_stroke)
        tick.advance(&_strokeStart)
        tick.advance(&_strokeEnd)
    }

    final override var asPathLayer: PathLayer? { self }
}
