internal import CSystem

/// A mapping of the plane that keeps shapes: any sequence of scalings, mirrorings, turns and shifts.
package struct Matrix: Equatable, Sendable {
    /// Where a step of 1 along each axis goes.
    package var xAxis: Point
    package var yAxis: Point
    /// Where the origin goes.
    package var offset: Point

    package static var identity: Matrix { Matrix(xAxis: Point(x: 1, y: 0), yAxis: Point(x: 0, y: 1), offset: .zero) }

    package init(xAxis: Point, yAxis: Point, offset: Point) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.offset = offset
    }

    /// Turns clockwise.
    package init(turning degrees: Double, about pivot: Point) {
        yAxis = Point(heading: degrees) * -1
        xAxis = Point(x: yAxis.y, y: -yAxis.x)
        offset = pivot - (xAxis * pivot.x + yAxis * pivot.y)
    }

    /// How much it enlarges lengths.
    package var scale: Double { xAxis.length }

    package var inverse: Matrix {
        let factor = 1 / xAxis.cross(yAxis)
        let x = Point(x: yAxis.y, y: -xAxis.y) * factor
        let y = Point(x: -yAxis.x, y: xAxis.x) * factor
        return Matrix(xAxis: x, yAxis: y, offset: (x * offset.x + y * offset.y) * -1)
    }

    @inline(__always)
    package func apply(to point: Point) -> Point { xAxis * point.x + yAxis * point.y + offset }

    /// The upright bounding box of a rectangle after it has been transformed.
    package func bounds(of rect: Rect) -> Rect {
        let width = abs(xAxis.x) * rect.width + abs(yAxis.x) * rect.height
        let height = abs(xAxis.y) * rect.width + abs(yAxis.y) * rect.height
        return Rect(center: apply(to: rect.center), size: Size(width: width, height: height))
    }

    /// The transform that applies `inner` first, and then this matrix.
    package func after(_ inner: Matrix) -> Matrix {
        Matrix(
            xAxis: xAxis * inner.xAxis.x + yAxis * inner.xAxis.y, yAxis: xAxis * inner.yAxis.x + yAxis * inner.yAxis.y,
            offset: apply(to: inner.offset))
    }
}

extension Point {
    /// A unit vector that points `degrees` clockwise from straight up.
    package init(heading degrees: Double) {
        // Rounding makes quarter turns exact, and hides the last bit, in which C libraries differ.
        func tidy(_ value: Double) -> Double { (value * 1e9).rounded() / 1e9 }
        self.init(x: tidy(sin(degrees * .pi / 180)), y: tidy(-cos(degrees * .pi / 180)))
    }

    /// The same direction with a length of 1. Nil if it is too short to have a direction.
    @inline(__always)
    package var unit: Point? { length > 1e-9 ? self * (1 / length) : nil }

    @inline(__always) package func dot(_ other: Point) -> Double { x * other.x + y * other.y }

    /// Positive if `other` points clockwise from this.
    @inline(__always) package func cross(_ other: Point) -> Double { x * other.y - y * other.x }
}
