import SheenBase

/// Translates another program's output into commands, or into events that lead to commands. How the bytes are split
/// into reads makes no difference.
package protocol CommandDecoder {
    associatedtype Output: Equatable

    mutating func decode(_ bytes: [UInt8]) -> [Output]
    /// Returns whatever is still pending at the end of the stream.
    mutating func finish() -> [Output]
}

extension String {
    /// The number that it starts with, and what follows that.
    var leadingNumber: (value: Double, rest: String)? {
        let digits: [UInt8] = Array(utf8.prefix { $0.isDigit || $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: ",") })
        guard digits.first?.isDigit == true, let value = Double(decimal: String(utf8: digits)) else { return nil }
        return (value, String(utf8: utf8.dropFirst(digits.count)))
    }

    /// The words of the text, split at spaces.
    var fields: [String] { pieces(separatedBy: " ").filter { !$0.isEmpty } }

    /// The last number from 0 to 100 that has a percent sign after it.
    var lastPercentage: Double? {
        let parts: [String] = pieces(separatedBy: "%")
        for (before, after) in zip(parts, parts.dropFirst()).reversed() {
            // `v2%20final` is part of an address.
            if after.utf8.prefix(2).count(where: { $0.isHexDigit }) == 2 { continue }
            let digits: [Unicode.Scalar] = before.unicodeScalars.reversed()
                .drop { $0 == " " || $0 == "\u{A0}" || $0 == "\u{202F}" }
                .prefix { ("0"..."9").contains($0) || $0 == "." || $0 == "," }
            // In `Copying...40%`, the dots are not the number's.
            let number: [UInt8] = digits.reversed().map { UInt8(ascii: $0) }
            if let value = Double(decimal: String(utf8: number.drop { !$0.isDigit })), value <= 100 { return value }
        }
        return nil
    }
}

extension Command {
    /// A progress command, clamped to 0 to 100, for a sender whose numbers may be out of range.
    static func percent(_ value: Double) -> Command { .progress(value.clamped(to: 0...100)) }

    /// The command with credentials removed from its text, since a tool's output was not written for a public screen.
    var withoutCredentials: Command {
        switch self {
        case .log(let text): .log(text.withoutCredentials)
        case .message(let text): .message(text.withoutCredentials)
        case .fail(let text): .fail(text.withoutCredentials)
        default: self
        }
    }
}
