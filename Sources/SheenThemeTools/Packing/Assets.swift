import SheenBase
import SheenPictures
import SheenSettings
import SheenSystem
import SheenText
import SheenThemes
import SheenWidgets

/// What the splash needs in an initramfs, besides the program.
package enum Assets {
    /// Files by their paths, and libraries that are loaded on demand by their names.
    package static func list(for settings: Settings, isLean: Bool, log: Log) -> [String] {
        let theme = settings.themes.loadFirst(of: [settings.theme], log: log).theme
        let words = ThemeWords(theme, settings: settings)
        var fontPaths: [String] = []
        do {
            for fonts in try words.families(of: theme, for: words.text, systemFontsUnder: settings.fontDirectory) {
                fontPaths += (isLean ? [] : fonts.pathsReplacedByBuiltIn) + fonts.pathsInUse
            }
        } catch {
            log.warning("text cannot be shown: \(error.description)")
        }
        // Errors are ignored, since a file that is not a picture needs no library.
        let decoders = theme.pictureFiles.flatMap { file in
            (try? PictureFormat(of: file))?.libraries(for: try? file.decoder()).map { $0.name } ?? []
        }
        let libraries = Paragraph.libraries(for: words.text) + decoders
        var all: [String] = []
        for asset in settings.files + settings.localeFiles + theme.paths + fontPaths
            + (DynamicLibrary.canBeLoaded ? libraries : [])
        where !all.contains(asset) {
            all.append(asset)
        }
        return all
    }
}
