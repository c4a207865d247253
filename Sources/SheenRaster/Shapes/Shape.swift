import SheenBase
import SheenValues

/// A rounded rectangle in pixels: solid or a ring, sharp or blurred. Fills, strokes and both kinds of shadow are all
/// drawn as shapes.
package struct Shape: Equatable, Sendable {
    package let outline: RoundedRect
    /// The width of the ring inside the outline, or nil if the shape is solid.
    package let thickness: Double?
    /// The Gaussian's sigma.
    package let blur: Double

    /// Lengths are rounded to a step that cannot be seen, so that a shape that has hardly changed is equal to what it
    /// was, and limited so that its stencil has a bounded size.
    package init(_ outline: RoundedRect, thickness: Double? = nil, blur: Double = 0) {
        let sigma: Double = blur.clamped(to: 0...128)
        let step: Double = (sigma / 16).clamped(to: 1 / 256...1).binade
        @inline(__always) func tidy(_ length: Double) -> Double {
            (length.clamped(to: -1e6...1e6) / step).nearestWhole * step
        }
        let left: Double = tidy(outline.rect.x)
        let top: Double = tidy(outline.rect.y)
        let rect = Rect(
            x: left, y: top, width: tidy(outline.rect.maxX) - left, height: tidy(outline.rect.maxY) - top)
        self.init(
            exactly: RoundedRect(rect, radius: tidy(min(outline.radius, 1024))),
            thickness: thickness.map { tidy($0.clamped(to: 0...1024)) }, blur: sigma < 0.25 ? 0 : tidy(sigma))
    }

    init(exactly outline: RoundedRect, thickness: Double?, blur: Double) {
        self.outline = outline
        self.thickness = thickness
        self.blur = blur
    }

    /// Every pixel with any coverage.
    package var bounds: PixelRect { outline.rect.isEmpty ? .empty : outline.rect.inset(by: -reach).pixels }

    package var core: Core {
        guard thickness == nil, blur == 0 else { return .empty }
        guard outline.radius > 0 else { return Core(wholePixels(insetX: 0, y: 0)) }
        return Core(tall: wholePixels(insetX: outline.radius, y: 0), wide: wholePixels(insetX: 0, y: outline.radius))
    }

    package func offset(by shift: PixelPoint) -> Shape {
        var moved = outline
        moved.rect = outline.rect.offset(by: Point(x: Double(shift.x), y: Double(shift.y)))
        return Shape(exactly: moved, thickness: thickness, blur: blur)
    }

    /// The rows in which its sides are straight, and the whole pixels between those sides. Empty if it is blurred.
    var interior: PixelRect {
        blur > 0 ? .empty : wholePixels(insetX: thickness ?? 0, y: max(outline.radius, thickness ?? 0))
    }

    /// The area in which two shapes have the same coverage. Nil unless they differ only in where their sides are.
    package func middle(sharedWith other: Shape) -> PixelRect? {
        // A blur's ends reach all the way in, if only by a rounding error.
        guard blur == 0, other.blur == 0, thickness == other.thickness, outline.radius == other.outline.radius,
            outline.rect.y == other.outline.rect.y, outline.rect.height == other.outline.rect.height
        else { return nil }
        let end = max(outline.radius, thickness ?? 0)
        var middle = bounds
        middle.minX = Int(rounding: max(outline.rect.x, other.outline.rect.x) + end, .up)
        middle.maxX = Int(rounding: min(outline.rect.maxX, other.outline.rect.maxX) - end, .down)
        return middle
    }

    package var hole: RoundedRect? {
        guard let inner = thickness.map(outline.inset), !inner.rect.isEmpty else { return nil }
        return inner
    }

    /// How far the blur extends. Past three sigmas, a Gaussian edge is within half a level of its limit.
    var reach: Double { 3 * blur }

    /// The shape moved to the origin and shortened by whole pixels, until each side has only three straight pixels.
    /// - Parameter bounds: Its ``bounds``, which the caller has at hand.
    func shortened(from bounds: PixelRect) -> Shape {
        let least: Double = 2 * (max(outline.radius, thickness ?? 0) + reach) + 3
        func shorten(_ side: Double) -> Double { side - Double(Int(rounding: max(0, side - least), .down)) }
        let origin: Point = outline.rect.origin - bounds.rect.origin
        let size = Size(width: shorten(outline.rect.width), height: shorten(outline.rect.height))
        return Shape(
            exactly: RoundedRect(Rect(origin: origin, size: size), radius: outline.radius), thickness: thickness,
            blur: blur)
    }

    @inline(__always)
    private func wholePixels(insetX x: Double, y: Double) -> PixelRect {
        PixelRect(
            minX: Int(rounding: outline.rect.x + x, .up), minY: Int(rounding: outline.rect.y + y, .up),
            maxX: Int(rounding: outline.rect.maxX - x, .down), maxY: Int(rounding: outline.rect.maxY - y, .down))
    }
}
