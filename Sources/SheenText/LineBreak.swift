import SheenBase
import SheenSystem

/// Whether a line may end before a glyph.
enum LineBreak {
    case never
    /// Only if the line has no better place.
    case ifNeeded
    /// Between the parts of something that is read as one, such as an address or a telephone number. It is used only
    /// if the whole does not fit a line.
    case betweenParts
    case allowed
    case withHyphen
}

extension LineBreak {
    /// The kind of break before each character. These are Unicode's, less those that would mislead a reader.
    static func all(in text: [Unicode.Scalar], problems: ProblemLog?) -> [LineBreak] {
        switch Unibreak.shared {
        case .success(let library): return all(in: text, where: library.opportunities(in: text))
        case .failure(let error):
            // Between words with blanks, the simpler rules are as good.
            if text.contains(where: { $0.isIdeographic }) {
                problems?.report("Chinese and Japanese lines break by simpler rules: \(error.description)")
            }
            return all(in: text, where: commonOpportunities(in: text))
        }
    }

    /// - Parameter isPermitted: Whether Unicode lets a line end before each character.
    static func all(in text: [Unicode.Scalar], where isPermitted: [Bool]) -> [LineBreak] {
        var breaks = text.indices.map { $0 == 0 ? .never : LineBreak(in: text, at: $0, isPermitted: isPermitted[$0]) }
        // A hyphen at the end of a line could be taken for hyphenation, so in a code it starts the next line instead.
        for code in text.hyphenatedCodes {
            for place in code.dropFirst().dropLast() where text[place] == "-" && text[place - 1] != "-" {
                breaks[place] = .betweenParts
                if breaks[place + 1] != .never { breaks[place + 1] = .ifNeeded }
            }
        }
        return breaks
    }

    private init(in text: [Unicode.Scalar], at place: Int, isPermitted: Bool) {
        let (last, next) = (text[place - 1], text[place])
        if next == " " || next.isCommonMark || last.isThaiLeadingVowel {
            self = .never
        } else if last == " " {
            self = Self.afterBlank(in: text, at: place, isPermitted: isPermitted)
        } else if last == "\u{AD}" {
            self = .withHyphen
        } else if !isPermitted || next.isSmallKana || (next.isHangul && !last.isIdeographic && last != "\u{200B}") {
            // Korean has blanks, and reads best if its words stay whole.
            self = .ifNeeded
        } else {
            self = last.isASCII && !next.isIdeographic ? .betweenParts : .allowed
        }
    }

    private static func afterBlank(in text: [Unicode.Scalar], at place: Int, isPermitted: Bool) -> LineBreak {
        guard let end = text[..<place].lastIndex(where: { $0 != " " }) else { return .ifNeeded }
        let next = text[place]
        if text[end].isDigit && end == place - 2 && (next.isDigit || next == "%") { return .betweenParts }
        // Unicode also forbids a break before /dev/sda and .config, as if their first sign ended a sentence.
        let standsAlone = !text[place...].prefix { $0 != " " }.contains { $0.isDigit || $0.isLatinLetter }
        let followsOpeningQuote = text[end] == "«" && (end == 0 || text[end - 1] == " ")
        return followsOpeningQuote || (standsAlone && (!isPermitted || next == "»")) ? .betweenParts : .allowed
    }

    /// The common cases of Unicode's rules, for the static program and for an image without libunibreak.
    static func commonOpportunities(in text: [Unicode.Scalar]) -> [Bool] {
        let openers = "([{‘“〈《「『【〔（［｛$£¥\u{A0}\u{2060}".unicodeScalars
        let closers = ")]},.!?:;%’”…\u{A0}\u{2060}、。々〉》」』】〕〜・！％），．：；？］｝ゝゞヽヾ"
            .unicodeScalars
        return [false]
            + zip(text, text.dropFirst()).map { last, next in
                if last == "-" || last == "/" { return !next.isDigit && next != last }
                if last == "\u{200B}" || last == "\u{2010}" || last == "–" || last == "—" { return true }
                guard last == " " || last.isIdeographic || next.isIdeographic else { return false }
                return next.isLatinLetter
                    ? last == " " || !openers.contains(last) : !openers.contains(last) && !closers.contains(next)
            }
    }
}

extension Unicode.Scalar {
    fileprivate var isDigit: Bool { isASCII && UInt8(value).isDigit }
    fileprivate var isLatinLetter: Bool { isASCII && UInt8(value).isLetter }
    fileprivate var isHangul: Bool { (0xAC00...0xD7A3).contains(value) }
    /// By the strict rules of Japanese, which Debian 12's libunibreak does not follow, no line starts with these.
    fileprivate var isSmallKana: Bool { value >= 0x3041 && "ーぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ".unicodeScalars.contains(self) }
    /// Thai writes these vowels before their consonant.
    fileprivate var isThaiLeadingVowel: Bool { (0xE40...0xE44).contains(value) }

    /// Chinese and Japanese, which have no blanks.
    fileprivate var isIdeographic: Bool {
        switch value {
        case 0x2E80...0x312F, 0x3190...0x9FFF, 0xF900...0xFAFF, 0xFF01...0xFF9F, 0x20000...0x3FFFF: true
        default: false
        }
    }
}
