import SheenRaster
import SheenSystem

/// Whose forms of the Chinese characters a font has. Many are written differently from one country to the next.
package enum HanForms: String, Sendable {
    // The raw values are the tags in the names of Noto's fonts.
    case simplified = "SC"
    case traditional = "TC"
    case japanese = "JP"
    case korean = "KR"

    /// Nil for a language that does not use them.
    package init?(for language: Language) {
        switch language.base {
        case "zh": self = language.isTraditionalChinese ? .traditional : .simplified
        case "ja": self = .japanese
        case "ko": self = .korean
        default: return nil
        }
    }

    /// By the name of a font's family, such as Noto Sans CJK JP, or of its file. Nil if that does not tell.
    package init?(ofFontNamed name: String) {
        let marks: [(forms: HanForms, words: String)] = [
            (.simplified, "SC CN CJKsc wqy WenQuanYi DroidSansFallback"), (.traditional, "TC TW HK CJKtc CJKhk"),
            (.japanese, "JP CJKjp Takao IPA"), (.korean, "KR CJKkr Nanum"),
        ]
        guard let mark = marks.first(where: { $0.words.pieces(separatedBy: " ").contains(where: name.includes) }) else {
            return nil
        }
        self = mark.forms
    }
}
