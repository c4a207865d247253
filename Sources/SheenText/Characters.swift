// What layout needs to know about characters. Unicode's own tables would add much to the device build's size.

extension Unicode.Scalar {
    /// Soft hyphens, joiners, direction marks, variation selectors, the byte order mark and emoji's skin tones.
    var isInvisible: Bool {
        switch value {
        case 0xAD, 0x61C, 0x200B...0x200F, 0x202A...0x202E, 0x2060...0x2069, 0xFE00...0xFE0F, 0xFEFF, 0x1F3FB...0x1F3FF:
            true
        default: false
        }
    }

    /// A mark that can go on a letter of any script, and so should come from that letter's font.
    var isCommonMark: Bool {
        switch value {
        case 0x300...0x36F, 0x483...0x489, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0x3099, 0x309A,
            0xFE20...0xFE2F:
            true
        default: false
        }
    }

    /// For a decimal digit, the code point of its script's 0.
    var zeroOfDigit: UInt32? {
        switch value {
        case 0x30...0x39, 0x660...0x669, 0x6F0...0x6F9, 0x7C0...0x7C9, 0xE50...0xE59, 0xED0...0xED9, 0xF20...0xF29,
            0x1040...0x1049, 0x17E0...0x17E9, 0x1810...0x1819, 0xFF10...0xFF19:
            value & ~0xF
        // The scripts from Devanagari to Sinhala each have a block of 128, with the digits in the same place.
        case 0x900...0xDFF where (0x66...0x6F).contains(value & 0x7F): value & ~0x7F | 0x66
        default: nil
        }
    }

    var isRightToLeft: Bool {
        switch value {
        case 0x590...0x8FF, 0x200F, 0x202B, 0x202E, 0x2067, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF,
            0x1E800...0x1EFFF:
            true
        default: false
        }
    }

    /// Whether its glyph or place depends on its neighbours, by more than kerning.
    var needsShaping: Bool {
        switch value {
        case 0x900...0x109F, 0x1100...0x11FF, 0x1700...0x1CFF, 0xA800...0xABFF, 0x11000...0x11FFF: true
        default: isCommonMark || isRightToLeft
        }
    }

    /// A plainer character with the same meaning, to show if no font has this character.
    var standIn: Unicode.Scalar? {
        switch self {
        case "✅": "✔"
        case "❌", "❎": "✘"
        case "❗", "❕": "!"
        case "❓", "❔": "?"
        case "ℹ": "i"
        case "⏳", "⌛": "…"
        // A flag is two regional indicators, which spell its country's code.
        case "🇦"..."🇿": Unicode.Scalar(value - 0x1F1E6 + 0x41)
        case "①"..."⑨": Unicode.Scalar(value - 0x2460 + 0x31)
        case "❶"..."❾": Unicode.Scalar(value - 0x2776 + 0x31)
        case "⎯": "─"
        // Spinners and bars are drawn with braille, and a bar's full cells have to differ from its empty ones.
        case "⠁"..."⣾": "•"
        case "⣿": "█"
        case "⭐": "★"
        case "⬛": "■"
        case "⬜": "□"
        default: nil
        }
    }
}
