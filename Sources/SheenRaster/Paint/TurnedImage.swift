import SheenBase
import SheenKernels
import SheenValues

/// A picture laid over pixels at an angle, and at its own size. Its outermost pixels must be clear.
package struct TurnedImage: Equatable {
    private let image: Image
    /// From the screen to the picture.
    private let inverse: Matrix
    /// Positions count from this pixel, so that they do not depend on the area being drawn.
    private let anchor: PixelRect

    /// - Parameter matrix: From the picture's pixels to the screen's.
    package init(_ image: Image, matrix: Matrix) {
        self.image = image
        inverse = matrix.inverse
        anchor = Rect(origin: matrix.apply(to: PixelRect(size: image.size).rect.center), size: .zero).pixels
    }

    /// Fills `target`, which stands for `area` of the screen.
    func shade(_ area: PixelRect, into target: Plane<UInt32>, kernels: Kernels) {
        func fixed(_ point: Point) -> Warp.Position {
            func part(_ value: Double) -> UInt32 {
                UInt32(truncatingIfNeeded: Int64((value.clamped(to: -1e9...1e9) * 65_536).rounded()))
            }
            return Warp.Position(part(point.x), part(point.y))
        }
        let half = Point(x: 0.5, y: 0.5)
        let columnStep = fixed(inverse.xAxis)
        let rowStep = fixed(inverse.yAxis)
        var start = fixed(inverse.apply(to: anchor.rect.origin + half) - half)
        start &+= columnStep &* UInt32(truncatingIfNeeded: area.minX - anchor.minX)
        start &+= rowStep &* UInt32(truncatingIfNeeded: area.minY - anchor.minY)
        kernels.run(.warp(Warp(image.plane, into: target, start: start, columnStep: columnStep, rowStep: rowStep)))
    }
}
