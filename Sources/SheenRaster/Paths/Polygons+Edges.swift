import SheenBase
import SheenValues

extension Polygons {
    /// Adds the polygons' sides, relative to the area's corner. What lies beside the area is laid along its side, where
    /// it still decides what is inside.
    /// - Parameter isClipped: Whether any corner may lie outside the area.
    @_optimize(speed)
    func addEdges(within area: PixelRect, isClipped: Bool, to edges: inout [Edge]) {
        let origin = area.rect.origin
        let size = area.rect.size
        let corners = corners.span
        var start = 0
        for end in ends {
            var previous = corners[end - 1] - origin
            var vertex = Edge.Vertex(previous, within: size)
            @inline(__always) func addEdge(to point: Point) {
                let next = Edge.Vertex(point, within: size)
                if let edge = Edge(from: vertex, to: next) { edges.append(edge) }
                vertex = next
            }
            for index in start..<end {
                let corner = corners[index] - origin
                // Between the places where a line crosses the area's four sides, clamping its ends does not bend it.
                if isClipped {
                    for crossing in Self.crossings(from: previous, to: corner, size) { addEdge(to: crossing) }
                }
                addEdge(to: corner)
                previous = corner
            }
            start = end
        }
    }

    /// Where a line crosses the lines along the four sides of an area at the origin, in its own order.
    private static func crossings(from start: Point, to end: Point, _ size: Size) -> [Point] {
        func zone(_ point: Point) -> (Bool, Bool, Bool, Bool) {
            (point.x < 0, point.x > size.width, point.y < 0, point.y > size.height)
        }
        guard zone(start) != zone(end) else { return [] }
        let way = end - start
        let fractions = [
            -start.x / way.x, (size.width - start.x) / way.x, -start.y / way.y, (size.height - start.y) / way.y,
        ]
        return fractions.filter { $0 > 0 && $0 < 1 }.ordered(by: <).map { start + way * $0 }
    }
}
