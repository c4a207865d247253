import SheenBase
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

    /// The same polygons in memory of their own, which is no larger than they need.
    func copy() -> Polygons { Polygons(corners: [] + corners, ends: [] + ends) }

    /// The rows outside which both have the same sides. Nil unless they have as many polygons.
    ///
    /// It looks for the corners that each pair of polygons starts and ends with. The outline of a line that grows at its
    /// end goes out along one edge and back along the other, and so differs only in the middle.
    @_optimize(speed)
    func rows(differingFrom other: Polygons) -> Range<Int>? {
        guard ends.count == other.ends.count else { return nil }
        var (top, bottom) = (Double.infinity, -Double.infinity)
        let (own, others) = (corners, other.corners)
        for index in ends.indices {
            let a = own.span.extracting(cornerIndices(ofPolygon: index))
            let b = others.span.extracting(other.cornerIndices(ofPolygon: index))
            let fewer = min(a.count, b.count)
            var (leading, trailing) = (0, 0)
            while leading < fewer && a[leading] == b[leading] { leading += 1 }
            guard leading < max(a.count, b.count) else { continue }
            while leading + trailing < fewer && a[a.count - 1 - trailing] == b[b.count - 1 - trailing] { trailing += 1 }
            // The sides that differ reach to the nearest common corner each way round.
            func include(_ polygon: Span<Point>) {
                for corner in leading - 1...polygon.count - trailing {
                    let y = polygon[corner < 0 ? polygon.count - 1 : corner < polygon.count ? corner : 0].y
                    (top, bottom) = (min(top, y), max(bottom, y))
                }
            }
            include(a)
            include(b)
        }
        return top <= bottom ? Int(rounding: top, .down)..<Int(rounding: bottom, .up) : 0..<0
    }

    private func cornerIndices(ofPolygon index: Int) -> Range<Int> { (index > 0 ? ends[index - 1] : 0)..<ends[index] }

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
