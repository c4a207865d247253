import SheenBase
import SheenValues

extension Polygons {
    /// Adds the sides that meet some of an area's rows, counted from where those rows begin. What lies beside the area
    /// is laid along its side, where it still decides what is inside.
    /// - Parameter isClipped: Whether any corner may lie outside the area.
    @_optimize(speed)
    func addEdges(in rows: Range<Int>, of area: PixelRect, isClipped: Bool, to edges: inout [Edge]) {
        let (rect, origin, bottom) = (area.rect, PixelPoint(x: area.minX, y: rows.lowerBound), rows.count << 8)
        let (upper, lower) = (Double(rows.lowerBound), Double(rows.upperBound))
        let corners = corners.span
        var start = 0
        for end in ends {
            for index in start..<end {
                let (previous, corner) = (corners[index > start ? index - 1 : end - 1], corners[index])
                guard max(previous.y, corner.y) > upper, min(previous.y, corner.y) < lower else { continue }
                var vertex = Edge.Vertex(previous, within: rect, from: origin)
                @inline(__always) func addEdge(to point: Point) {
                    let next = Edge.Vertex(point, within: rect, from: origin)
                    // Rounding may have taken it out of the rows.
                    let isInRows = max(vertex.y, next.y) > 0 && min(vertex.y, next.y) < bottom
                    if isInRows, let edge = Edge(from: vertex, to: next) { edges.append(edge) }
                    vertex = next
                }
                // Between the places where a line crosses the area's four sides, clamping its ends does not bend it.
                if isClipped {
                    for crossing in Self.crossings(from: previous - rect.origin, to: corner - rect.origin, rect.size) {
                        addEdge(to: crossing + rect.origin)
                    }
                }
                addEdge(to: corner)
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
