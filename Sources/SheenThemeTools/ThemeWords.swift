import Sheen
import SheenDaemon
import SheenModel

/// All that the splash may say by itself with a theme, and the letters of its keyboard.
package struct ThemeWords {
    package private(set) var text: String = ""

    /// - Parameter languages: By default, the configured one.
    package init(_ theme: Theme, settings: Settings, languages: [Language] = []) {
        var configuration = settings.configuration
        configuration.style.words = theme.words
        for language in languages.isEmpty ? [configuration.language] : languages {
            configuration.language = language
            let model = Model(configuration)
            text += model.words.all + (model.keyboardLayout.lower + model.keyboardLayout.upper).joined()
        }
        text += (theme.labels.map { $0.text } + theme.slides.captions).joined(separator: "\n")
    }

    /// Lays a text out, so that the family has loaded the fonts that it takes.
    static func load(_ fonts: FontFamily, for text: String) {
        let scalars = Array(text.unicodeScalars.filter { !$0.isControl })
        for weight in [FontWeight.regular, .bold] { _ = Paragraph(scalars, weight: weight, fonts: fonts) }
    }
}
