import SheenBase
import SheenPictures
import SheenProtocol
import SheenSystem
import SheenThemes
import SheenWidgets

/// Finds a theme by its name or path, and fits it to this machine.
package struct ThemeLibrary {
    /// Where the hooks put the packed form of the configured theme, in an initramfs.
    private static var packedFile: String { "/usr/share/sheen/packed/theme.ini" }

    package var reducesMotion: Bool = false
    package var usesFirmware: Bool = false
    /// Called before each picture is read. Many pictures can take seconds on slow storage, and the daemon must still
    /// feed its watchdog.
    package var beforeEachPicture: () -> Void = {}

    package init() {}

    /// The theme's name, or its path made absolute, so that it means the same in any directory.
    package static func pinned(_ choice: String, in directory: String = ".") -> String {
        choice.isThemeName ? choice : Files.absolute(choice, from: directory)
    }

    /// For a tool's argument, where a bare name may also be a folder's.
    package static func choice(typed: String) -> String {
        typed.isThemeName && Files.kind(of: typed + "/theme.ini") != nil ? "./" + typed : typed
    }

    /// Nil for a built-in theme. An installed theme named `light` wins, as it may be older than the built-in theme.
    package static func file(for choice: String) throws(SheenError) -> String? {
        guard choice.isThemeName else { return ThemeFolders.file(at: choice) }
        let name = choice.asciiLowercased
        if name == "default" || name == "classic" { return nil }
        if let installed = ThemeFolders.files(named: name).first { return installed }
        guard Theme.builtIn.contains(where: { $0.name == name }) else { throw ThemeFolders.error(forUnknown: choice) }
        return nil
    }

    /// The files that a theme's soundness depends on, whether or not it loads.
    package func paths(for choice: String) -> [String] {
        guard let path = try? Self.file(for: choice) else { return ThemeFolders.places(for: choice) }
        let opener = ThemeFileOpener(within: OpeningBudget(), beforeEachFile: beforeEachPicture)
        // A missing path may yet appear as a folder with a theme.ini in it.
        guard let theme = try? SplashTheme.read(at: path, opener: opener).theme else {
            return [path, path + "/theme.ini"]
        }
        return theme.paths + theme.origin.mentions
    }

    /// A picture whose decoder is missing is left out, and is recorded in the theme's `origin`.
    package func load(_ choice: String, within allowance: OpeningBudget = .unlimited) throws(SheenError)
        -> SplashTheme
    {
        let opener = ThemeFileOpener(within: allowance, needsDecoders: false, beforeEachFile: beforeEachPicture)
        var theme = try read(choice, opener: opener)
        theme.widgets.reducesMotion = theme.widgets.reducesMotion || reducesMotion
        if usesFirmware && theme.logo.prefersFirmware { theme.logo.firmware = FirmwareLogo() }
        return theme
    }

    /// The first theme that can be loaded, or else the default, since the splash must come up.
    /// - Returns: The theme and its choice. `isWhole` is false if some of its pictures have yet to be surveyed.
    package func loadFirst(of choices: [String], log: Log) -> (theme: SplashTheme, choice: String, isWhole: Bool) {
        for choice in choices + ["default"] {
            do {
                let allowance = OpeningBudget.atStart
                let theme = try load(choice, within: allowance)
                for problem in theme.origin.warnings { log.warning(problem) }
                return (theme, choice, allowance.hasAllFindings)
            } catch {
                log.warning("\(error.description); going on without that theme")
            }
        }
        return (SplashTheme(), "default", true)
    }

    private func read(_ choice: String, opener: ThemeFileOpener) throws(SheenError) -> SplashTheme {
        // Outside an initramfs there is no such file.
        let packed = (try? INIFile(path: Self.packedFile))?.entries ?? []
        if packed.contains(where: { $0.key == "packed-from" && $0.value == choice }) {
            return try SplashTheme(file: Self.packedFile)
        }
        if let path = try Self.file(for: choice) { return try SplashTheme(file: path, opener: opener) }
        guard let entry = Theme.builtIn.first(where: { $0.name == choice.asciiLowercased }) else {
            return SplashTheme()
        }
        var theme = SplashTheme(entry.make())
        theme.origin.base = entry.name
        return theme
    }
}
