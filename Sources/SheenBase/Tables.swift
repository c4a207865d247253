// Tells a table from prose. One run of blanks may be a typing slip, so a table needs two lines that line up.

extension [String] {
    /// Whether these lines have columns that were made with blanks.
    package var haveColumns: Bool {
        var above: [TableRow] = []
        for line in self {
            guard let row = TableRow(line) else { continue }
            if above.contains(where: row.linesUp) { return true }
            // A heading or a rule may stand between two rows.
            above = above.suffix(1) + [row]
        }
        return false
    }

    /// Whether only a fixed pitch shows these lines as they were meant: a table, a frame or a drawing.
    package var needFixedPitch: Bool {
        count > 1
            && (haveColumns
                || contains { $0.utf8.count <= TableRow.mostBytes && $0.unicodeScalars.contains { $0.isBoxDrawing } })
    }
}

private struct TableRow {
    private struct Word {
        /// The column at which the word starts, in terminal cells.
        let start: Int
        var end: Int
        /// Whether blanks or dots have been added before it, to bring it to its column.
        let isPadded: Bool
        /// The last character of the word before it.
        let follows: Unicode.Scalar
    }

    /// A longer line is a paragraph.
    static var mostBytes: Int { 720 }

    /// This many dots in a row are a leader, which pads up to a column. Three are only an ellipsis.
    private static var leadingDots: Int { 4 }

    private var words: [Word] = []
    /// Whether the row has only ASCII punctuation and symbols, as the rows of an ASCII-art banner do.
    private var hasOnlySigns: Bool = true
    private var isFramed: Bool = false
    private var width: Int = 0

    /// Nil for a line that is empty or too long.
    init?(_ line: String) {
        guard line.utf8.count <= Self.mostBytes else { return nil }
        var (blanks, dots) = (0, 0)
        var last: Unicode.Scalar = " "
        var isNumber = true
        for scalar in line.unicodeScalars {
            width += scalar.columns
            guard scalar != " " else {
                blanks += 1
                continue
            }
            if words.isEmpty { isFramed = scalar == "|" || scalar == "+" }
            if words.isEmpty || blanks > 0 {
                // Two blanks are also a typist's habit after a sentence, and set off the number or letter of an item.
                let isAfterTag = words.count == 1 && (isNumber || words[0].end - words[0].start <= 2)
                let isHabit = blanks == 2 && (isAfterTag || last == "." || last == "?" || last == "!")
                let isPadded = !words.isEmpty && ((blanks > 1 && !isHabit) || dots >= Self.leadingDots)
                dots = 0
                words.append(Word(start: width - scalar.columns, end: width, isPadded: isPadded, follows: last))
            }
            words[words.count - 1].end = width
            let isDigit = ("0"..."9").contains(scalar)
            isNumber = isNumber && isDigit
            hasOnlySigns = hasOnlySigns && scalar.isASCII && !isDigit && !UInt8(ascii: scalar).isLetter
            if scalar != ":" { dots = scalar == "." ? dots + 1 : 0 }
            (blanks, last) = (0, scalar)
        }
        guard !words.isEmpty else { return nil }
        isFramed = isFramed && (last == "|" || last == "+")
    }

    private var isDrawn: Bool { hasOnlySigns && words.count > 1 }

    func linesUp(with other: TableRow) -> Bool {
        if isFramed && other.isFramed && width == other.width { return true }
        if isDrawn && other.isDrawn { return true }
        // The longest entry of a column has no padding after it, so padding before the word in either row is enough.
        for (own, others) in zip(words, other.words).dropFirst() where own.start == others.start {
            let areKeysFlush = own.follows == ":" && others.follows == ":" && words[0].start != other.words[0].start
            if own.isPadded || others.isPadded || areKeysFlush { return true }
        }
        let padded = other.words.filter { $0.isPadded }
        return words.contains { own in own.isPadded && padded.contains { $0.start == own.start || $0.end == own.end } }
    }
}
