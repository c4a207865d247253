// Text that was laid out for a terminal, where each character takes one cell or two.

extension Unicode.Scalar {
    /// The cells that it takes in a terminal.
    package var columns: Int {
        switch value {
        case 0x300...0x36F, 0x200B...0x200F, 0x20D0...0x20FF, 0xFE00...0xFE0F: 0
        case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF00...0xFF60,
            0xFFE0...0xFFE6, 0x1F300...0x1FAFF, 0x20000...0x3FFFD:
            2
        // Those of the older signs that show as emoji.
        case 0x231A, 0x231B, 0x23F0, 0x23F3, 0x26A1, 0x26AA, 0x26AB, 0x26D4, 0x2705, 0x2728, 0x274C, 0x274E,
            0x2753...0x2755, 0x2757, 0x2795...0x2797, 0x2B1B, 0x2B1C, 0x2B50, 0x2B55:
            2
        default: 1
        }
    }

    /// Whether it is one of the lines and blocks that frames and bars are drawn with.
    package var isBoxDrawing: Bool { (0x2500...0x259F).contains(value) }
}

extension String {
    /// The cells that it takes in a terminal, as one line.
    package var columns: Int { unicodeScalars.reduce(0) { $0 + $1.columns } }

    /// With blanks up to the next of a terminal's tab stops in place of each tab.
    package var expandingTabs: String {
        guard utf8.contains(0x09) else { return self }
        let distance = 8
        var result = ""
        var column = 0
        for scalar in unicodeScalars {
            result += scalar == "\t" ? String(repeating: " ", count: distance - column % distance) : String(scalar)
            column = scalar == "\n" ? 0 : column + (scalar == "\t" ? distance - column % distance : scalar.columns)
        }
        return result
    }

    /// Whether runs of blanks within its lines line columns up.
    ///
    /// Two blanks are too few to tell by: after a sentence they are a typist's habit, and after a line's first word
    /// they set off a tag. They count if they make up for a word that is shorter than the one above or under it.
    package var hasColumns: Bool {
        var (column, blanks, words) = (0, 0, 0)
        var last: UInt8 = 0
        var secondWordAbove: (column: Int, blanks: Int) = (0, 0)
        for byte in utf8 where byte & 0xC0 != 0x80 {
            column = byte == 0x0A ? 0 : column + 1
            if byte == 0x20 {
                blanks += 1
                continue
            }
            if byte == 0x0A {
                words = 0
            } else if words == 0 || blanks > 0 {
                if words > 0 && blanks > 2 { return true }
                if words > 1 && blanks == 2 && !".?!\")".utf8.contains(last) { return true }
                if words == 1 && column == secondWordAbove.column && blanks != secondWordAbove.blanks { return true }
                if words == 1 { secondWordAbove = (column, blanks) }
                words += 1
            }
            (blanks, last) = (0, byte)
        }
        return false
    }

    /// Whether it has several lines that only a fixed pitch shows as they were meant: a table, a frame or a drawing.
    package var needsFixedPitch: Bool {
        utf8.contains(0x0A) && (hasColumns || unicodeScalars.contains { $0.isBoxDrawing })
    }
}
