/// A file that a person wrote, however their editor saved it.
package enum TextFile {
    /// Makes each line only when it is asked for, so a long script takes no more memory than its bytes.
    package struct Lines: Sequence, IteratorProtocol {
        /// Nil after the last line.
        private var rest: ArraySlice<UInt8>?

        /// From UTF-8 or UTF-16 with or without a byte order mark, or else from Latin-1, with any line ends.
        package init(of bytes: [UInt8]) {
            let text = Array(TextFile.decoded(bytes).utf8)
            rest = text.dropFirst(text.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
        }

        package mutating func next() -> String? {
            guard let text = rest else { return nil }
            let end = text.firstIndex { $0 == 0x0A || $0 == 0x0D }
            rest = end.map { text[$0...].dropFirst(text[$0...].starts(with: [0x0D, 0x0A]) ? 2 : 1) }
            return String(utf8: text[..<(end ?? text.endIndex)])
        }
    }

    @inline(never)
    package static func lines(of bytes: [UInt8]) -> [String] { Array(Lines(of: bytes)) }

    private static func decoded(_ bytes: [UInt8]) -> String {
        // With no mark, UTF-16 shows by the zero half of its first character, which in our files is ASCII.
        let isLittleEndian: Bool =
            bytes.starts(with: [0xFF, 0xFE]) || (bytes.count >= 2 && bytes[0] != 0 && bytes[1] == 0)
        let isBigEndian: Bool =
            bytes.starts(with: [0xFE, 0xFF]) || (bytes.count >= 2 && bytes[0] == 0 && bytes[1] != 0)
        guard isLittleEndian || isBigEndian else {
            return String(validating: bytes, as: UTF8.self)
                ?? String(decoding: bytes.map { UInt16($0) }, as: UTF16.self)
        }
        let units: [UInt16] = stride(from: 0, to: bytes.count - 1, by: 2).map {
            UInt16(bytes[$0]) | UInt16(bytes[$0 + 1]) << 8
        }
        return String(decoding: isLittleEndian ? units : units.map { $0.byteSwapped }, as: UTF16.self)
    }
}
