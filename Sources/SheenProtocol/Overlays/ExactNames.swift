import SheenBase

/// The bytes that a script gave for its buttons or items, where the text that shows is not the same.
///
/// The protocol carries only printable UTF-8, and a file's or a network's name need not be that. So such a name goes to
/// the daemon in hexadecimal, and comes back with the answer.
package struct ExactNames: Equatable, Sendable {
    /// Each choice's bytes in hexadecimal, or nil where they equal its shown text. Empty if that is so for every
    /// choice.
    private var digits: [String?] = []

    package init() {}

    /// - Parameter titles: What each name shows as.
    package init(_ names: [[UInt8]], shownAs titles: [String]) {
        digits = zip(names, titles).map { name, title in name.elementsEqual(title.utf8) ? nil : name.hexadecimal }
        if digits.allSatisfy({ $0 == nil }) { digits = [] }
    }

    package var byteCount: Int { digits.reduce(0) { $0 + ($1?.utf8.count ?? 0) } }

    /// The exact name of a choice, numbered from 1, in hexadecimal. Nil if it equals the shown text.
    package subscript(index: Int) -> String? { digits.dropFirst(index - 1).first ?? nil }
}

extension ExactNames {
    static var syntax: Syntax.Part { .repeatedOption("bytes", value: "N:HEX") }

    init(_ arguments: Arguments, count: Int) throws(Refusal) {
        for value in arguments.all("bytes") {
            let parts = value.pieces(separatedBy: ":")
            let index = try Arguments.integer(parts[0], for: "the N of --bytes", in: 1...max(1, count))
            guard parts.count == 2, [UInt8](hexadecimal: parts[1]) != nil else {
                throw Refusal(.badArgument, "--bytes must be a number, a colon and hexadecimal, not \(value.excerpt)")
            }
            if digits.isEmpty { digits = [String?](repeating: nil, count: max(1, count)) }
            digits[index - 1] = parts[1]
        }
    }

    var fields: [Field] { digits.indices.map { index in .option("bytes", digits[index].map { "\(index + 1):\($0)" }) } }
}
