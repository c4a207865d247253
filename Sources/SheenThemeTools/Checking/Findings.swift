import Sheen

/// What a check of a theme has found. Each subject is told of once.
package struct Findings {
    /// What makes the theme unfit.
    package private(set) var errors: [String] = []
    /// What it shows in spite of.
    package private(set) var warnings: [String] = []
    package private(set) var missingCharacters: [Unicode.Scalar] = []

    private var subjects: [String] = []

    package var isSound: Bool { errors.isEmpty && warnings.isEmpty && missingCharacters.isEmpty }

    /// Decodes all of a theme's files, and draws its screens.
    package init(about theme: Theme, words: ThemeWords, on viewports: [Viewport], fontDirectory: String) {
        checkKeys(of: theme)
        for use in PictureUse.all(in: theme, on: viewports) { check(use, on: viewports) }
        for font in theme.fonts.files { check(font) }
        do throws(SheenError) {
            missingCharacters = try theme.fontFamily(systemFontsUnder: fontDirectory).missingCharacters(in: words.text)
            for viewport in viewports { try checkScreens(of: theme, on: viewport, fontDirectory: fontDirectory) }
        } catch {
            warn("its screens cannot be drawn: " + error.description)
        }
    }

    /// - Parameter subject: What it is about, if the same fault can come up in other words.
    mutating func warn(_ text: String, about subject: String? = nil) {
        guard !subjects.contains(subject ?? text) else { return }
        subjects.append(subject ?? text)
        warnings.append(text)
    }

    mutating func fail(_ text: String) { errors.append(text) }
}
