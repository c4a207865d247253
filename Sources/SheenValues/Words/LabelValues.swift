import SheenBase

/// The texts that fill each `{NAME}` in a theme's labels.
package struct LabelValues: Equatable {
    package static var longestName: Int { 64 }

    package private(set) var all: [(name: String, text: String)] = []

    package init() {}

    /// A name in lower case, as names ignore letter case. Nil if the text is not a valid name.
    package static func name(_ typed: String) -> String? {
        let isName = typed.utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_.".utf8.contains($0) }
        return isName && (1...longestName).contains(typed.utf8.count) ? typed.asciiLowercased : nil
    }

    /// Empty for a name that is not set.
    package subscript(name: String) -> String {
        get { all.first { $0.name == name }?.text ?? "" }
        set {
            all.removeAll { $0.name == name }
            if !newValue.isEmpty { all.append((name, newValue)) }
        }
    }

    package var json: JSON { .object(keys: all.map { $0.name }, values: all.map { .string($0.text) }) }

    /// Replaces each `{NAME}` with its value. Braces around an invalid name stay, and so do braces within a value.
    package static func fill(_ template: String, with value: (_ name: String) -> String) -> String {
        fill(template) { name, _ in value(name) }
    }

    /// Fills in a URL. A value in the path or the query is percent-encoded, and one that supplies the URL's start is
    /// not.
    package static func fillAddress(_ template: String, with value: (_ name: String) -> String) -> String {
        fill(template) { name, before in
            let isPastHost = before.split(before: "://")?.tail.utf8.dropFirst(3).contains(UInt8(ascii: "/")) == true
            let isInQuery = before.includes(":") && before.includes("?") && !before.includes(" ")
            return isPastHost || isInQuery ? value(name).percentEncoded : value(name)
        }
    }

    private static func fill(_ template: String, with value: (_ name: String, _ before: String) -> String) -> String {
        let pieces = template.pieces(separatedBy: "{")
        var result = pieces[0]
        for piece in pieces.dropFirst() {
            if let (typed, rest) = piece.split(before: "}"), let name = name(typed.trimmed) {
                result += value(name, result) + String(utf8: rest.utf8.dropFirst())
            } else {
                result += "{" + piece
            }
        }
        return result
    }

    package static func == (a: LabelValues, b: LabelValues) -> Bool {
        a.all.count == b.all.count && a.all.allSatisfy { b[$0.name] == $0.text }
    }
}
