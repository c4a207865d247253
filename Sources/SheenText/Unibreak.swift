internal import COnDemand
import SheenBase
import SheenSystem

/// Unicode's rules for breaking lines, from libunibreak. The library is loaded when a line is first too long.
package struct Unibreak: Sendable {
    package static let shared: Result<Unibreak, SheenError> = Result { () throws(SheenError) in try Unibreak() }

    /// The soname versions to try. Nearly every release has had its own, and all have the two functions used here.
    /// Debian 12 has version 1, and Debian 13 version 6.
    private static var versions: [Int] { [1, 6, 7, 5, 3] }

    private let library: sheen_unibreak

    private init() throws(SheenError) {
        guard let loaded = Self.versions.lazy.compactMap({ try? DynamicLibrary("libunibreak.so.\($0)") }).first else {
            throw SheenError("cannot load libunibreak")
        }
        library = try loaded.functions(sheen_bind_unibreak)
        library.init_linebreak()
    }

    /// Whether a line may end before each character.
    func opportunities(in text: [Unicode.Scalar]) -> [Bool] {
        var after = [UInt8](repeating: SHEEN_LINEBREAK_NOBREAK, count: text.count)
        library.set_linebreaks_utf32(text.map { $0.value }, text.count, nil, &after)
        return [false] + after.dropLast().map { $0 < SHEEN_LINEBREAK_NOBREAK }
    }
}
