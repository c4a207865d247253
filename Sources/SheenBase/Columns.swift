// Text that was laid out for a terminal, where each character takes one cell or two.

extension Unicode.Scalar {
    /// The cells that it takes in a terminal.
    package var columns: Int {
        switch value {
        case 0x300...0x36F, 0x200B...0x200F, 0x20D0...0x20FF, 0xFE00...0xFE0F: 0
        case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFE30...0xFE6F, 0xFF00...0xFF60,
            0xFFE0...0xFFE6, 0x1F300...0x1FAFF, 0x20000...0x3FFFD:
            2
        // Symbols from the older Unicode blocks that show as emoji.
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
}
