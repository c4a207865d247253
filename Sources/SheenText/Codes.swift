extension [Unicode.Scalar] {
    /// The words that a reader has to copy letter by letter, such as passwords, serial numbers and addresses.
    ///
    /// In any other word, the letters around an I or an l tell which of the two it is.
    var codes: [Range<Int>] { words(where: isCode) }

    /// The codes that have a hyphen, and all words that have several, such as a passphrase or a key of digits.
    var hyphenatedCodes: [Range<Int>] {
        words { word in
            let hyphens = hyphens(in: word)
            return hyphens > 1 || (hyphens == 1 && isCode(word))
        }
    }

    private func words(where isWanted: (Range<Int>) -> Bool) -> [Range<Int>] {
        var found: [Range<Int>] = []
        var start = 0
        for end in 0...count where end == count || self[end].endsWord {
            if end > start && isWanted(start..<end) { found.append(start..<end) }
            start = end + 1
        }
        return found
    }

    @_optimize(speed)
    private func hyphens(in word: Range<Int>) -> Int {
        var hyphens = 0
        for place in word where self[place].value == 0x2D { hyphens += 1 }
        return hyphens
    }

    @_optimize(speed)
    private func isCode(_ word: Range<Int>) -> Bool {
        var (hasLetter, hasDigit) = (false, false)
        var last = CharacterKind.other
        for place in word {
            let kind = self[place].kind
            switch kind {
            case .addressSign: return true
            case .digit: hasDigit = true
            case .capital: if last == .small || (last == .capital && self.kind(at: place + 1) == .small) { return true }
            case .small, .otherLetter, .other: break
            }
            if (self[place].value == 0x49 || self[place].value == 0x6C) && isDoubtfulStroke(at: place) { return true }
            hasLetter = hasLetter || kind.isASCIILetter
            last = kind
        }
        return hasLetter && hasDigit && !isQuantity(word)
    }

    /// Whether a word is a number with a short unit, such as 500GB, in which no letter looks like a digit.
    private func isQuantity(_ word: Range<Int>) -> Bool {
        let unit = self[word].drop { $0.kind == .digit }
        return unit.count < word.count && unit.count <= 3
            && unit.allSatisfy { $0.kind.isASCIILetter && !"IlOo".unicodeScalars.contains($0) }
    }

    /// Whether a reader could take the I or the l at a place for the other.
    private func isDoubtfulStroke(at place: Int) -> Bool {
        let isCapital = self[place] == "I"
        let next = kind(at: place + 1)
        // The I of a word of two letters, as in AI, could as well be the l of Al.
        if kind(at: place - 1).isLetter { return isCapital && !kind(at: place - 2).isLetter && !next.isLetter }
        guard next == .small else { return !next.isLetter }
        // An I or l that starts a word is unambiguous only before letters that often follow it in prose, as in "Item"
        // and "log".
        return !(isCapital ? "cdfgmnrstv" : "aehijlouy").unicodeScalars.contains(self[place + 1])
    }

    private func kind(at place: Int) -> CharacterKind { place >= 0 && place < count ? self[place].kind : .other }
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
    /// Whether the character separates words, as blanks, dashes and ideographs do.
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
