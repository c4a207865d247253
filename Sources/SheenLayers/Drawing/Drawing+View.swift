import SheenBase
import SheenRaster
import SheenValues

extension Drawing.View {
    /// The view of a sublayer's drawing, and where that drawing's origin lies.
    func entering(_ layer: Layer) -> (view: Drawing.View, origin: PixelPoint) {
        var inner = self
        inner.transform = transform.after(layer.transform)
        if layer.rotationAngle != 0 && layer.rotationAngle.truncatingRemainder(dividingBy: 360) != 0 {
            let degrees = transform.isMirrored ? -layer.rotationAngle : layer.rotationAngle
            let own = Matrix(turning: degrees, about: transform.apply(to: layer.shownPosition))
            inner.turn = turn?.after(own) ?? own
        }
        guard inner.turn == nil else { return (inner, .zero) }

        var shift = Point.zero
        if let remainder = layer.remainderOfSlide {
            let pixels = transform.apply(toShift: remainder)
            shift = pixels - Point(x: pixels.x.nearestWhole, y: pixels.y.nearestWhole)
        }
        inner.transform = inner.transform.moved(by: shift)
        let distance = inner.transform.offset - visible.rect.center
        guard abs(distance.x) < Drawing.farthestOrigin && abs(distance.y) < Drawing.farthestOrigin else {
            return (inner, .zero)
        }
        let origin = PixelPoint(
            x: Int(rounding: inner.transform.offset.x, .down), y: Int(rounding: inner.transform.offset.y, .down))
        inner.transform.offset = inner.transform.offset - Point(x: Double(origin.x), y: Double(origin.y))
        inner.visible = visible.offset(by: -origin)
        return (inner, origin)
    }

    /// What can be seen, in the layer's coordinates. It has a margin for the rounding of shapes and texts.
    var sight: Box {
        guard !visible.isEmpty else { return .empty }
        let area = visible.rect.inset(by: -2)
        return Box(transform.undo(turn?.inverse.bounds(of: area) ?? area))
    }
}

extension Layer {
    /// From this many points a second on, nobody can see that a layer moves by whole pixels.
    private static var slidingSpeed: Double { 30 }

    /// How far it has yet to go, if it is to go there by whole pixels.
    ///
    /// Text always keeps to whole pixels. A quick animation has the rest of the layer do so too, so that it moves as
    /// one piece, its pictures stay sharp, and its drawing can be kept. A lone shape or path moves freely.
    fileprivate var remainderOfSlide: Point? {
        guard let way = wayAhead, way.meanSpeed >= Self.slidingSpeed, !sublayers.isEmpty || fill?.isImage == true else {
            return nil
        }
        return way.remainder
    }
}
