import SheenBase

/// A script's names, numbers, signs and texts, without its comments. A text keeps its opening quote.
func scriptTokens(of bytes: [UInt8]) -> [String] {
    var rest = Array(TextFile.lines(of: bytes).joined(separator: "\n").utf8)[...]
    var tokens: [String] = []
    func take(while belongs: (UInt8) -> Bool) -> String {
        let run = rest.prefix(while: belongs)
        rest.removeFirst(run.count)
        return String(utf8: run)
    }
    while let first = rest.first {
        let pair = String(utf8: rest.prefix(2))
        if first.isBlank {
            rest.removeFirst()
        } else if first == UInt8(ascii: "#") || pair == "//" {
            _ = take { $0 != 0x0A }
        } else if pair == "/*" {
            rest.removeFirst(2)
            while !rest.isEmpty && !rest.starts(with: "*/".utf8) { rest.removeFirst() }
            rest = rest.dropFirst(2)
        } else if first == UInt8(ascii: "\"") {
            rest.removeFirst()
            var isEscaped = false
            let text = take { byte in
                defer { isEscaped = !isEscaped && byte == UInt8(ascii: "\\") }
                return isEscaped || (byte != first && byte != 0x0A)
            }
            tokens.append("\"" + text)
            rest = rest.dropFirst()
        } else if first.isDigit {
            tokens.append(take { $0.isDigit || $0 == UInt8(ascii: ".") })
        } else if first.isLetter || first == UInt8(ascii: "_") {
            tokens.append(take { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "_") })
        } else {
            let isPair = ["==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%="].contains(pair)
            tokens.append(isPair ? pair : String(utf8: rest.prefix(1)))
            rest.removeFirst(isPair ? 2 : 1)
        }
    }
    return tokens
}
