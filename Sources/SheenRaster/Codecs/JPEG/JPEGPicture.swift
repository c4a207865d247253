import SheenSystem

/// A JPEG, turned as its camera says. It is decoded at no more than twice the size that is wanted.
final class JPEGPicture: PictureDecoder {
    let size: PixelSize
    var durations: [Double] { [0] }

    private let library: TurboJPEG
    private let hasInks: Bool
    private let orientation: EXIFOrientation

    init(_ file: KeptFile) throws(SheenError) {
        let contents = try file.pictureContents()
        library = try TurboJPEG(contents, name: file.path)
        let header = try library.header()
        try header.size.checkAsPicture(file.path)
        hasInks = header.hasInks
        orientation = EXIFOrientation(ofJPEG: contents)
        size = orientation.apply(to: header.size)
    }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        var reduced = size
        for _ in 0..<3 {
            let half = PixelSize(width: (reduced.width + 1) / 2, height: (reduced.height + 1) / 2)
            if half.width >= cutout.size.width && half.height >= cutout.size.height { reduced = half }
        }
        let stored = orientation.apply(to: reduced)
        let pixels = try library.pixels(at: stored, hasInks: hasInks)
        return Scaler.image(cutout, of: try orientation.apply(to: pixels, size: stored), size: reduced)
    }
}
