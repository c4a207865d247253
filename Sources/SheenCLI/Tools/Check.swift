import Sheen
import SheenDaemon
import SheenModel

/// `sheen check` and `sheen assets`, which read what the daemon would and draw nothing.
enum Check {
    /// A file with no section but `[sheen]` is a config, and any other a theme.
    static func run(on argument: String) throws(Exit) {
        let path: String = ThemeFolders.file(at: argument)
        let file: INIFile
        do { file = try INIFile(path: path) } catch { throw .failure(error) }
        let isConfig: Bool =
            file.entries.contains { $0.section == "sheen" } || file.entries.allSatisfy { $0.section.isEmpty }
        var settings = Settings()
        var theme: Theme = .default
        var problems: [String] = []
        if isConfig {
            problems = settings.read(file, at: path)
            do { theme = try settings.themes.load(settings.theme) } catch { problems.append(error.description) }
            if let problem = settings.languageProblem(with: theme) { problems.append("\(path): \(problem)") }
        } else {
            (theme, problems) = Theme.read(file, at: path)
        }
        // If these cannot be written, the status still tells.
        for problem in problems { try? FileDescriptor.standardError.writeLine(problem.printableLine) }
        guard problems.isEmpty else { ThisProcess.exit(1) }

        try Program.output("\(path): a sound \(isConfig ? "config" : "theme")".printableLine)
        let missing = fonts(of: theme, in: settings)?.missingCharacters(in: words(of: theme, in: settings)) ?? []
        if !missing.isEmpty {
            try Program.output("No font on this machine has: " + missing.map { String($0) }.joined(separator: " "))
        }
    }

    /// Files by their paths, and libraries that are loaded on demand by their names.
    static func assets(for settings: Settings, isLean: Bool) -> [String] {
        let theme: Theme = settings.themes.loadFirst(of: [settings.theme], log: .standardError).theme
        let fonts = fonts(of: theme, in: settings)
        let words = words(of: theme, in: settings)
        for weight in [FontWeight.regular, .bold] {
            _ = fonts.map {
                Paragraph(Array(words.unicodeScalars.filter { !$0.isControl }), weight: weight, fonts: $0)
            }
        }
        let libraries: [String] =
            Paragraph.libraries(for: words) + (theme.failure.address.isEmpty ? [] : [QRMatrix.libraryName])
        let loadable = DynamicLibrary.canBeLoaded ? libraries : []
        let spareFonts = isLean ? [] : fonts?.pathsReplacedByBuiltIn ?? []
        let all =
            settings.files + settings.localeFiles + theme.paths + spareFonts + (fonts?.pathsInUse ?? []) + loadable
        return all.indices.filter { !all[..<$0].contains(all[$0]) }.map { all[$0] }
    }

    /// All that the splash may say by itself, with the letters of its keyboard.
    private static func words(of theme: Theme, in settings: Settings) -> String {
        var configuration = settings.configuration
        configuration.style.words = theme.words
        let model = Model(configuration)
        return model.words.all + model.keyboardLayout.lower.joined()
    }

    private static func fonts(of theme: Theme, in settings: Settings) -> FontFamily? {
        do {
            return try theme.fontFamily(systemFontsUnder: settings.fontDirectory)
        } catch {
            Log.standardError.warning("text cannot be shown: \(error.description)")
            return nil
        }
    }
}
