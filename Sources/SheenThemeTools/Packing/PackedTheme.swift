import Sheen
import SheenDaemon

/// A theme with all its heavy work done: pictures as pixels at their size, and fonts cut down.
package struct PackedTheme {
    /// The keys that name files, whose lines are left out of the packed theme.
    private static var fileKeys: [String] {
        "base packed-from image images frames font bold-font fallback-fonts bold-fallback-fonts".pieces(
            separatedBy: " ")
    }

    package private(set) var warnings: [String] = []

    private let sources: [String]
    private var files: [(name: String, bytes: [UInt8])] = []

    /// - Parameters:
    ///   - choice: A theme's name or path.
    ///   - languages: By default, the configured one.
    package init(_ choice: String, for viewports: [Viewport], languages: [Language], settings: Settings)
        throws(SheenError)
    {
        let theme = try ThemeLibrary().load(choice)
        if let language = languages.first(where: { theme.words.closest(to: $0) == nil }) {
            throw SheenError(theme.words.complaint(about: language))
        }
        sources = theme.origin.files
        var lines = ["", "[theme]", "packed-from = \"\(choice.printableLine)\""]
        lines += try addPictures(PictureUse.all(in: theme, on: viewports))

        let words = ThemeWords(theme, settings: settings, languages: languages).text + theme.words.themed
        let fonts = try PackedFonts(of: theme, for: words, systemFontsUnder: settings.fontDirectory)
        files += fonts.files
        warnings = fonts.warnings
        try addThemeFiles(base: theme.origin.base, endingWith: lines + fonts.lines)
    }

    package var byteCount: Int { files.reduce(0) { $0 + $1.bytes.count } }

    /// Into a folder that is new or empty, or in place of another packed theme.
    package func write(to folder: String) throws(SheenError) {
        let present = Files.names(in: folder)
        let ownFile = folder + "/theme.ini"
        let holdsPackedTheme = (try? INIFile(path: ownFile))?.entries.contains { $0.key == "packed-from" } == true
        let holdsSource = sources.contains { Files.canonical($0) == Files.canonical(ownFile) }
        guard present.isEmpty || (holdsPackedTheme && !holdsSource) else {
            throw SheenError("\(folder) is not empty; give a new folder, so that nothing is overwritten")
        }
        try Files.makeDirectory(folder)
        for file in files { try Files.replace(folder + "/" + file.name, with: file.bytes, mode: 0o644) }
        for name in present where name.hasPrefix("packed-") && !files.contains(where: { $0.name == name }) {
            try Files.remove(folder + "/" + name)
        }
        // A picture may have come out beyond the packed format's limits, and a boot must not be the first to find out.
        _ = try Theme(file: ownFile)
    }

    /// Gives the lines that name them.
    private mutating func addPictures(_ uses: [PictureUse]) throws(SheenError) -> [String] {
        var lines: [String] = []
        var slides: [String] = []
        for use in uses {
            let name = "packed-\(files.count + 1).pixels"
            let isSlide = use.section == "slides"
            files.append((name, try use.packed(isUrgent: !isSlide || slides.isEmpty)))
            if isSlide { slides.append(name) } else { lines += ["[\(use.section)]", "image = " + name] }
        }
        return lines + (slides.isEmpty ? [] : ["[slides]", "images = " + slides.joined(separator: ", ")])
    }

    /// Each base stays a file of its own, since a key such as `accent` acts on what the files before it have set.
    private mutating func addThemeFiles(base builtIn: String, endingWith ending: [String]) throws(SheenError) {
        var base = builtIn
        for index in 0..<max(1, sources.count) {
            let isLast = index >= sources.count - 1
            let bytes = sources.isEmpty ? [] : try Files.read(sources[index], limit: Limit.fileBytes)
            var lines = TextFile.lines(of: bytes)
            for entry in INIFile(bytes: bytes).entries where Self.fileKeys.contains(entry.key) {
                lines[entry.line - 1] = ""
            }
            lines = ["[theme]", "base = " + base] + lines + (isLast ? ending : [])
            base = isLast ? "theme.ini" : "packed-base-\(index + 1).ini"
            files.append((base, Array((lines.filter { !$0.isEmpty }.joined(separator: "\n") + "\n").utf8)))
        }
    }
}
