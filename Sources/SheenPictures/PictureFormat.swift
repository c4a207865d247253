import SheenBase
import SheenSystem

/// A kind of picture file, known by its first bytes and not by its name.
package struct PictureFormat: Sendable {
    private typealias Open = @Sendable (_ contents: Mapping, _ name: String) throws(SheenError) -> any PictureDecoder

    /// The format's name with its article, such as "a PNG".
    package let name: String
    private let library: PictureLibrary?
    /// Makes a decoder from a file's contents. Nil for a packed picture, which is read from its file piece by piece.
    private let open: Open?
    private let matches: @Sendable (ByteReader) -> Bool

    package static var png: String { "a PNG" }
    package static var svg: String { "an SVG" }
    package static var packed: String { "a packed picture" }
    static var jpeg: String { "a JPEG" }
    static var webP: String { "a WebP" }
    /// The extensions by which files in a folder count as pictures.
    private static var extensions: [String] {
        "png apng jpg jpeg jfif gif webp bmp svg svgz pixels".pieces(separatedBy: " ")
    }
    static var longestFile: Int { 256 << 20 }
    private static var headBytes: Int { 1024 }

    private static var all: [PictureFormat] {
        [
            PictureFormat(name: packed, library: nil, open: nil, matches: { $0.has(PackedPicture.signature, at: 0) }),
            PictureFormat(
                name: "a BMP", library: nil,
                open: { bytes, name throws(SheenError) in try BMPPicture(bytes, name: name) },
                matches: { BMPHeader.matches($0) }),
        ] + withLibraries
    }

    /// The formats that need a library. The lean program has none of them, since its theme is packed.
    private static var withLibraries: [PictureFormat] {
        #if Lean
            []
        #else
            [
                PictureFormat(
                    name: png, library: nil,
                    open: { bytes, name throws(SheenError) in try PNGPicture(bytes, name: name) },
                    matches: { $0.has("PNG", at: 1) }),
                PictureFormat(
                    name: jpeg, library: .turboJPEG,
                    open: { bytes, name throws(SheenError) in try JPEGPicture(bytes, name: name) },
                    matches: { $0.number(at: 0, bytes: 3) == 0xFF_D8FF }),
                PictureFormat(
                    name: "a GIF", library: .giflib,
                    open: { bytes, name throws(SheenError) in try GIFPicture(bytes, name: name) },
                    matches: { $0.has("GIF8", at: 0) }),
                PictureFormat(
                    name: webP, library: .webP,
                    open: { bytes, name throws(SheenError) in try WebPPicture(bytes, name: name) },
                    matches: { $0.has("RIFF", at: 0) && $0.has("WEBP", at: 8) }),
                PictureFormat(
                    name: svg, library: .rsvg,
                    open: { bytes, name throws(SheenError) in try SVGPicture(bytes, name: name) },
                    matches: { SVGSource.matches($0) }),
            ]
        #endif
    }

    /// Whether a file's name ends as a picture's does.
    package static func isNamedAsOne(_ name: String) -> Bool {
        let lower = name.asciiLowercased
        return extensions.contains { lower.hasSuffix("." + $0) }
    }

    /// Whether a file starts as a picture does, also one that Sheen does not read.
    package static func startsAsOne(_ file: KeptFile) -> Bool {
        guard let head = try? file.bytes(headBytes) else { return false }
        return head.withUnsafeBytes {
            let reader = ByteReader(unsafeBytes: $0)
            return ForeignFormat(of: reader) != nil || all.contains { $0.matches(reader) }
        }
    }

    /// Identifies a file's format.
    /// - Throws: For a format that Sheen does not read, an error that names it and says how to convert it.
    package init(of file: KeptFile) throws(SheenError) {
        let head = try file.bytes(Self.headBytes)
        guard !head.isEmpty else { throw SheenError("\(file.path) is empty") }
        self = try head.withUnsafeBufferPointer { bytes throws(SheenError) in
            try PictureFormat(of: ByteReader(unsafeBytes: UnsafeRawBufferPointer(bytes)), name: file.path)
        }
    }

    init(of head: ByteReader, name: String) throws(SheenError) {
        if let foreign = ForeignFormat(of: head) { throw foreign.error(about: name) }
        guard let format = Self.all.first(where: { $0.matches(head) }) else {
            guard Self.withLibraries.isEmpty else {
                throw SheenError("\(name) is not a PNG, JPEG, GIF, WebP, BMP or SVG")
            }
            let cause = "\(name) is not a BMP or a packed picture, and the lean program reads no other"
            throw SheenError(lackOfDecoder: "\(cause); \(PictureLibrary.remedy)")
        }
        self = format
    }

    private init(
        name: String, library: PictureLibrary?, open: Open?, matches: @escaping @Sendable (ByteReader) -> Bool
    ) {
        self.name = name
        self.library = library
        self.open = open
        self.matches = matches
    }

    package func decoder(of file: KeptFile) throws(SheenError) -> any PictureDecoder {
        guard open != nil else { return try PackedPicture(file) }
        return try decoder(of: file.contents(limit: Self.longestFile), name: file.path)
    }

    func decoder(of contents: Mapping, name path: String) throws(SheenError) -> any PictureDecoder {
        guard let open else { throw SheenError("\(path) is \(name), which must be a file of its own") }
        do {
            return try open(contents, path)
        } catch {
            guard let library, library.isMissing(given: error) else { throw error }
            throw library.lack(for: path, format: name)
        }
    }

    /// All the libraries that are loaded to show a picture of this format.
    /// - Parameter decoder: The picture's decoder, if the picture could be opened.
    package func libraries(for decoder: (any PictureDecoder)?) -> [PictureLibrary] {
        (library.map { [$0] } ?? []) + (decoder?.furtherLibraries ?? [])
    }
}
