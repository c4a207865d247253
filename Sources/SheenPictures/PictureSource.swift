import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A still picture in memory or in a file, which can be had at any size and on any thread.
package enum PictureSource: Sendable {
    case image(Image)
    case file(PictureFile)

    package var size: PixelSize {
        switch self {
        case .image(let image): image.size
        case .file(let file): file.size
        }
    }

    /// Whether it is sharp at any size.
    package var isDrawing: Bool { if case .file(let file) = self { file.isDrawing } else { false } }

    package var files: [KeptFile] { if case .file(let file) = self { [file.file] } else { [] } }

    /// A rough count of what ``image(_:)`` takes.
    package func instructions(for cutout: Cutout) -> Int64 {
        switch self {
        case .image(let image):
            cutout == Cutout(image.size)
                ? 0 : DecodingCost(stored: image.size, isCompressed: false).instructions(at: cutout.size)
        case .file(let file): file.cost.instructions(at: cutout.size)
        }
    }

    package func image(_ cutout: Cutout) throws(SheenError) -> Image {
        switch self {
        case .image(let image): try image.scaled(to: cutout)
        case .file(let file): try file.image(cutout)
        }
    }
}
