import SheenSystem

/// A kind of picture file, known by its first bytes and not by its name.
package struct PictureFormat: Sendable {
    private typealias Open = @Sendable (KeptFile) throws(SheenError) -> any PictureDecoder

    /// With its article.
    package let name: String
    /// The library that is loaded for it on demand, and the Debian package that has it.
    package let library: (name: String, package: String)?
    private let open: Open
    private let matches: @Sendable (ByteReader) -> Bool

    package static var png: String { "a PNG" }
    package static var svg: String { "an SVG" }
    package static var packed: String { "a packed picture" }
    /// Of the files in a folder that count as pictures.
    package static var extensions: [String] { "png apng jpg jpeg gif svg pixels".pieces(separatedBy: " ") }

    private static var all: [PictureFormat] {
        [
            PictureFormat(
                name: png, library: nil, open: { file throws(SheenError) in try PNGPicture(file) },
                matches: { $0.has("PNG", at: 1) }),
            PictureFormat(
                name: packed, library: nil, open: { file throws(SheenError) in try PackedPicture(file) },
                matches: { $0.has(PackedPicture.signature, at: 0) }),
            PictureFormat(
                name: "a JPEG", library: (TurboJPEG.libraryName, "libturbojpeg0"),
                open: { file throws(SheenError) in try JPEGPicture(file) },
                matches: { $0.number(at: 0, bytes: 3) == 0xFF_D8FF }),
            PictureFormat(
                name: "a GIF", library: (GIFStream.libraryName, "libgif7"),
                open: { file throws(SheenError) in try GIFPicture(file) }, matches: { $0.has("GIF8", at: 0) }),
            PictureFormat(
                name: svg, library: (RSVG.libraryName, "librsvg2-2"),
                open: { file throws(SheenError) in try SVGPicture(file) },
                matches: { head in (0..<head.count).contains { head.has("<svg", at: $0) || head.has("<?xml", at: $0) } }
            ),
        ]
    }

    /// - Throws: For another format, its name and how to convert it.
    package init(of file: KeptFile) throws(SheenError) {
        let head = try file.bytes(1024)
        guard !head.isEmpty else { throw SheenError("\(file.path) is empty") }
        let found: Result<PictureFormat, SheenError> = head.withUnsafeBytes { bytes in
            let reader = ByteReader(unsafeBytes: bytes)
            if let foreign = ForeignFormat(of: reader) { return .failure(foreign.error(about: file.path)) }
            guard let format = Self.all.first(where: { $0.matches(reader) }) else {
                return .failure(SheenError("\(file.path) is not a PNG, JPEG, GIF or SVG"))
            }
            return .success(format)
        }
        self = try found.get()
    }

    private init(
        name: String, library: (name: String, package: String)?, open: @escaping Open,
        matches: @escaping @Sendable (ByteReader) -> Bool
    ) {
        self.name = name
        self.library = library
        self.open = open
        self.matches = matches
    }

    package func decoder(of file: KeptFile) throws(SheenError) -> any PictureDecoder {
        do {
            return try open(file)
        } catch {
            guard let library, error.description.includes(library.name), DynamicLibrary.isMissing(error) else {
                throw error
            }
            let remedy = DynamicLibrary.canBeLoaded ? "install \(library.package), or " : ""
            throw SheenError(
                "\(file.path) is \(name), which needs \(library.name); \(remedy)convert the theme on another machine with sheen pack"
            )
        }
    }
}
