extension [Unicode.Scalar] {
    /// The words that a reader has to copy letter by letter, such as passwords, serial numbers and addresses.
    ///
    /// In any other word, the letters around an I or an l tell which of the two it is.
    var codes: [Range<Int>] {
        var found: [Range<Int>] = []
        var start = 0
        for end in 0...count where end == count || self[end].endsWord {
            if (start..<end).contains(where: marksCode) && !isQuantity(start..<end) { found.append(start..<end) }
            start = end + 1
        }
        return found
    }

    /// Whether a word is a number with a short unit, such as 500GB, in which no letter looks like a digit.
    private func isQuantity(_ word: Range<Int>) -> Bool {
        let unit = self[word].drop { $0.kind == .digit }
        return unit.count < word.count && unit.count <= 3
            && unit.allSatisfy { $0.kind.isASCIILetter && !"IlOo".unicodeScalars.contains($0) }
    }

    /// Whether the character at a place would not stand there in an ordinary word or number.
    private func marksCode(at place: Int) -> Bool {
        func kind(at offset: Int) -> CharacterKind {
            indices.contains(place + offset) ? self[place + offset].kind : .other
        }
        switch kind(at: 0) {
        case .addressSign: return true
        case .digit: return kind(at: -1).isASCIILetter || kind(at: 1).isASCIILetter
        case .other, .otherLetter: return false
        case .capital: if kind(at: -1) == .small || (kind(at: -1) == .capital && kind(at: 1) == .small) { return true }
        case .small: break
        }
        let letter = self[place]
        guard letter == "I" || letter == "l" else { return false }
        // The I of a word of two letters, as in AI, could as well be the l of Al.
        if kind(at: -1).isLetter { return letter == "I" && !kind(at: -2).isLetter && !kind(at: 1).isLetter }
        guard kind(at: 1) == .small else { return !kind(at: 1).isLetter }
        // A reader takes a word's first stroke for an l before these letters, and for an I before the others.
        return "aehijlouy".unicodeScalars.contains(self[place + 1]) == (letter == "I")
    }
}

private enum CharacterKind {
    case small, capital, digit
    /// A letter beyond ASCII, or an apostrophe.
    case otherLetter
    case addressSign
    case other

    var isASCIILetter: Bool { self == .small || self == .capital }
    var isLetter: Bool { isASCIILetter || self == .otherLetter }
}

extension Unicode.Scalar {
    /// Blanks, dashes and ideographs.
    fileprivate var endsWord: Bool { self == " " || self == "\u{A0}" || (value >= 0x2000 && self != "’") }

    fileprivate var kind: CharacterKind {
        switch value {
        case 0x61...0x7A: .small
        case 0x41...0x5A: .capital
        case 0x30...0x39: .digit
        case 0x27, 0xC0..<0x2000, 0x2019: .otherLetter
        default: self == "@" || self == "/" || self == "_" || self == "=" ? .addressSign : .other
        }
    }
}
