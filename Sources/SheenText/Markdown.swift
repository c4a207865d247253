import SheenBase

extension [TextSpan] {
    /// The spans of a text in a small part of Markdown.
    ///
    /// It knows `**bold**`, `*italic*`, `[text](target)`, a backslash before punctuation, and `- ` or `* ` at the start
    /// of a line, which becomes a bullet. Line feeds are kept, and no mark reaches across one. A mark that has no
    /// partner stays as text, so `2 * 3 * 4`, `snake_case` and `a[0]` show as they are written.
    public init(markdown: String) {
        self.init()
        var look = TextSpan("")
        var text: [UInt8] = []
        func endSpan() {
            guard !text.isEmpty else { return }
            look.text = String(utf8: text)
            append(look)
            text.removeAll(keepingCapacity: true)
        }
        for line in markdown.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false).enumerated() {
            if line.offset > 0 { text.append(UInt8(ascii: "\n")) }
            for token in MarkdownLine([UInt8](line.element)).tokens {
                switch token {
                case .text(let bytes): text += bytes
                case .bold(let isOn):
                    endSpan()
                    look.weight = isOn ? .bold : nil
                case .italic(let isOn):
                    endSpan()
                    look.isItalic = isOn
                case .link(let target):
                    endSpan()
                    look.link = target
                }
            }
        }
        endSpan()
    }
}

/// Reads one line of Markdown in one pass. An opening mark is taken for text, and is replaced if its partner turns up.
private struct MarkdownLine {
    enum Token {
        case text(ArraySlice<UInt8>)
        case bold(Bool)
        case italic(Bool)
        /// Nil at the end of a link.
        case link(String?)
    }

    private(set) var tokens: [Token] = []

    private let bytes: [UInt8]
    private var place: Int = 0
    /// The indices of the tokens that wait for a partner.
    private var openBold: Int?
    private var openItalic: Int?
    private var openBrackets: [Int] = []
    /// Where the last search for the end of a target gave up. No search starts before it, which keeps the time linear.
    private var searched: Int = 0

    init(_ bytes: [UInt8]) {
        self.bytes = bytes
        if bytes.starts(with: "- ".utf8) || bytes.starts(with: "* ".utf8) {
            tokens.append(.text(ArraySlice("•".utf8)))
            place = 1
        }
        while place < bytes.count {
            switch Unicode.Scalar(bytes[place]) {
            case "\\":
                if isEscape(at: place) { place += 1 }
                takeText(1)
            case "*": takeStars(bytes[place...].prefix { $0 == UInt8(ascii: "*") }.count)
            case "[":
                openBrackets.append(tokens.count)
                takeText(1)
            case "]": takeClosingBracket()
            default: takeText(bytes[place...].prefix { !"\\*[]".utf8.contains($0) }.count)
            }
        }
    }

    private mutating func takeText(_ count: Int) {
        tokens.append(.text(bytes[place..<place + count]))
        place += count
    }

    /// Stars open before a word and close after one. More than three are text, as in a masked card number.
    private mutating func takeStars(_ count: Int) {
        guard count <= 3 else { return takeText(count) }
        let canOpen = place + count < bytes.count && !bytes[place + count].isBlank
        let canClose = place > 0 && !bytes[place - 1].isBlank
        func take(_ count: Int, after opener: Int?, as mark: (Bool) -> Token) -> Int? {
            guard canClose, let opener else {
                takeText(count)
                return canOpen ? tokens.count - 1 : opener
            }
            tokens[opener] = mark(true)
            tokens.append(mark(false))
            place += count
            return nil
        }
        if count != 1 { openBold = take(2, after: openBold, as: Token.bold) }
        if count != 2 { openItalic = take(1, after: openItalic, as: Token.italic) }
    }

    private mutating func takeClosingBracket() {
        guard let opener = openBrackets.popLast(), opener < tokens.count - 1, let (target, end) = target(at: place + 1)
        else { return takeText(1) }
        tokens[opener] = .link(target)
        tokens.append(.link(nil))
        place = end
        // A link cannot be within another.
        openBrackets = []
    }

    /// A target in parentheses, and the index after them. It has no blanks, and any parentheses of its own are paired.
    private mutating func target(at start: Int) -> (target: String, end: Int)? {
        guard start >= searched, bytes[start...].first == UInt8(ascii: "(") else { return nil }
        var target: [UInt8] = []
        var depth = 1
        searched = start + 1
        while searched < bytes.count, !bytes[searched].isBlank {
            if isEscape(at: searched) {
                searched += 1
            } else if bytes[searched] == UInt8(ascii: "(") {
                depth += 1
            } else if bytes[searched] == UInt8(ascii: ")") {
                depth -= 1
            }
            if depth == 0 { return target.isEmpty ? nil : (String(utf8: target), searched + 1) }
            target.append(bytes[searched])
            searched += 1
        }
        return nil
    }

    /// Whether a backslash stands there, before ASCII punctuation.
    private func isEscape(at index: Int) -> Bool {
        guard bytes[index] == UInt8(ascii: "\\"), index + 1 < bytes.count else { return false }
        return switch Unicode.Scalar(bytes[index + 1]) {
        case "!"..."/", ":"..."@", "["..."`", "{"..."~": true
        default: false
        }
    }
}
