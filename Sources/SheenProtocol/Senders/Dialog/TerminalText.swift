import SheenBase

extension String {
    /// The text as a terminal would lay it out, without the blank lines around it or the indent that all its lines
    /// share.
    package var asLaidOut: String {
        let all: [String] = expandingTabs.printable.pieces(separatedBy: "\n").map { $0.withoutTrailingBlanks }
        var lines: ArraySlice<String> = all.drop { $0.isEmpty }
        while lines.last?.isEmpty == true { lines.removeLast() }
        let indents: [Int] = lines.compactMap { Array($0.utf8).firstIndex { $0 != 0x20 } }
        let indent: Int = indents.min() ?? 0
        return lines.map { String(utf8: $0.utf8.dropFirst(indent)) }.joined(separator: "\n")
    }

    var withoutTrailingBlanks: String { String(utf8: utf8.dropLast(utf8.reversed().prefix { $0 == 0x20 }.count)) }

    /// The text without the line breaks that wrapped it for a terminal. Lists and short lines keep theirs.
    package var unwrapped: String {
        let shortestWrappedLine = 40
        let lines = pieces(separatedBy: "\n")
        let width = lines.map { $0.unicodeScalars.count }.max() ?? 0
        var result = lines[0]
        for (previous, line) in zip(lines, lines.dropFirst()) {
            let length = previous.unicodeScalars.count
            let firstWord = line.unicodeScalars.prefix { $0 != " " }.count
            let wasFull = length >= shortestWrappedLine && length + 1 + firstWord > width
            let goesOn = line.utf8.first.map { $0.isLetter || $0 >= 0x80 || $0 == UInt8(ascii: "(") } == true
            result += (wasFull && goesOn ? " " : "\n") + line
        }
        return result
    }

    /// Splits the text into pages of at most `limit` bytes, at line ends where possible. There is at least one page.
    package func pages(ofBytes limit: Int) -> [String] {
        var rest = Array(utf8)[...]
        var pages: [String] = []
        while rest.count > limit {
            let window = rest.prefix(limit + 1).dropFirst()
            let end = window.lastIndex(of: 0x0A) ?? window.lastIndex { $0 & 0xC0 != 0x80 } ?? window.endIndex
            pages.append(String(utf8: rest[..<end]))
            rest = rest[end...]
        }
        return pages + [String(utf8: rest)]
    }
}
