import SheenRaster

/// A scaling about the origin, then a shift.
struct Transform: Equatable {
    var scale: Double
    var offset: Point

    func apply(to point: Point) -> Point { point * scale + offset }

    func apply(to rect: Rect) -> Rect {
        Rect(origin: apply(to: rect.origin), size: Size(width: rect.width * scale, height: rect.height * scale))
    }

    func undo(_ point: Point) -> Point { (point - offset) * (1 / scale) }

    /// `inner` first, then this.
    func after(_ inner: Transform) -> Transform {
        Transform(scale: scale * inner.scale, offset: apply(to: inner.offset))
    }
}
