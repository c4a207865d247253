/// A file that a person wrote, however their editor saved it.
package enum TextFile {
    /// Its lines, from UTF-8 or UTF-16 with or without a byte order mark, or else from Latin-1, with any line ends.
    package static func lines(of bytes: [UInt8]) -> [String] {
        var text: [UInt8] = Array(decoded(bytes).utf8)
        if text.starts(with: "\u{FEFF}".utf8) { text.removeFirst(3) }
        // A carriage return ends a line, and a line feed right after one is part of that end.
        let unified: [UInt8] = text.indices.filter { text[$0] != 0x0A || $0 == 0 || text[$0 - 1] != 0x0D }.map {
            text[$0] == 0x0D ? 0x0A : text[$0]
        }
        return String(utf8: unified).pieces(separatedBy: "\n")
    }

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
