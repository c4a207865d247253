// What Embedded Swift's String lacks, done on UTF-8. Much of it has hundreds of callers, and so is never inlined.

extension String {
    /// Invalid sequences become U+FFFD.
    package init(utf8 bytes: some Collection<UInt8>) {
        self = bytes.withContiguousStorageIfAvailable { String(unsafeUTF8: $0) } ?? ByteBuffer(bytes).string
    }

    /// The text in a C structure's array of characters.
    package init(cArray: some BitwiseCopyable) {
        self = withUnsafeBytes(of: cArray) { String(utf8: $0.prefix { $0 != 0 }) }
    }

    /// Safe to show or log: a terminal's escape sequences are dropped whole, a tab becomes a space, and every other
    /// control character but the line feed is dropped.
    package var printable: String {
        guard mayHaveControls, unicodeScalars.contains(where: { $0.isControl && $0 != "\n" }) else { return self }
        var result = ""
        var escapes = EscapeFilter()
        for scalar in unicodeScalars where escapes.passes(scalar) {
            if scalar == "\t" { result += " " }
            if scalar == "\n" || !scalar.isControl { result.unicodeScalars.append(scalar) }
        }
        return result
    }

    /// A quick test, for any control character but the line feed.
    private var mayHaveControls: Bool {
        var isSuspect = false
        forEachRun { _, next in
            if let next, next != 0x0A, next != UInt8(ascii: "\""), next != UInt8(ascii: "\\") { isSuspect = true }
        }
        return isSuspect
    }

    /// As ``printable``, with spaces for line feeds.
    package var printableLine: String {
        let line = ByteBuffer()
        line.append(printable) { line.append($0 == 0x0A ? 0x20 : $0) }
        return line.string
    }

    /// Lower case for keywords, which are ASCII; it needs no Unicode tables.
    package var asciiLowercased: String { String(utf8: utf8.map { (0x41...0x5A).contains($0) ? $0 | 0x20 : $0 }) }

    /// Without blanks and line ends at either end.
    package var trimmed: String { String(utf8: Array(utf8)[...].trimmed) }

    /// In quotes and cut short, for naming someone's input in a message.
    package var excerpt: String { "\"" + printableLine.cut(toBytes: 80) + "\"" }

    /// The text, or if it has more than `limit` bytes, as many whole characters as fit and then `ending`.
    package func cut(toBytes limit: Int, ending: String = "…") -> String {
        guard utf8.count > limit else { return self }
        var head: [UInt8] = Array(utf8.prefix(limit + 1))
        while let last = head.popLast(), last & 0xC0 == 0x80 {}
        return String(utf8: head) + ending
    }

    package func pieces(separatedBy separator: Unicode.Scalar) -> [String] {
        var text = self
        return text.withUTF8 { bytes in
            var pieces: [String] = []
            var start = 0
            while start <= bytes.count {
                let end = bytes.index(of: UInt8(ascii: separator), from: start)
                pieces.append(String(unsafeUTF8: UnsafeBufferPointer(rebasing: bytes[start..<end])))
                start = end + 1
            }
            return pieces
        }
    }

    /// What stands before the first line feed, and what follows it.
    package var firstLineAndRest: (line: String, rest: String) {
        var text = self
        return text.withUTF8 { bytes in
            let end = bytes.index(of: 0x0A, from: 0)
            return (String(utf8: bytes[..<end]), String(utf8: bytes.dropFirst(end + 1)))
        }
    }

    /// What follows `prefix`, or nil if the string does not start with it.
    package func after(_ prefix: String) -> String? {
        utf8.starts(with: prefix.utf8) ? String(utf8: utf8.dropFirst(prefix.utf8.count)) : nil
    }

    /// What stands before the first `marker`, and the rest.
    package func split(before marker: String) -> (head: String, tail: String)? {
        let bytes: [UInt8] = Array(utf8)
        guard let start = bytes.indices.first(where: { bytes[$0...].starts(with: marker.utf8) }) else { return nil }
        return (String(utf8: bytes[..<start]), String(utf8: bytes[start...]))
    }

    package func includes(_ text: String) -> Bool { split(before: text) != nil }

    /// The text with spaces added at its end, to fill `width` terminal cells.
    package func padded(to width: Int) -> String {
        self + String(repeating: " ", count: Swift.max(0, width - columns))
    }
}

extension Unicode.Scalar {
    package var isControl: Bool { value < 0x20 || (0x7F...0x9F).contains(value) }
}

extension UInt8 {
    package var isBlank: Bool { self == 0x20 || (0x09...0x0D).contains(self) }
    package var isDigit: Bool { (0x30...0x39).contains(self) }
    package var isHexDigit: Bool { isDigit || (0x61...0x66).contains(self | 0x20) }
    package var isLetter: Bool { (0x61...0x7A).contains(self | 0x20) }
}

extension ArraySlice<UInt8> {
    package var trimmed: ArraySlice<UInt8> {
        var rest: ArraySlice<UInt8> = drop { $0.isBlank }
        while rest.last?.isBlank == true { rest.removeLast() }
        return rest
    }
}

extension [String] {
    /// "a, b or c".
    package var alternatives: String {
        guard let last, count > 1 else { return joined() }
        return dropLast().joined(separator: ", ") + " or " + last
    }
}
