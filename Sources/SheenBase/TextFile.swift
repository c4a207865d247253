/// A file that a person wrote: UTF-8, or UTF-16 with its byte order mark, with any line ends.
///
/// No other encoding is guessed at. A byte that is no UTF-8 becomes U+FFFD, and spoils nothing else.
package enum TextFile {
    /// Gives each line's bytes only when it is asked for, so a long script takes no more memory than its bytes.
    package struct Lines: Sequence, IteratorProtocol {
        /// Nil after the last line.
        private var rest: ArraySlice<UInt8>?

        package init(of bytes: [UInt8]) {
            let text = TextFile.utf8(of: bytes)
            rest = text.dropFirst(text.starts(with: "\u{FEFF}".utf8) ? 3 : 0)
        }

        package mutating func next() -> ArraySlice<UInt8>? {
            guard let text = rest else { return nil }
            let end = text.firstIndex { $0 == 0x0A || $0 == 0x0D }
            rest = end.map { text[$0...].dropFirst(text[$0...].starts(with: [0x0D, 0x0A]) ? 2 : 1) }
            return text[..<(end ?? text.endIndex)]
        }
    }

    /// Where a file is not UTF-8.
    package struct EncodingProblem {
        /// The number of the first bad line, from 1.
        private let line: Int
        /// Which UTF-16 the file may be, if the line has a NUL. Nil if it only has a byte that is no UTF-8.
        private let wideEncoding: String?
        /// Whether other lines have letters in UTF-8, which converting the whole file would garble.
        private let isMixed: Bool
        /// Whether the bad line itself has letters in UTF-8, so that no conversion is right for it.
        private let isLineMixed: Bool

        /// Nil if the whole file is valid.
        package init?(in bytes: [UInt8]) {
            var firstBad: (number: Int, hasNUL: Bool, hasSoundLetters: Bool)?
            var hasSoundLetters = false
            for (index, line) in Lines(of: bytes).enumerated() where line.contains(where: { $0 == 0 || $0 >= 0x80 }) {
                let hasLetters = String(utf8: line).unicodeScalars.contains { !$0.isASCII && $0 != "\u{FFFD}" }
                hasSoundLetters = hasSoundLetters || hasLetters
                guard line.contains(0) || String(validating: line, as: UTF8.self) == nil else { continue }
                firstBad = firstBad ?? (index + 1, line.contains(0), hasLetters)
            }
            guard let firstBad else { return nil }
            isLineMixed = firstBad.hasSoundLetters && !firstBad.hasNUL
            line = firstBad.number
            wideEncoding = !firstBad.hasNUL ? nil : bytes.first == 0 ? "UTF-16BE" : "UTF-16LE"
            isMixed = hasSoundLetters && !firstBad.hasNUL
        }

        /// A message that names the line, and ends in a shell command that converts the file, if that is possible. The
        /// command keeps the file's links and its mode.
        package func description(in path: String) -> String {
            guard !isLineMixed else {
                return "\(path):\(line): this line is partly UTF-8 and partly not; type it again, and save it as UTF-8"
            }
            let file = Self.quotedForShell(path)
            let encoding = wideEncoding ?? "WINDOWS-1252"
            let iconv = "iconv -f \(encoding) -t UTF-8"
            let conversion =
                isMixed
                ? "{ head -n \(line - 1) <\(file) && sed -n \(line)p <\(file) | \(iconv) && tail -n +\(line + 1) <\(file); }"
                : "\(iconv) <\(file)"
            return "\(path):\(line): this line is not UTF-8; if it is \(encoding), convert it with: "
                + "draft=$(mktemp) && \(conversion) >\"$draft\" && cat \"$draft\" >\(file) && rm \"$draft\""
        }

        private static func quotedForShell(_ word: String) -> String {
            "'" + word.pieces(separatedBy: "'").joined(separator: "'\\''") + "'"
        }
    }

    package static func lines(of bytes: [UInt8]) -> [String] { Lines(of: bytes).map { String(utf8: $0) } }

    private static func utf8(of bytes: [UInt8]) -> [UInt8] {
        let isLittleEndian = bytes.starts(with: [0xFF, 0xFE])
        guard isLittleEndian || bytes.starts(with: [0xFE, 0xFF]) else { return bytes }
        let units: [UInt16] = stride(from: 0, to: bytes.count - 1, by: 2).map {
            UInt16(bytes[$0]) | UInt16(bytes[$0 + 1]) << 8
        }
        return Array(String(decoding: isLittleEndian ? units : units.map { $0.byteSwapped }, as: UTF16.self).utf8)
    }
}
