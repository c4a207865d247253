import SheenSystem

/// A kind of file that people take for a picture, and that Sheen does not read.
struct ForeignFormat {
    private let name: String
    private let command: String

    init?(of head: ByteReader) {
        let magick = "convert FILE picture.png"
        let video = "ffmpeg -i FILE frames/%04d.png"
        let known: [(mark: String, offset: Int, name: String, command: String)] = [
            ("WEBP", 8, "a WebP", magick), ("ftypavi", 4, "an AVIF", magick), ("ftyphei", 4, "a HEIC", magick),
            ("ftypmif", 4, "a HEIC", magick), ("ftyp", 4, "a video", video), ("AVI ", 8, "a video", video),
            ("BM", 0, "a BMP", magick), ("II*", 0, "a TIFF", magick), ("MM\0*", 0, "a TIFF", magick),
            ("8BPS", 0, "a Photoshop file", "convert 'FILE[0]' picture.png"), ("P6", 0, "a PPM", magick),
            ("%PDF", 0, "a PDF or an Illustrator file", "pdftocairo -svg FILE picture.svg"),
            ("%!PS", 0, "an EPS", "inkscape FILE -o picture.svg"), ("\0\0\u{1}\0", 0, "an icon", magick),
            ("JXL ", 4, "a JPEG XL", "djxl FILE picture.png"),
        ]
        guard let match = known.first(where: { head.has($0.mark, at: $0.offset) }) else { return nil }
        name = match.name
        command = match.command
    }

    func error(about path: String) -> SheenError {
        SheenError("\(path) is \(name); save it as a PNG, JPEG, GIF or SVG, for example with: \(command)")
    }
}
