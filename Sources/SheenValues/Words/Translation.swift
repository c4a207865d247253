/// Sheen's own words in one language. They are machine translations, which no native speaker has checked.
struct Translation {
    let code: String
    /// Written as the `[words]` of a theme are. What it leaves out stays as in English.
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
