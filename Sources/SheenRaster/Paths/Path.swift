internal import CSystem
import SheenBase
import SheenValues

/// An outline made of lines, curves and arcs, to be filled or stroked.
///
/// A path has any number of *contours*, each of which starts with ``move(to:)``. Angles are in degrees, clockwise
/// from twelve o'clock.
///
/// A point that is not finite, such as a chart's missing sample, leaves a gap: the lines and curves that have such a
/// point are left out. The pieces between gaps are stroked and filled as contours of their own.
///
/// ```swift
/// var drop = Path()
/// drop.move(to: Point(x: 20, y: 0))
/// drop.arc(center: Point(x: 20, y: 30), radius: 15, from: 60, to: 300)
/// drop.close()
/// ```
public struct Path: Equatable, Sendable {
    enum Element: Equatable {
        case move(Point)
        case line(Point)
        /// Two control points, and the end.
        case curve(Point, Point, Point)
        case close
    }

    private(set) var elements: [Element] = []
    /// Where ``close()`` leads. Nil if the contour started at no finite point.
    private var contourStart: Point?
    /// The current point, or nil before the first and in a gap.
    private var current: Point?
    private var contourHasGap: Bool = false
    private var least: Point = Point(x: .infinity, y: .infinity)
    private var greatest: Point = Point(x: -.infinity, y: -.infinity)

    /// A path with nothing in it, which draws nothing.
    public init() {}

    /// One contour of straight lines through the points.
    /// - Parameters:
    ///   - points: The corners, in order.
    ///   - isClosed: Whether a line leads from the last one back to the first.
    public init(through points: [Point], isClosed: Bool = false) {
        for point in points { line(to: point) }
        if isClosed { close() }
    }

    /// A rectangle, clockwise. At most half of its shorter side takes effect as the radius of its corners.
    public init(_ rect: Rect, cornerRadius: Double = 0) {
        let radius = RoundedRect(rect, radius: cornerRadius).radius
        let centers = rect.inset(by: radius)
        let corners = [Point(x: 1, y: 0), Point(x: 1, y: 1), Point(x: 0, y: 1), Point(x: 0, y: 0)]
        for (quarter, corner) in corners.enumerated() {
            let angle = 90 * Double(quarter)
            arc(center: centers.point(at: corner), radius: radius, from: angle, to: angle + 90)
        }
        close()
    }

    /// A circle that starts at its top and runs clockwise, so that a stroke's end can show progress.
    public init(circleAt center: Point, radius: Double) {
        arc(center: center, radius: radius, from: 0, to: 360)
        close()
    }

    /// The rectangle around all of its points, control points included. A gradient or picture is laid over this.
    public var bounds: Rect {
        guard !elements.isEmpty else { return Rect(size: .zero) }
        return Rect(origin: least, size: Size(width: greatest.x - least.x, height: greatest.y - least.y))
    }

    /// Starts a new contour.
    public mutating func move(to point: Point) {
        skip(to: point)
        (contourStart, contourHasGap) = (current, current == nil)
    }

    /// Adds a straight line. In an empty path or after a gap, it only makes the point the current one.
    public mutating func line(to point: Point) {
        guard current != nil || contourHasGap else { return move(to: point) }
        guard current != nil, Self.isFinite(point) else { return skip(to: point) }
        reach(point)
        elements.append(.line(point))
    }

    /// Adds a quadratic Bézier curve, which is drawn towards one control point.
    public mutating func curve(to end: Point, control: Point) {
        let start = current ?? control
        curve(to: end, control1: start + (control - start) * (2.0 / 3), control2: end + (control - end) * (2.0 / 3))
    }

    /// Adds a cubic Bézier curve, which leaves towards `control1` and arrives from `control2`.
    public mutating func curve(to end: Point, control1: Point, control2: Point) {
        guard current != nil || !contourHasGap, Self.isFinite(control1), Self.isFinite(control2), Self.isFinite(end)
        else {
            return skip(to: end)
        }
        if current == nil { move(to: control1) }
        reach(control1)
        reach(control2)
        reach(end)
        elements.append(.curve(control1, control2, end))
    }

    /// Adds part of a circle, after a line to its start if the path is not empty.
    /// - Parameters:
    ///   - center: The middle of the circle.
    ///   - radius: In the same unit as the points.
    ///   - start: In degrees, clockwise from twelve o'clock.
    ///   - end: If it is less than `start`, the arc runs anticlockwise. An arc goes round at most once.
    public mutating func arc(center: Point, radius: Double, from start: Double, to end: Double) {
        var from = Point(heading: start)
        if current != center + from * radius { line(to: center + from * radius) }
        guard radius > 0 else { return }
        let sweep = (end - start).clamped(to: -360...360)
        // A curve for each eighth of a circle is off by 4 millionths of the radius.
        let count = Int(rounding: abs(sweep) / 45, .up)
        for index in 0..<count {
            let to = Point(heading: start + sweep * Double(index + 1) / Double(count))
            let handle = radius * 4 / 3 * tan(sweep / Double(count) * .pi / 720)
            curve(
                to: center + to * radius, control1: center + from * radius + Point(x: -from.y, y: from.x) * handle,
                control2: center + to * radius - Point(x: -to.y, y: to.x) * handle)
            from = to
        }
    }

    /// Ends the contour with a line back to its start. A stroke then has a join there, and no caps, unless the
    /// contour has a gap.
    public mutating func close() {
        guard current != nil, let contourStart else { return }
        // Closing only the last piece would draw a line to the gap's far side.
        guard !contourHasGap else { return line(to: contourStart) }
        current = contourStart
        elements.append(.close)
    }

    /// Adds the contours of another path, such as the outline of a hole.
    public mutating func append(_ other: Path) {
        guard !other.elements.isEmpty else { return }
        reach(other.least)
        reach(other.greatest)
        (current, contourStart, contourHasGap) = (other.current, other.contourStart, other.contourHasGap)
        elements += other.elements
    }

    private static func isFinite(_ point: Point) -> Bool { point.x.isFinite && point.y.isFinite }

    /// Leaves a gap, which lasts beyond the point if that is not finite.
    private mutating func skip(to point: Point) {
        (current, contourHasGap) = (nil, true)
        guard Self.isFinite(point) else { return }
        reach(point)
        elements.append(.move(point))
    }

    private mutating func reach(_ point: Point) {
        least = Point(x: min(least.x, point.x), y: min(least.y, point.y))
        greatest = Point(x: max(greatest.x, point.x), y: max(greatest.y, point.y))
        current = point
    }
}

/// Which parts of a path count as inside, where its contours cross or lie within each other.
public enum FillRule: Sendable {
    /// All that the path winds around. A hole must run the other way round than the outline around it.
    case nonZero
    /// What lies within an odd number of outlines, whichever way they run.
    case evenOdd
}
