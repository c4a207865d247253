import SheenBase
import SheenValues

/// A scaling about the origin, which may swap left and right, and then a shift.
struct Transform: Equatable {
    var scale: Double
    var offset: Point
    var isMirrored: Bool = false

    private var across: Double { isMirrored ? -scale : scale }

    var matrix: Matrix { Matrix(xAxis: Point(x: across, y: 0), yAxis: Point(x: 0, y: scale), offset: offset) }

    func apply(toShift shift: Point) -> Point { Point(x: shift.x * across, y: shift.y * scale) }

    func apply(to point: Point) -> Point { apply(toShift: point) + offset }

    func apply(to rect: Rect) -> Rect {
        Rect(
            origin: apply(to: Point(x: isMirrored ? rect.maxX : rect.x, y: rect.y)),
            size: Size(width: rect.width * scale, height: rect.height * scale))
    }

    func undo(_ point: Point) -> Point {
        let unscaled = (point - offset) * (1 / scale)
        return isMirrored ? Point(x: -unscaled.x, y: unscaled.y) : unscaled
    }

    func undo(_ rect: Rect) -> Rect {
        Rect(
            origin: undo(Point(x: isMirrored ? rect.maxX : rect.x, y: rect.y)),
            size: Size(width: rect.width / scale, height: rect.height / scale))
    }

    /// This transform, followed by a shift.
    ///
    /// The offset is rounded to 1/65,536, which removes the floating-point errors that depend on where a layer is.
    func moved(by shift: Point) -> Transform {
        func tidy(_ coordinate: Double) -> Double { (coordinate * 65_536).nearestWhole / 65_536 }
        let moved = offset + shift
        return Transform(scale: scale, offset: Point(x: tidy(moved.x), y: tidy(moved.y)), isMirrored: isMirrored)
    }

    /// The transform that applies `inner` first, and then this one.
    func after(_ inner: Transform) -> Transform {
        Transform(
            scale: scale * inner.scale, offset: apply(to: inner.offset), isMirrored: isMirrored != inner.isMirrored)
    }
}
