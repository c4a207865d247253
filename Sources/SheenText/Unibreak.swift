import SheenSystem

/// Unicode's rules for breaking lines, from libunibreak. The library is loaded when a line is first too long.
package struct Unibreak: Sendable {
    package static let shared: Result<Unibreak, SheenError> = Result { () throws(SheenError) in try Unibreak() }

    /// Nearly every release has had a number of its own, and all have these two functions. Debian 12 has the first,
    /// and Debian 13 the second.
    private static var versions: [Int] { [1, 6, 7, 5, 3] }

    private let find:
        @convention(c) (UnsafePointer<UInt32>, Int, UnsafePointer<CChar>?, UnsafeMutablePointer<UInt8>) -> Void

    private init() throws(SheenError) {
        guard let library = Self.versions.lazy.compactMap({ try? DynamicLibrary("libunibreak.so.\($0)") }).first else {
            throw SheenError("cannot load libunibreak")
        }
        let prepare: @convention(c) () -> Void = try library.unsafeFunction("init_linebreak")
        find = try library.unsafeFunction("set_linebreaks_utf32")
        prepare()
    }

    /// Whether a line may end before each character.
    func opportunities(in text: [Unicode.Scalar]) -> [Bool] {
        let noBreak: UInt8 = 2
        var after = [UInt8](repeating: noBreak, count: text.count)
        find(text.map { $0.value }, text.count, nil, &after)
        return [false] + after.dropLast().map { $0 < noBreak }
    }
}
