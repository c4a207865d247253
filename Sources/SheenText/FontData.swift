internal import CFont
import SheenSystem

/// The bytes of a font, which stay valid for as long as this is kept.
struct FontData {
    static var limit: Int { 64 * 1024 * 1024 }

    let bytes: UnsafeRawBufferPointer
    /// Nil for a built-in font.
    let path: String?
    let indexInFile: Int
    private let storage: Mapping?

    /// Reads all of it, because the file may be overwritten while the splash is up.
    init(_ source: FontFile) throws(SheenError) {
        let copy = try source.file.contents(limit: Self.limit)
        bytes = UnsafeRawBufferPointer(copy.bytes)
        path = source.file.path
        indexInFile = source.index
        storage = copy
    }

    /// The cut-down Inter that the `sheen` program is linked with. Nil in other programs.
    init?(builtIn weight: FontWeight) {
        let font = weight == .bold ? sheen_bold_font() : sheen_regular_font()
        guard let start = font.start, let end = font.end else { return nil }
        bytes = UnsafeRawBufferPointer(start: start, count: end - start)
        path = nil
        indexInFile = 0
        storage = nil
    }

    var name: String { path ?? "the built-in font" }
}
