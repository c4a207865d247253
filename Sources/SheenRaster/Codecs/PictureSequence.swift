import SheenKernels
import SheenSystem

/// The frames of an animation, from one file or from a file for each. A still picture is a sequence of one.
package struct PictureSequence: Equatable, Sendable {
    /// Reading every file would delay the first frame.
    private static var sampledFiles: Int { 5 }

    package let files: [KeptFile]
    /// That of most frames.
    package let size: PixelSize
    /// The seconds that each frame lasts, or 0 where the files do not say.
    package let durations: [Double]

    /// - Parameter files: At least one.
    package init(_ files: [KeptFile]) throws(SheenError) {
        let samples = min(files.count, Self.sampledFiles)
        var pictures: [PictureFile] = []
        for sample in 0..<samples { pictures.append(try PictureFile(files[sample * files.count / samples])) }
        var commonest = pictures[0]
        func count(like picture: PictureFile) -> Int { pictures.count { $0.size == picture.size } }
        for picture in pictures where count(like: picture) > count(like: commonest) { commonest = picture }
        self.files = files
        size = commonest.size
        durations = files.count == 1 ? commonest.durations : [Double](repeating: 0, count: files.count)
    }

    package var count: Int { durations.count }
}

/// Decodes a sequence's frames one at a time.
package final class FrameReader {
    private let sequence: PictureSequence
    /// Of a file with many frames, each of which may build on the one before.
    private var animation: (any PictureDecoder)?

    package init(_ sequence: PictureSequence) { self.sequence = sequence }

    /// A frame of other proportions than the sequence keeps them, in the middle of that size.
    package func image(ofFrame index: Int, at size: PixelSize) throws(SheenError) -> Image {
        try Image.check(size)
        let isOneFile = sequence.files.count == 1
        let decoder = if let animation { animation } else { try sequence.files[isOneFile ? 0 : index].decoder() }
        // After a failure, the file is read afresh.
        animation = nil
        let frame = isOneFile ? min(index, decoder.durations.count - 1) : 0
        let fitted = decoder.size == sequence.size ? size : Self.fit(decoder.size, into: size)
        let image = try decoder.image(ofFrame: frame, Cutout(fitted))
        if isOneFile && sequence.count > 1 { animation = decoder }
        return fitted == size ? image : Self.center(image, in: size)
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
