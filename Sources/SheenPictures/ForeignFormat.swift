import SheenBase

/// A kind of file that people take for a picture, and that Sheen does not read.
struct ForeignFormat {
    private static var magick: String { "convert FILE picture.png" }

    private let name: String
    private let remedy: String

    /// - Parameter name: The format's name with its article, such as "a TIFF".
    init(_ name: String, command: String = magick) {
        self.name = name
        remedy = "save it as a PNG, JPEG, GIF or SVG, for example with: " + command
    }

    private init(_ name: String, remedy: String) {
        self.name = name
        self.remedy = remedy
    }

    init?(of head: ByteReader) {
        let magick = Self.magick
        let video = "ffmpeg -i FILE frames/%04d.png"
        let known: [(mark: String, offset: Int, name: String, command: String)] = [
            ("ftypavi", 4, "an AVIF", magick), ("ftyphei", 4, "a HEIC", magick),
            ("ftypmif", 4, "a HEIC", magick), ("ftyp", 4, "a video", video), ("AVI ", 8, "a video", video),
            ("II*", 0, "a TIFF", magick), ("MM\0*", 0, "a TIFF", magick),
            ("8BPS", 0, "a Photoshop file", "convert 'FILE[0]' picture.png"), ("P6", 0, "a PPM", magick),
            ("%PDF", 0, "a PDF or an Illustrator file", "pdftocairo -svg FILE picture.svg"),
            ("%!PS", 0, "an EPS", "inkscape FILE -o picture.svg"), ("\0\0\u{1}\0", 0, "an icon", magick),
            ("JXL ", 4, "a JPEG XL", "djxl FILE picture.png"),
        ]
        if let match = known.first(where: { head.has($0.mark, at: $0.offset) }) {
            self.init(match.name, command: match.command)
        } else if ["<!DOCTYPE html", "<!doctype html", "<html"].contains(where: { head.has($0, at: 0) }) {
            self.init("a web page", remedy: "download the picture itself")
        } else if head.has("version https://git-lfs", at: 0) {
            self.init("only Git LFS's pointer to a picture", remedy: "fetch that with: git lfs pull")
        } else if head.has("{", at: 0), (0..<head.count).contains(where: { head.has("\"fr\"", at: $0) }) {
            // "fr" is Lottie's key for the frame rate, which comes early in the file.
            self.init("a Lottie animation", remedy: "export it as an APNG, a GIF or a WebP")
        } else {
            return nil
        }
    }

    func error(about path: String) -> SheenError { SheenError("\(path) is \(name); \(remedy)") }
}
