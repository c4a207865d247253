import SheenValues

/// A path as a pen follows it: points in pixels, each with the direction of travel there.
///
/// Curves keep their true directions, so a thick arc is smooth and ends squarely. A corner is a pair of stations at the
/// same point.
struct Centerline {
    struct Station {
        var point: Point
        /// The direction of travel, as a unit vector.
        var direction: Point
        /// Whether the turn from the station before lies within a curve, and so is round whatever the pen's join.
        var isSmooth: Bool = false
        /// How far along its contour it lies, once that contour has been measured.
        var distance: Double = 0

        func interpolated(to other: Station, by fraction: Double) -> Station {
            Station(
                point: point + (other.point - point) * fraction,
                direction: (direction + (other.direction - direction) * fraction).unit ?? direction)
        }
    }

    struct Contour {
        var stations: [Station] = []
        var isClosed: Bool = false

        var length: Double { stations.last?.distance ?? 0 }

        @_optimize(speed)
        mutating func measure() {
            var stations = stations.mutableSpan
            for index in stations.indices.dropFirst() {
                let step = (stations[index].point - stations[index - 1].point).length
                stations[index].distance = stations[index - 1].distance + step
            }
        }

        /// What lies between two distances along it. Nil if nothing does.
        func part(from start: Double, to end: Double) -> Contour? {
            guard end > 0, start < length else { return nil }
            guard start > 0 || end < length else { return self }
            guard let first = stations.dropFirst().firstIndex(where: { $0.distance > start }) else { return nil }
            let last = stations[first...].firstIndex { $0.distance >= end }
            var part = Array(stations[(first - 1)...(last ?? stations.count - 1)])
            if let last { part[part.count - 1] = station(at: end, before: last) }
            if part[0].distance < start { part[0] = station(at: start, before: first) }
            return Contour(stations: part)
        }

        /// The point at a distance that lies between a station and the one before, which must be apart.
        func station(at distance: Double, before index: Int) -> Station {
            let (here, next) = (stations[index - 1], stations[index])
            return here.interpolated(to: next, by: (distance - here.distance) / (next.distance - here.distance))
        }
    }

    private(set) var contours: [Contour] = []
    private var open: Contour = Contour()
    /// Whether the open contour has more than its start, even if it has no length.
    private var isDrawn: Bool = false

    /// A wider line needs more stations along a curve.
    @_optimize(speed)
    init(_ figure: Figure) {
        let halfWidth = figure.halfWidth
        var start = Point.zero
        var current = Point.zero
        open.stations.reserveCapacity(8 * figure.path.elements.count)
        for element in figure.path.elements {
            switch element {
            case .move(let point):
                endContour(at: current)
                start = figure.place(point)
                current = start
            case .line(let point):
                addLine(from: current, to: figure.place(point))
                current = figure.place(point)
            case .curve(let control1, let control2, let end):
                let curve = Cubic(
                    start: current, control1: figure.place(control1), control2: figure.place(control2),
                    end: figure.place(end))
                add(curve, halfWidth: halfWidth)
                current = curve.end
            case .close:
                addLine(from: current, to: start)
                open.isClosed = !open.stations.isEmpty
                if let first = open.stations.first { turn(to: first.direction) }
                endContour(at: start)
                current = start
            }
        }
        endContour(at: current)
    }

    /// Visits what lies between two fractions of the length of all contours.
    @inline(__always)
    func forEachContour(from: Double, to: Double, _ visit: (Contour) -> Void) {
        let isWhole = from <= 0 && to >= 1
        let total = contours.reduce(0) { $0 + $1.length }
        var travelled = 0.0
        for contour in contours {
            let part = isWhole ? contour : contour.part(from: from * total - travelled, to: to * total - travelled)
            if let part { visit(part) }
            travelled += contour.length
        }
    }

    private mutating func addLine(from start: Point, to end: Point) {
        isDrawn = true
        guard let direction = (end - start).unit else { return }
        begin(at: start, heading: direction)
        open.stations.append(Station(point: end, direction: direction))
    }

    @_optimize(speed)
    private mutating func add(_ curve: Cubic, halfWidth: Double) {
        isDrawn = true
        guard var heading = curve.direction(at: 0) else { return }
        begin(at: curve.start, heading: heading)
        var here = curve.start
        let steps = curve.steps(halfWidth: halfWidth)
        for step in 1...steps {
            let next = curve.corner(step, of: steps)
            guard let chord = (next - here).unit else { continue }
            let direction = curve.direction(at: Double(step) / Double(steps)) ?? chord
            // In a bend that is tighter than the line is wide, its inner edge would run backwards and cut a hole.
            let turning = abs(chord.cross(heading)) + abs(chord.cross(direction))
            let isSharp = min(chord.dot(heading), chord.dot(direction)) < 0.87
            let isTight = isSharp || (next - here).dot(chord) < halfWidth * turning
            if isTight { turn(to: chord, isSmooth: true) }
            open.stations.append(Station(point: next, direction: isTight ? chord : direction))
            if isTight { turn(to: direction, isSmooth: true) }
            here = next
            heading = direction
        }
    }

    private mutating func begin(at point: Point, heading direction: Point) {
        if open.stations.isEmpty { open.stations.append(Station(point: point, direction: direction)) }
        turn(to: direction)
    }

    private mutating func turn(to direction: Point, isSmooth: Bool = false) {
        guard let last = open.stations.last, (last.direction - direction).length > 1e-6 else { return }
        open.stations.append(Station(point: last.point, direction: direction, isSmooth: isSmooth))
    }

    /// A contour with no length is a dot, which has only its caps.
    private mutating func endContour(at point: Point) {
        if isDrawn { begin(at: point, heading: open.stations.last?.direction ?? Point(x: 1, y: 0)) }
        open.measure()
        if !open.stations.isEmpty { contours.append(open) }
        open = Contour()
        isDrawn = false
    }
}
