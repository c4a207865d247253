import SheenBase
import SheenSettings
import SheenSystem
import SheenThemes
import SheenValues
import SheenWidgets

/// A theme with all its heavy work done: pictures as pixels at their size, and fonts cut down.
package struct PackedTheme {
    /// The keys that name files, whose lines are left out of the packed theme.
    private static var fileKeys: [String] {
        "base packed-from image images frames font bold-font fallback-fonts bold-fallback-fonts".pieces(
            separatedBy: " ")
    }

    package private(set) var warnings: [String] = []

    private let origin: SplashTheme.Origin
    private var folder: PackFolder

    /// - Parameters:
    ///   - choice: A theme's name or path.
    ///   - languages: By default, the configured one.
    ///   - output: A folder that is new or empty, or that holds another packed theme.
    package init(
        _ choice: String, for viewports: [Viewport], languages: [Language], settings: Settings, into output: String
    ) throws(SheenError) {
        let theme = try ThemeLibrary().load(choice)
        if let omission = theme.origin.omissions.first { throw omission.cause }
        if let language = languages.first(where: { theme.widgets.words.closest(to: $0) == nil }) {
            throw SheenError(theme.widgets.words.complaint(about: language))
        }
        origin = theme.origin
        folder = try PackFolder(output, keeping: theme.paths + theme.origin.mentions)
        var lines = ["", "[theme]", "packed-from = \"\(choice.printableLine)\""]
        lines += try addPictures(PictureUse.all(in: theme, on: viewports))

        let words = ThemeWords(theme, settings: settings, languages: languages)
        let fonts = try PackedFonts(of: theme, for: words, systemFontsUnder: settings.fontDirectory, into: &folder)
        warnings = origin.warnings + fonts.warnings
        try addThemeFiles(endingWith: lines + fonts.lines)
    }

    package var byteCount: Int { folder.byteCount }

    package mutating func write() throws(SheenError) { warnings += try folder.write() }

    /// Packs the pictures, and returns the theme's lines that name them.
    private mutating func addPictures(_ uses: [PictureUse]) throws(SheenError) -> [String] {
        var lines: [String] = []
        var slides: [String] = []
        for (index, use) in uses.enumerated() {
            let isSlide = use.section == "slides"
            let pixels = try use.packed(isUrgent: !isSlide || slides.isEmpty)
            let name = folder.add(pixels, stem: "packed-\(index + 1)", ending: "pixels")
            if isSlide { slides.append(name) } else { lines += ["[\(use.section)]", "image = " + name] }
        }
        return lines + (slides.isEmpty ? [] : ["[slides]", "images = " + slides.joined(separator: ", ")])
    }

    /// Each base stays a file of its own, since a key such as `accent` acts on what the files before it have set.
    private mutating func addThemeFiles(endingWith ending: [String]) throws(SheenError) {
        let sources = origin.files
        var base = origin.base
        for index in 0..<max(1, sources.count) {
            let isLast = index >= sources.count - 1
            let bytes =
                if index == 0, let keys = origin.pictureKeys { Array(keys.utf8) } else {
                    sources.isEmpty ? [] : try Files.read(sources[index], limit: Limit.fileBytes)
                }
            var lines = TextFile.lines(of: bytes)
            for entry in INIFile(bytes: bytes).entries where Self.fileKeys.contains(entry.key) {
                lines[entry.line - 1] = ""
            }
            lines = ["[theme]", "base = " + base] + lines + (isLast ? ending : [])
            let text = Array((lines.filter { !$0.isEmpty }.joined(separator: "\n") + "\n").utf8)
            guard !isLast else { return folder.addThemeFile(text) }
            base = folder.add(text, stem: "packed-base-\(index + 1)", ending: "ini")
        }
    }
}
