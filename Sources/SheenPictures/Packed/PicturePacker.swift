import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

/// Builds the file that ``PackedPicture`` reads.
package struct PicturePacker {
    private let original: PixelSize
    private var sizes: [UInt8] = []
    private var table: [UInt8] = []
    private var frames: [UInt8] = []
    private var count: Int = 0

    /// - Parameter original: The size that the picture is laid out by.
    package init(original: PixelSize) { self.original = original }

    /// Appends a frame. All frames must have one size.
    /// - Parameter isUrgent: Whether the splash's first picture waits for this image. If the image is opaque, as a
    ///   photograph is, compressing it would then cost much time and save little.
    package mutating func add(_ image: Image, seconds: Double, isUrgent: Bool) {
        let pixelBytes = image.isOpaque ? 3 : 4
        var pixels: [UInt8] = []
        pixels.reserveCapacity(pixelBytes * image.size.width * image.size.height)
        for y in 0..<image.size.height {
            for pixel in image.plane.row(y) {
                for byte in 0..<pixelBytes { pixels.append(UInt8(truncatingIfNeeded: pixel &>> UInt32(8 * byte))) }
            }
        }
        let compressed = Compression.deflate(pixels) ?? pixels
        let isWorthwhile = compressed.count < (isUrgent && image.isOpaque ? pixels.count / 8 : pixels.count)
        let stored = isWorthwhile ? compressed : pixels
        sizes = PNGChunk.words(original.width, original.height, image.size.width, image.size.height)
        table += PNGChunk.words(Int(rounding: min(seconds, 500) * 1e6), pixelBytes, stored.count)
        frames += stored
        count += 1
    }

    package var bytes: [UInt8] { Array(PackedPicture.signature.utf8) + sizes + PNGChunk.words(count) + table + frames }

}
