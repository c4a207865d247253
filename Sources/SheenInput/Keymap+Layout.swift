internal import CLinux
import SheenBase
import SheenValues

extension Keymap {
    /// The keymap as an on-screen keyboard: its rows of letters, and the other characters that it can type.
    var layout: KeyboardLayout {
        let rows = [
            Array(KEY_Q...KEY_RIGHTBRACE), Array(KEY_A...KEY_APOSTROPHE) + [KEY_BACKSLASH], Array(KEY_Z...KEY_SLASH),
        ]
        let letterKeys = rows.map { $0.filter { character(for: $0, table: 0)?.isLetterKey == true } }
        func letters(table: UInt8) -> [String] {
            letterKeys.map { row in row.map { String(character(for: $0, table: table) ?? "?") }.joined() }
        }
        let lower = letters(table: 0)
        let upper = letters(table: 1)
        // The British layout has the same letters as the US one, but different symbols.
        let isAmerican = character(for: KEY_2, table: 1) == "@" && character(for: KEY_3, table: 1) == "#"
        let known = KeyboardLayout.builtIn.first { $0.lower == lower && ($0 != .us || isAmerican) }
        let name = upper[0].unicodeScalars.prefix(6).map { String($0) }.joined()
        var layout = known ?? (name.isEmpty ? .us : KeyboardLayout(name: name, lower: lower, upper: upper))
        layout.extras = extras.map { String($0) }.joined()
        return layout
    }

    /// Whether a table has the letters that Shift gives.
    ///
    /// The kernel's Caps Lock knows only Latin-1, so most of Debian's keymaps have that key lock a modifier instead.
    /// Other keymaps lock the same modifier for a second alphabet.
    func hasCapitals(inTable table: UInt8) -> Bool {
        (KEY_A...KEY_L).contains { code in
            let shifted = character(for: code, table: 1)
            return shifted != character(for: code, table: 0) && shifted == character(for: code, table: table)
        }
    }

    /// The non-ASCII characters that the keymap types with Shift and AltGr, in a second alphabet, or after a dead key.
    private var extras: [Unicode.Scalar] {
        // A second alphabet is behind a lock of AltGr, of the left or right Shift, or of the left Control.
        let tables: [UInt8] = [0, 16, 32, 64].flatMap { [$0, $0 + 1, $0 + 2, $0 + 3] }
        var values: [UInt32] = []
        var accents: [UInt32] = []
        for table in tables {
            for code in Array(KEY_1...KEY_SPACE) + [KEY_102ND] {
                switch symbol(for: code, table: table) {
                case .character(let value), .letter(let value): values.append(value)
                case .dead(let value): accents.append(value)
                default: break
                }
            }
        }
        values += accents + compositions.filter { accents.contains($0.accent) }.map { $0.result }
        var found: [Unicode.Scalar] = []
        for case let scalar? in values.map({ Unicode.Scalar($0) }) where scalar.value >= 0xA0 && !found.contains(scalar)
        {
            found.append(scalar)
        }
        return found
    }

    private func character(for code: Int32, table: UInt8) -> Unicode.Scalar? {
        switch symbol(for: code, table: table) {
        case .character(let value), .letter(let value): Unicode.Scalar(value).flatMap { $0.isControl ? nil : $0 }
        default: nil
        }
    }
}

extension Unicode.Scalar {
    /// Whether this is a letter. Digits and symbols have their own pages on the on-screen keyboard.
    fileprivate var isLetterKey: Bool { isASCII ? UInt8(ascii: self).isLetter : value >= 0xC0 }
}
