import SheenKernels
import SheenRaster
import SheenValues

/// Where painted bands go.
enum PaintTarget {
    /// A surface that shows the picture from `origin` on, turned.
    case surface(Surface, Rotation, origin: PixelPoint = .zero)
    /// Pixels that stand for an area, and that start out clear.
    case pixels(Plane<UInt32>, PixelRect)

    var rotation: Rotation { if case .surface(_, let rotation, _) = self { rotation } else { .upright } }

    /// - Parameter turn: How the pixels have been turned already: not at all, or as the target is.
    func write(
        _ pixels: Plane<UInt32>, turnedBy turn: Rotation = .upright, at block: PixelRect, kernels: Kernels,
        scratch: Band.Scratch
    ) {
        switch self {
        case .surface(let surface, let rotation, let origin):
            let place = rotation.apply(to: block.offset(by: -origin), in: rotation.apply(to: surface.size))
            surface.write(
                pixels, at: place, rotation: turn == rotation ? .upright : rotation, kernels: kernels, scratch: scratch)
        case .pixels(let plane, let area):
            // Unlike a blend, this touches nothing past the end of a row, where another thread may be at work.
            kernels.run(
                .convert(Convert(copying: pixels, into: plane.part(block.offset(x: -area.minX, y: -area.minY)))))
        }
    }

    /// The memory of a block, turned as the target is, if a kernel can write opaque pixels straight into it.
    func words(in block: PixelRect) -> Plane<UInt32>? {
        guard case .surface(let surface, let rotation, let origin) = self else { return nil }
        return surface.words(in: rotation.apply(to: block.offset(by: -origin), in: rotation.apply(to: surface.size)))
    }
}
