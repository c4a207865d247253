import SheenBase
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// What a check of a theme has found. Each subject is reported once.
package struct Findings {
    /// The problems that make the theme unusable.
    package private(set) var errors: [String] = []
    /// The problems that do not keep the theme from showing.
    package private(set) var warnings: [String] = []
    package private(set) var missingCharacters: [Unicode.Scalar] = []

    private var subjects: [String] = []

    package var isSound: Bool { errors.isEmpty && warnings.isEmpty && missingCharacters.isEmpty }

    /// Decodes all of a theme's files, and draws its screens.
    package init(about theme: SplashTheme, words: ThemeWords, on viewports: [Viewport], fontDirectory: String) {
        checkKeys(of: theme)
        for use in PictureUse.all(in: theme, on: viewports) { check(use, on: viewports) }
        for font in theme.widgets.fonts.files { check(font) }
        do throws(SheenError) {
            missingCharacters = try theme.widgets.fontFamily(systemFontsUnder: fontDirectory).missingCharacters(
                in: words.text + theme.widgets.words.themed)
            for viewport in viewports { try checkScreens(of: theme, on: viewport, fontDirectory: fontDirectory) }
        } catch {
            warn("its screens cannot be drawn: " + error.description)
        }
    }

    /// Adds a warning, unless its subject has been reported.
    /// - Parameter subject: A key for the fault, if the same fault can come up in other words.
    mutating func warn(_ text: String, about subject: String? = nil) {
        guard !subjects.contains(subject ?? text) else { return }
        subjects.append(subject ?? text)
        warnings.append(text)
    }

    mutating func fail(_ text: String) { if !errors.contains(text) { errors.append(text) } }

    /// Adds a problem that was logged while a screen was drawn, unless its file has already been reported.
    mutating func addLogged(_ problem: String, files: [String]) {
        guard let path = files.first(where: problem.includes) else { return warn(problem) }
        let isKnown =
            errors.contains { $0.includes(path) }
            || warnings.contains { $0.includes(path + " is damaged") || $0.includes(path + " is cut short") }
        if !isKnown { fail(problem) }
    }
}
