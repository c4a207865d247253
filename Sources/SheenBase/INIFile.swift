/// The settings in an INI file, in order. A section may come more than once, and names ignore letter case.
package struct INIFile {
    package struct Entry: Equatable, Sendable {
        package let line: Int
        /// Empty before the first heading.
        package let section: String
        /// With hyphens for underscores and spaces.
        package var key: String
        package let value: String
    }

    /// The most bytes in a file.
    package static var sizeLimit: Int { 1_048_576 }

    package private(set) var entries: [Entry] = []
    /// The names of all sections, including empty ones.
    package private(set) var headings: [String] = []
    /// The lines that are neither a heading, a setting nor a comment.
    package private(set) var strayLines: [(line: Int, text: String)] = []

    private var encoding: TextFile.EncodingProblem?

    package init(bytes: [UInt8]) {
        encoding = TextFile.EncodingProblem(in: bytes)
        var section = ""
        for (index, raw) in TextFile.lines(of: bytes).enumerated() {
            let line: ArraySlice<UInt8> = Self.withPlainSpaces(raw)
            guard let first = line.first, first != UInt8(ascii: "#"), first != UInt8(ascii: ";") else { continue }
            if first == UInt8(ascii: "["), let end = line.firstIndex(of: UInt8(ascii: "]")) {
                section = Self.name(line[..<end].dropFirst())
                headings.append(section)
            } else if let equals = line.firstIndex(of: UInt8(ascii: "=")) {
                entries.append(
                    Entry(
                        line: index + 1, section: section, key: Self.name(line[..<equals]),
                        value: Self.value(line[equals...].dropFirst().trimmed)))
            } else {
                strayLines.append((index + 1, String(utf8: line)))
            }
        }
    }

    package init(entries: [Entry]) {
        self.entries = entries
        headings = entries.map { $0.section }
    }

    /// A message that says where the file is not UTF-8. Nil if all of it is.
    package func encodingProblem(in path: String) -> String? { encoding?.description(in: path) }

    /// A message for each problem and each stray line, with its path and line number, in the file's order.
    package func report(_ problems: [(line: Int, text: String)], in path: String) -> [String] {
        let stray = strayLines.map { (line: $0.line, text: "\($0.text.excerpt) is not of the form key = value") }
        let found = (stray + problems).ordered { $0.line < $1.line }.map { "\(path):\($0.line): \($0.text)" }
        // In the wrong encoding any line can be a mistake, so that cause comes first.
        return found.isEmpty ? [] : (encodingProblem(in: path).map { [$0] } ?? []) + found
    }

    package static func name(_ bytes: ArraySlice<UInt8>) -> String {
        String(utf8: bytes.trimmed.map { $0 == UInt8(ascii: "_") || $0 == 0x20 ? UInt8(ascii: "-") : $0 })
            .asciiLowercased
    }

    /// Replaces no-break spaces, which text pasted from a web page has, with plain ones. From the first double quote on
    /// they are taken to be intended, and stay.
    private static func withPlainSpaces(_ line: String) -> ArraySlice<UInt8> {
        let bytes: [UInt8] = Array(line.utf8)
        let quote: Int = bytes.firstIndex(of: UInt8(ascii: "\"")) ?? bytes.count
        let head = String(utf8: bytes[..<quote]).unicodeScalars.map { $0 == "\u{A0}" ? " " : String($0) }
            .joined()
        return (Array(head.utf8) + bytes[quote...])[...].trimmed
    }

    /// A value without its quotes or a trailing comment. A `#` starts a comment only between blanks, as colours start
    /// with `#` too.
    private static func value(_ bytes: ArraySlice<UInt8>) -> String {
        if let quote = bytes.first, quote == UInt8(ascii: "\"") || quote == UInt8(ascii: "'"),
            let end = bytes.dropFirst().firstIndex(of: quote)
        {
            let rest: UInt8? = bytes[end...].dropFirst().trimmed.first
            if rest == nil || rest == UInt8(ascii: "#") || rest == UInt8(ascii: ";") {
                return String(utf8: bytes[..<end].dropFirst())
            }
        }
        let comment: Int? = bytes.indices.dropFirst().first { index in
            let isAlone: Bool = index + 1 == bytes.endIndex || bytes[index + 1].isBlank
            return bytes[index - 1].isBlank
                && (bytes[index] == UInt8(ascii: ";") || (bytes[index] == UInt8(ascii: "#") && isAlone))
        }
        return String(utf8: bytes[..<(comment ?? bytes.endIndex)].trimmed)
    }
}

extension Bool {
    package init?(word: String) {
        switch word.asciiLowercased {
        case "yes", "y", "true", "on", "1": self = true
        case "no", "n", "false", "off", "0": self = false
        default: return nil
        }
    }
}
