import SheenBase

/// A language, perhaps with a region or a script.
public struct Language: Equatable, Sendable {
    /// In lower case and with hyphens, such as `de` or `pt-br`.
    public let code: String

    package static var english: Language { Language(code: "en") }

    init(code: String) { self.code = code }

    /// From a tag such as `pt-BR`, or a locale such as `de_DE.UTF-8@euro`. Nil if it is neither.
    public init?(_ text: String) {
        let name = text.trimmed.asciiLowercased.utf8.prefix { $0 != UInt8(ascii: ".") && $0 != UInt8(ascii: "@") }
        let tag = String(utf8: name.map { $0 == UInt8(ascii: "_") ? UInt8(ascii: "-") : $0 })
        code = tag == "c" || tag == "posix" ? "en" : tag
        let parts = code.pieces(separatedBy: "-")
        guard parts.count <= 4, parts[0].utf8.count <= 3 else { return nil }
        for part in parts {
            guard (2...8).contains(part.utf8.count), part.utf8.allSatisfy({ $0.isLetter || $0.isDigit }) else {
                return nil
            }
        }
    }

    /// Its code without a region or a script.
    package var base: String { code.pieces(separatedBy: "-")[0] }

    package var isRightToLeft: Bool { "ar ckb dv fa he ps sd ug ur yi".pieces(separatedBy: " ").contains(base) }

    package var isTraditionalChinese: Bool {
        let tags = code.pieces(separatedBy: "-")
        return base == "zh" && !tags.contains("hans") && ["hant", "tw", "hk", "mo"].contains(where: tags.contains)
    }

    /// The language codes to look words up under, the best match first.
    var fallbacks: [String] { isTraditionalChinese && code != "zh-tw" ? [code, "zh-tw", base] : [code, base] }

    /// Which plural form goes with a whole number, and how many forms there are. The rules are those of Unicode's CLDR.
    func pluralForm(for number: Int) -> (index: Int, count: Int) {
        let lastDigit = number % 10
        let lastTwo = number % 100
        let isFew = (2...4).contains(lastDigit) && !(12...14).contains(lastTwo)
        switch base {
        case "ru", "uk", "be": return (lastDigit == 1 && lastTwo != 11 ? 0 : isFew ? 1 : 2, 3)
        case "pl": return (number == 1 ? 0 : isFew ? 1 : 2, 3)
        case "cs", "sk": return (number == 1 ? 0 : (2...4).contains(number) ? 1 : 2, 3)
        case "ar": return (number <= 2 ? max(0, number - 1) : (3...10).contains(lastTwo) ? 2 : lastTwo >= 11 ? 3 : 4, 5)
        default: return (number == 1 ? 0 : 1, 2)
        }
    }
}
