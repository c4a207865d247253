import SheenBase
import SheenValues

/// Finds the outline of a stroke: along the left edge of each contour, round its end, and back along the other edge.
///
/// Every part of the outline winds the same way, so filling it by the non-zero rule covers overlaps once.
struct Stroker {
    private typealias Station = Centerline.Station

    private let pen: Figure.Pen
    private let halfWidth: Double
    /// The cosine and sine of one step along a round cap or join.
    private let arcStep: Point

    /// - Parameter halfWidth: In pixels, and above 0.
    init(_ pen: Figure.Pen, halfWidth: Double) {
        self.pen = pen
        self.halfWidth = halfWidth
        // These corners lie on the circle, so they get half of the tolerance.
        let degrees = (4 * Figure.tolerance / halfWidth).squareRoot() * 180 / .pi
        let heading = Point(heading: degrees.clamped(to: 0.5...30))
        arcStep = Point(x: -heading.y, y: heading.x)
    }

    @_optimize(speed)
    func add(_ contour: Centerline.Contour, to polygons: inout Polygons) {
        var stations = contour.stations
        if contour.isClosed && stations.count > 1 {
            // A closed contour is cut in the middle of a side, so its two flat ends cancel out and every corner is an
            // ordinary join.
            stations[0] = stations[0].interpolated(to: stations[1], by: 0.5)
            stations.append(stations[0])
        }
        for side in 0..<2 {
            if side == 1 { Self.reverse(&stations) }
            addLeftEdge(of: stations.span, to: &polygons)
            if !contour.isClosed, let end = stations.last { addCap(at: end, to: &polygons) }
        }
        polygons.endPolygon()
    }

    @_optimize(speed)
    private static func reverse(_ stations: inout [Station]) {
        for index in stations.indices {
            stations[index].direction = stations[index].direction * -1
            stations[index].isSmooth = index + 1 < stations.count && stations[index + 1].isSmooth
        }
        stations.reverse()
    }

    @_optimize(speed)
    private func addLeftEdge(of stations: Span<Station>, to polygons: inout Polygons) {
        for index in stations.indices {
            let station = stations[index]
            guard index > 0, stations[index - 1].point == station.point else {
                polygons.add(station.point + left(of: station.direction))
                continue
            }
            let before = index > 1 ? (station.point - stations[index - 2].point).length : 0
            let after = index + 1 < stations.count ? (stations[index + 1].point - station.point).length : 0
            addJoin(from: stations[index - 1], to: station, room: min(before, after) / 2, to: &polygons)
        }
    }

    /// - Parameter room: How far the edges on the inside of the corner may be cut back.
    private func addJoin(from old: Station, to new: Station, room: Double, to polygons: inout Polygons) {
        let sine = old.direction.cross(new.direction)
        let onePlusCosine = 1 + old.direction.dot(new.direction)
        /// Where the two edges meet.
        var tip: Point { new.point + (left(of: old.direction) + left(of: new.direction)) * (1 / onePlusCosine) }
        if sine < 0 {
            if -sine * halfWidth < room * onePlusCosine { return polygons.moveLastCorner(to: tip) }
            polygons.add(new.point)
        } else if pen.join == .round || new.isSmooth {
            addArc(about: new.point, from: old.direction, to: new.direction, to: &polygons)
        } else if pen.join == .miter && min(pen.miterLimit * pen.miterLimit, 1e6) * onePlusCosine >= 2 {
            polygons.add(tip)
        }
        polygons.add(new.point + left(of: new.direction))
    }

    private func addCap(at end: Station, to polygons: inout Polygons) {
        switch pen.cap {
        case .butt:
            break
        case .round:
            addArc(about: end.point, from: end.direction, to: end.direction * -1, to: &polygons)
        case .square:
            polygons.add(end.point + end.direction * halfWidth + left(of: end.direction))
            polygons.add(end.point + end.direction * halfWidth - left(of: end.direction))
        }
    }

    /// The corners between two directions of travel, the second at most half a turn clockwise from the first.
    private func addArc(about center: Point, from start: Point, to end: Point, to polygons: inout Polygons) {
        var direction = start
        while direction.dot(end) < arcStep.x {
            direction = direction * arcStep.x + Point(x: -direction.y, y: direction.x) * arcStep.y
            polygons.add(center + left(of: direction))
        }
    }

    @inline(__always)
    private func left(of direction: Point) -> Point { Point(x: direction.y, y: -direction.x) * halfWidth }
}
