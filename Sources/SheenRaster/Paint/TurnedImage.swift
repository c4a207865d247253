import SheenBase
import SheenKernels
import SheenValues

/// A picture laid over pixels at an angle, and at its own size. Its outermost pixels must be clear.
package struct TurnedImage: Equatable {
    /// Around the pixels that it covers.
    package let bounds: PixelRect
    private let image: Image
    /// From the screen to the picture.
    private let inverse: Matrix
    /// Nothing is drawn further than `reach` from here.
    private let center: Point
    private let reach: Double

    /// - Parameters:
    ///   - reach: The image's own, or more. A dial or a knob is round, and its corners then cost nothing.
    ///   - matrix: From the picture's pixels to the screen's.
    package init(_ image: Image, reach: Double = 1e6, matrix: Matrix) {
        self.image = image
        self.reach = reach
        inverse = matrix.inverse
        center = matrix.apply(to: PixelRect(size: image.size).rect.center)
        let circle = Rect(center: center, size: Size(width: 2 * reach, height: 2 * reach))
        bounds = matrix.bounds(of: PixelRect(size: image.size).rect).pixels.intersection(circle.pixels)
    }

    /// Composes the picture over `target`, which stands for `area`.
    func compose(_ area: PixelRect, over target: Plane<UInt32>, scratch: PlaneStorage<UInt32>, kernels: Kernels) {
        func fixed(_ point: Point) -> Warp.Position {
            func part(_ value: Double) -> Int64 { Int64((value.clamped(to: -1e6...1e6) * 65_536).nearestWhole) }
            return Warp.Position(part(point.x), part(point.y))
        }
        let half = Point(x: 0.5, y: 0.5)
        let columnStep = fixed(inverse.xAxis)
        let rowStep = fixed(inverse.yAxis)
        // Positions count from a fixed pixel, so that they do not depend on the area being drawn.
        let anchor = Rect(origin: center, size: .zero).pixels
        var start = fixed(inverse.apply(to: anchor.rect.origin + half) - half)
        start &+= columnStep &* Int64(area.minX - anchor.minX) &+ rowStep &* Int64(area.minY - anchor.minY)
        var job = Warp(
            image.plane, over: target, start: start, columnStep: columnStep, rowStep: rowStep,
            scratch: scratch.plane(width: area.width, height: 1))
        job.circle = (center.x - Double(area.minX), center.y - Double(area.minY), reach)
        kernels.run(.warp(job))
    }
}

extension Image {
    /// How far from its centre it may draw, however it is turned.
    package var reach: Double {
        let center = PixelRect(size: size).rect.center
        var farthest = 0.0
        for y in 0..<size.height {
            let row = plane.row(y)
            guard let first = row.firstIndex(where: { $0 != 0 }), let last = row.lastIndex(where: { $0 != 0 }) else {
                continue
            }
            let across = max(center.x - Double(first), Double(last + 1) - center.x)
            farthest = max(farthest, Point(x: across, y: Double(y) + 0.5 - center.y).length)
        }
        // A pixel is blended into its neighbours, and rounding may add a little more.
        return farthest + 3
    }
}
