import SheenBase

/// One word of a command.
package struct Word: Equatable {
    package var text: String
    /// A quoted word is never an option.
    package var isQuoted: Bool

    package init(_ text: String, isQuoted: Bool = false) {
        self.text = text
        self.isQuoted = isQuoted
    }

    /// Splits at blanks, except within quotes.
    package static func split<Bytes: Collection<UInt8>>(_ line: Bytes) throws(Refusal) -> [Word] {
        var words: [Word] = []
        var rest: Bytes.SubSequence = line.drop { $0.isBlank }
        while let first = rest.first {
            let bytes = WipedBytes()
            if first == quote {
                guard let end = unquote(rest, into: { bytes.append($0) }) else {
                    throw Refusal(.badArgument, "a quote is not closed")
                }
                guard rest[end...].first?.isBlank != false else {
                    throw Refusal(.badArgument, "a closing quote must be followed by a blank")
                }
                rest = rest[end...]
            } else {
                bytes.append(contentsOf: rest.prefix { !$0.isBlank })
                rest = rest.dropFirst(bytes.count)
            }
            words.append(Word(bytes.string, isQuoted: first == quote))
            rest = rest.drop { $0.isBlank }
        }
        return words
    }

    /// Gives the rest of a line as text: trimmed, and unquoted if it is one quoted word.
    package static func text<Bytes: BidirectionalCollection<UInt8>>(_ line: Bytes, into put: (UInt8) -> Void) {
        var rest: Bytes.SubSequence = line.drop { $0.isBlank }
        while rest.last?.isBlank == true { rest = rest.dropLast() }
        if rest.first == quote && unquote(rest, into: { _ in }) == rest.endIndex {
            _ = unquote(rest, into: put)
        } else {
            for byte in rest { put(byte) }
        }
    }

    /// Text as one word that can be neither an option nor a second command.
    package static func quoted(_ text: String) -> String {
        // Few texts have control characters, and looking for them first would go through a long one twice.
        let escaped = escape(text)
        return (escaped.mayHaveControls ? escape(text.printable) : escaped).word.string
    }

    private static var quote: UInt8 { UInt8(ascii: "\"") }
    private static var backslash: UInt8 { UInt8(ascii: "\\") }

    private static func escape(_ text: String) -> (word: WipedBytes, mayHaveControls: Bool) {
        let word = WipedBytes([quote])
        var mayHaveControls = false
        word.append(text) { byte in
            if byte == quote || byte == backslash || byte == 0x0A {
                word.append(backslash)
            } else {
                mayHaveControls = true
            }
            word.append(byte == 0x0A ? UInt8(ascii: "n") : byte)
        }
        word.append(quote)
        return (word, mayHaveControls)
    }

    /// Reads the quoted word that the bytes start with, and returns its end, or nil if the quote is not closed. A
    /// backslash escapes only a quote, a backslash or `n`, and is otherwise literal.
    private static func unquote<Bytes: Collection<UInt8>>(_ bytes: Bytes, into put: (UInt8) -> Void) -> Bytes.Index? {
        var rest: Bytes.SubSequence = bytes.dropFirst()
        while let byte = rest.popFirst() {
            if byte == quote { return rest.startIndex }
            if byte == backslash, let next = rest.first, next == quote || next == backslash || next == UInt8(ascii: "n")
            {
                put(rest.removeFirst() == UInt8(ascii: "n") ? 0x0A : next)
            } else {
                put(byte)
            }
        }
        return nil
    }
}
