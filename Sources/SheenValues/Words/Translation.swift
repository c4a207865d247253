/// Sheen's own words in one language. They are machine translations, which no native speaker has checked.
struct Translation {
    let code: String
    /// The words, in the format of a theme's `[words]` section. Missing words fall back to English.
    let text: String

    init(_ code: String, _ text: String) {
        self.code = code
        self.text = text
    }

    static var all: [Translation] {
        [
            .arabic, .german, .spanish, .french, .italian, .japanese, .korean, .dutch, .polish, .portuguese, .russian,
            .turkish, .simplifiedChinese, .traditionalChinese,
        ]
    }
}
