import SheenBase

// Scanning of CSS text that respects nested quotes and brackets.
extension ArraySlice<UInt8> {
    /// The first of those characters that is in no quotes, and in no brackets that open in this text.
    func firstIndex(outsideBracketsOfAny marks: String) -> Int? {
        let marks = Array(marks.utf8)
        var depth = 0
        var quote: UInt8?
        var isEscaped = false
        for index in indices {
            let byte = self[index]
            defer { isEscaped = !isEscaped && byte == UInt8(ascii: "\\") }
            guard !isEscaped else { continue }
            guard quote == nil else {
                if byte == quote { quote = nil }
                continue
            }
            if depth == 0 && marks.contains(byte) { return index }
            switch Unicode.Scalar(byte) {
            case "\"", "'": quote = byte
            case "(", "[", "{": depth += 1
            case ")", "]", "}": depth = Swift.max(0, depth - 1)
            default: break
            }
        }
        return nil
    }

    /// What stands before that character and after it, both trimmed. With no such character, the tail is nil.
    func cut(outsideBracketsAt mark: String) -> (head: ArraySlice<UInt8>, tail: ArraySlice<UInt8>?) {
        guard let index = firstIndex(outsideBracketsOfAny: mark) else { return (trimmed, nil) }
        return (self[..<index].trimmed, self[(index + 1)...].trimmed)
    }

    func pieces(outsideBracketsBetween mark: String) -> [ArraySlice<UInt8>] {
        var pieces: [ArraySlice<UInt8>] = []
        var rest: ArraySlice<UInt8>? = self
        while let (head, tail) = rest?.cut(outsideBracketsAt: mark) {
            pieces.append(head)
            rest = tail
        }
        return pieces
    }

    /// Whether it ends in a function's name, in small or capital letters.
    func ends(inName name: String) -> Bool {
        suffix(name.utf8.count).elementsEqual(name.utf8) { $0 | 0x20 == $1 }
    }

    /// The first of the named functions that the text calls.
    func firstCall(among names: [String]) -> String? {
        var rest = self
        while let opening = rest.firstIndex(ofText: "(") {
            if let name = names.first(where: rest[..<opening].ends) { return name }
            rest = rest[(opening + 1)...]
        }
        return nil
    }

    /// A function in this value that browsers have and librsvg lacks.
    var unknownFunction: String? {
        guard has("(") else { return nil }
        if has("(from ") { return "relative colours" }
        let names = ["oklch", "oklab", "lch", "lab", "hwb", "color", "color-mix", "calc", "min", "max", "clamp"]
        return firstCall(among: names).map { $0 + "()" }
    }

    /// Whether a name that has a capital letter stands before a colon.
    var hasCapitalsBeforeColon: Bool {
        var rest = self
        while let colon = rest.firstIndex(ofText: ":") {
            let name = rest[..<colon].reversed().drop { $0.isBlank }.prefix { $0.isLetter || $0 == UInt8(ascii: "-") }
            if name.contains(where: { $0.isLetter && $0 < UInt8(ascii: "a") }) { return true }
            rest = rest[(colon + 1)...]
        }
        return false
    }

    var withoutComments: ArraySlice<UInt8> {
        var kept: [UInt8] = []
        var rest = self
        while let start = rest.firstIndex(ofText: "/*") {
            kept += rest[..<start]
            rest = rest[(rest[(start + 2)...].firstIndex(ofText: "*/").map { $0 + 2 } ?? rest.endIndex)...]
        }
        return (kept + rest)[...]
    }
}
