import SheenBase
import SheenValues

/// The regional forms of Chinese characters that a font has. Many characters differ from one country to the next.
package enum HanForms: String, Sendable {
    // The raw values are the tags in the names of Noto's fonts.
    case simplified = "SC"
    case traditional = "TC"
    case hongKong = "HK"
    case japanese = "JP"
    case korean = "KR"

    enum Likeness {
        case same
        /// Taiwan's and Hong Kong's, which are both traditional.
        case near
        case foreign
    }

    /// The forms that a language uses. Nil for a language that is not written with Chinese characters.
    package init?(for language: Language) {
        switch language.base {
        case "zh" where language.isTraditionalChinese:
            let tags = language.code.pieces(separatedBy: "-")
            self = tags.contains("hk") || tags.contains("mo") ? .hongKong : .traditional
        case "zh": self = .simplified
        case "ja": self = .japanese
        case "ko": self = .korean
        default: return nil
        }
    }

    /// By the name of a font's family, such as Noto Sans CJK JP, or of its file. Nil if that does not tell.
    package init?(ofFontNamed name: String) {
        let marks: [(forms: HanForms, words: String)] = [
            (.simplified, "SC CN CJKsc wqy WenQuanYi DroidSansFallback"), (.traditional, "TC TW CJKtc"),
            (.hongKong, "HK CJKhk"), (.japanese, "JP CJKjp Takao IPA"), (.korean, "KR CJKkr Nanum"),
        ]
        guard let mark = marks.first(where: { $0.words.pieces(separatedBy: " ").contains(where: name.includes) }) else {
            return nil
        }
        self = mark.forms
    }

    func likeness(of other: HanForms) -> Likeness {
        self == other ? .same : isTraditional && other.isTraditional ? .near : .foreign
    }

    private var isTraditional: Bool { self == .traditional || self == .hongKong }
}
