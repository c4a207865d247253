internal import CFont
import SheenBase
import SheenSystem

/// The bytes of a font, which stay valid for as long as this is kept.
struct FontData {
    /// The fonts that the `sheen` program is linked with, all cut down: Inter in two weights, and DejaVu Sans Mono.
    enum BuiltIn {
        case regular, bold, fixedPitch
    }

    static var limit: Int { 64 * 1024 * 1024 }

    let bytes: UnsafeRawBufferPointer
    /// Nil for a built-in font.
    let path: String?
    var indexInFile: Int
    private let storage: Mapping?

    /// Copies the whole file into memory, because it may be overwritten while the splash is up.
    init(_ source: FontFile) throws(SheenError) {
        let copy = try source.file.contents(limit: Self.limit)
        bytes = UnsafeRawBufferPointer(copy.bytes)
        path = source.file.path
        indexInFile = source.index ?? 0
        storage = copy
    }

    /// Nil in programs other than `sheen`. The lean build of `sheen` has only Inter.
    init?(builtIn name: BuiltIn) {
        let font =
            switch name {
            case .regular: sheen_regular_font()
            case .bold: sheen_bold_font()
            #if Lean
                case .fixedPitch: sheen_font()
            #else
                case .fixedPitch: sheen_fixed_pitch_font()
            #endif
            }
        guard let start = font.start, let end = font.end else { return nil }
        bytes = UnsafeRawBufferPointer(start: start, count: end - start)
        path = nil
        indexInFile = 0
        storage = nil
    }

    /// The same font, as FreeType has unpacked it.
    init(_ packed: FontData, unpacked: Mapping) {
        bytes = UnsafeRawBufferPointer(unpacked.bytes)
        path = packed.path
        indexInFile = 0
        storage = unpacked
    }

    var isWebFont: Bool { ByteReader(unsafeBytes: bytes).has("wOF", at: 0) }

    /// Whether one of its tables runs past its end. FreeType opens such a font, and draws nothing for some letters.
    var isCutShort: Bool {
        guard !isWebFont else { return false }
        let file = ByteReader(unsafeBytes: bytes)
        let directory = file.has("ttcf", at: 0) ? file.number(at: 12 + 4 * indexInFile) : 0
        guard ["\0\u{1}\0\0", "OTTO", "true"].contains(where: { file.has($0, at: directory) }) else { return false }
        return (0..<file.number(at: directory + 4, bytes: 2)).contains { table in
            let entry = directory + 12 + 16 * table
            return file.number(at: entry + 8) + file.number(at: entry + 12) > file.count
        }
    }

    var name: String { path ?? "the built-in font" }
}
