import SheenBase
import SheenModel
import SheenSettings
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// All that the splash may say by itself with a theme, and the letters of its keyboard.
package struct ThemeWords {
    package private(set) var text: String = ""
    /// The regional forms of Chinese characters that the languages use, or `[nil]` if they use none.
    private var hanForms: [HanForms?] = []

    /// - Parameter languages: By default, the configured one.
    package init(_ theme: SplashTheme, settings: Settings, languages: [Language] = []) {
        var configuration = settings.configuration
        configuration.style.words = theme.widgets.words
        for language in languages.isEmpty ? [configuration.language] : languages {
            configuration.language = language
            let model = Model(configuration)
            if let forms = HanForms(for: model.words.askedLanguage), !hanForms.contains(forms) {
                hanForms.append(forms)
            }
            text += model.words.all + (model.keyboardLayout.lower + model.keyboardLayout.upper).joined()
        }
        text += (theme.labels.map { $0.text } + theme.slides.captions).joined(separator: "\n")
        if hanForms.isEmpty { hanForms = [nil] }
    }

    /// A font family for each entry of ``hanForms``, with the fonts loaded that the text needs.
    func families(of theme: SplashTheme, for text: String, systemFontsUnder directory: String) throws(SheenError)
        -> [FontFamily]
    {
        let scalars = Array(text.unicodeScalars.filter { !$0.isControl })
        var families: [FontFamily] = []
        var choice = theme.widgets.fonts
        for forms in hanForms {
            choice.hanForms = forms
            let family = try FontFamily(choice, systemFontsUnder: directory)
            for weight in [FontWeight.regular, .bold] { _ = Paragraph(scalars, weight: weight, fonts: family) }
            families.append(family)
        }
        return families
    }
}
