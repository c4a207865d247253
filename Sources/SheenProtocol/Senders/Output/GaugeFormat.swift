import SheenBase

/// The input of `dialog --gauge`: a number, or between two `XXX` lines a number and then text.
struct GaugeFormat {
    private enum Block {
        case outside
        case opened
        case text([String])
    }

    private var block: Block = .outside

    mutating func read(_ text: String) -> [Command]? {
        let isMarker: Bool = text.hasPrefix("XXX")
        // Whatever follows the number and a space is passed over.
        let number: [Command]? = text.fields.first.flatMap { Double(decimal: $0) }.flatMap {
            $0 < 0 ? nil : [.percent($0)]
        }
        switch (block, isMarker) {
        case (.outside, true): block = .opened
        case (.outside, false): return number
        case (.opened, true): block = .outside
        case (.opened, false):
            block = .text(number == nil ? [text] : [])
            return number ?? []
        case (.text(let lines), true):
            block = .outside
            return [.message(Self.withoutEscapes(lines.joined(separator: "\n")))]
        case (.text(let lines), false): block = .text(lines.prefix(7) + [text])
        }
        return []
    }

    /// `\n` breaks the line, and `\Z` with one more character sets a colour.
    private static func withoutEscapes(_ text: String) -> String {
        let parts: [String] = text.pieces(separatedBy: "\\")
        let rest: [String] = parts.dropFirst().map { part in
            if let line = part.after("n") { return "\n" + line }
            return part.hasPrefix("Z") ? String(utf8: part.utf8.dropFirst(2)) : "\\" + part
        }
        return (parts[0] + rest.joined()).trimmed
    }
}
