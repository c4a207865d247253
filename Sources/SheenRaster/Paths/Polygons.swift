import SheenValues

/// Closed outlines of straight lines, in pixels. It keeps its memory when it is emptied.
struct Polygons {
    private(set) var corners: [Point] = []
    /// For each polygon, the index after its last corner.
    private(set) var ends: [Int] = []

    mutating func removeAll() {
        corners.removeAll(keepingCapacity: true)
        ends.removeAll(keepingCapacity: true)
    }

    @inline(__always)
    mutating func add(_ corner: Point) { corners.append(corner) }

    mutating func moveLastCorner(to corner: Point) { corners[corners.count - 1] = corner }

    mutating func endPolygon() { if corners.count > ends.last ?? 0 { ends.append(corners.count) } }

    /// Adds a figure's contours, as filling sees them.
    @_optimize(speed)
    mutating func add(contoursOf figure: Figure) {
        var contourStart = Point.zero
        for element in figure.path.elements {
            switch element {
            case .move(let point):
                endPolygon()
                contourStart = figure.place(point)
                add(contourStart)
            case .line(let point):
                add(figure.place(point))
            case .curve(let control1, let control2, let end):
                let curve = Cubic(
                    start: corners.last ?? contourStart, control1: figure.place(control1),
                    control2: figure.place(control2), end: figure.place(end))
                let steps = curve.steps()
                for step in 1...steps { add(curve.corner(step, of: steps)) }
            case .close:
                add(contourStart)
            }
        }
        endPolygon()
    }

    /// The bounds of every pixel that the polygons touch.
    @_optimize(speed)
    var bounds: PixelRect {
        guard var least = corners.first else { return .empty }
        var greatest = least
        for corner in corners {
            least = Point(x: min(least.x, corner.x), y: min(least.y, corner.y))
            greatest = Point(x: max(greatest.x, corner.x), y: max(greatest.y, corner.y))
        }
        return Rect(origin: least, size: Size(width: greatest.x - least.x, height: greatest.y - least.y)).pixels
    }
}
