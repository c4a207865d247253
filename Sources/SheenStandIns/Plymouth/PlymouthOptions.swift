import SheenBase

/// A run of options, in the syntax of Plymouth's programs.
struct PlymouthOptions {
    /// A switch that is on has an empty value.
    private var values: [(name: String, value: String?)] = []

    init(taking words: inout ArraySlice<String>, named names: [String]) { take(&words, named: names) }

    /// Takes words for as long as they are options with these names. A name ends in `=` if its option takes a value.
    mutating func take(_ words: inout ArraySlice<String>, named names: [String]) {
        while let parts = words.first?.after("--")?.pieces(separatedBy: "=") {
            let name: String = parts[0].asciiLowercased
            guard names.contains(name) || names.contains(name + "=") else { return }
            words.removeFirst()
            let attached: String? = parts.count > 1 ? parts.dropFirst().joined(separator: "=") : nil
            if names.contains(name) {
                let answer: String? = attached ?? (words.first.flatMap(Self.isYes) == nil ? nil : words.removeFirst())
                values.append((name, answer.flatMap(Self.isYes) == false ? nil : ""))
            } else if let value = attached ?? words.popFirst() {
                values.append((name, value))
            }
        }
    }

    /// The last value that an option was given.
    subscript(name: String) -> String? { values.last { $0.name == name }?.value }

    func has(_ name: String) -> Bool { self[name] != nil }

    /// An option's value as an integer in C's syntax: it may have leading blanks, and is octal after `0` and
    /// hexadecimal after `0x`.
    func integer(_ name: String) -> Int32? {
        guard let value = self[name] else { return nil }
        let text = String(utf8: value.utf8.drop { $0.isBlank }).asciiLowercased
        let digits: String = text.after("-") ?? text.after("+") ?? text
        let magnitude: Int32? =
            digits.after("0x").map { Int32($0, radix: 16) } ?? Int32(digits, radix: digits.hasPrefix("0") ? 8 : 10)
        guard let magnitude, magnitude >= 0 else { return nil }
        return text.hasPrefix("-") ? -magnitude : magnitude
    }

    private static func isYes(_ word: String) -> Bool? {
        word.asciiLowercased.hasPrefix("y") ? true : word.asciiLowercased.hasPrefix("n") ? false : nil
    }
}
