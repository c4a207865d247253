import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

/// Decodes a sequence's frames one at a time.
package final class FrameReader {
    /// The most pixels to decode in one step while catching up with an animation.
    private static var pixelsAtOnce: Int { 1 << 18 }

    private let sequence: PictureSequence
    /// The decoder kept open for a file with many frames, each of which may build on the one before.
    private var animation: (any PictureDecoder)?
    /// The index of the last frame decoded.
    private var position: Int = 0

    package init(_ sequence: PictureSequence) { self.sequence = sequence }

    /// The frame to decode next: `index`, or an earlier one if decoding all the frames up to it would take long.
    package func step(towards index: Int) -> Int {
        guard sequence.files.count == 1, animation?.hasDependentFrames != false else { return index }
        let start = animation == nil || index < position ? 0 : position
        return min(index, start + max(1, Self.pixelsAtOnce / (sequence.size.width * sequence.size.height)))
    }

    /// Decodes a frame at a size. A frame of other proportions than the sequence keeps them, and is centred.
    package func image(ofFrame index: Int, at size: PixelSize) throws(SheenError) -> Image {
        try Image.check(size)
        let isOneFile = sequence.files.count == 1
        let decoder = if let animation { animation } else { try sequence.files[isOneFile ? 0 : index].decoder() }
        // After a failure, the file is read afresh.
        animation = nil
        let frame = isOneFile ? min(index, decoder.durations.count - 1) : 0
        let isOdd = decoder.size != sequence.size
        // An odd-sized frame is padded first and enlarged after, so that it looks the same once it has been packed.
        let box = isOdd && size.width > sequence.size.width ? sequence.size : size
        let fitted = isOdd ? Self.fit(decoder.size, into: box) : size
        let image = try decoder.image(ofFrame: frame, Cutout(fitted))
        if isOneFile && sequence.count > 1 { animation = decoder }
        position = index
        return isOdd ? try Self.center(image, in: box).scaled(to: size) : image
    }

    private static func fit(_ source: PixelSize, into box: PixelSize) -> PixelSize {
        let scale = min(Double(box.width) / Double(source.width), Double(box.height) / Double(source.height))
        return PixelSize(PixelRect(size: source).rect.size, scale: scale)
    }

    private static func center(_ image: Image, in size: PixelSize) -> Image {
        let area = PixelRect(size: image.size).offset(
            x: (size.width - image.size.width) / 2, y: (size.height - image.size.height) / 2)
        return Image(validSize: size) { plane in
            for y in 0..<size.height { plane.row(y).update(repeating: 0) }
            Kernels.best.run(Blend(.image(image.plane), into: plane.part(area), .inside))
            withExtendedLifetime(image) {}
        }
    }
}
