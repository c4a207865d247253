import SheenKernels
import SheenRaster
import SheenValues

/// Where painted bands go.
enum PaintTarget {
    case surface(TurnedSurface)
    /// Pixels that stand for an area, and that start out clear.
    case pixels(Plane<UInt32>, PixelRect)
    #if !Lean
        /// A backdrop on its way to be blurred. Strips and bands come in steps of eight pixels, and so split no cell.
        case shrunken(ShrunkenPicture)
    #endif

    var rotation: Rotation { if case .surface(let surface) = self { surface.rotation } else { .upright } }

    /// - Parameter turn: How the pixels have been turned already: not at all, or as the target is.
    func write(
        _ pixels: Plane<UInt32>, turnedBy turn: Rotation = .upright, at block: PixelRect, kernels: Kernels,
        scratch: Band.Scratch
    ) {
        switch self {
        case .surface(let surface):
            surface.memory.write(
                pixels, at: surface.place(of: block), rotation: turn == surface.rotation ? .upright : surface.rotation,
                kernels: kernels, scratch: scratch)
        case .pixels(let plane, let area):
            // Unlike a blend, this touches nothing past the end of a row, where another thread may be at work.
            kernels.run(
                .convert(Convert(copying: pixels, into: plane.part(block.offset(x: -area.minX, y: -area.minY)))))
        #if !Lean
            case .shrunken(let picture): picture.write(pixels, at: block, kernels: kernels, scratch: scratch)
        #endif
        }
    }

    /// The memory of a block, turned as the target is, if a kernel can write opaque pixels straight into it.
    func words(in block: PixelRect) -> Plane<UInt32>? {
        if case .surface(let surface) = self { surface.words(in: block) } else { nil }
    }
}
