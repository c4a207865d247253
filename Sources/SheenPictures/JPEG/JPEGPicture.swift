import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A JPEG, rotated as its EXIF data says. It is decoded at no more than twice the size that is wanted, or at an eighth
/// of its own size if that is larger.
final class JPEGPicture: PictureDecoder {
    let size: PixelSize
    let colors: ColorConversion?
    var durations: [Double] { [0] }

    private let library: TurboJPEG
    private let header: JPEGHeader
    private let name: String

    init(_ contents: Mapping, name: String) throws(SheenError) {
        header = JPEGHeader(of: contents)
        // TurboJPEG 3.1 decodes a lossless file at its full size whatever it is asked for, past the end of the buffer.
        if let kind = header.unusualKind {
            throw ForeignFormat(kind, command: "ffmpeg -i FILE picture.png").error(about: name)
        }
        library = try TurboJPEG(contents, name: name)
        size = header.orientation.apply(to: try library.size())
        try size.checkAsPicture(name)
        colors = ColorConversion(from: header.colorSpace, hasInks: header.hasInks, name: name)
        self.name = name
    }

    func findFlaws() -> [String] {
        let doubt = "\(name) is CMYK without Adobe's marker, so it may show as a negative; export it as sRGB"
        return [colors?.flaw, header.hasInks && !header.hasAdobeSegment ? doubt : nil].compactMap { $0 }
    }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        var reduced = size
        for _ in 0..<3 {
            let half = PixelSize(width: (reduced.width + 1) / 2, height: (reduced.height + 1) / 2)
            if half.width >= cutout.size.width && half.height >= cutout.size.height { reduced = half }
        }
        let orientation = header.orientation
        let stored = orientation.apply(to: reduced)
        let pixels = try library.pixels(at: stored, hasInks: header.hasInks)
        if colors != nil { pixels.finishPixels(of: stored, convertingBy: colors) }
        return Scaler.image(cutout, of: try orientation.apply(to: pixels, size: stored), size: reduced)
    }
}
