import Sheen
import SheenDaemon

/// What the splash needs in an initramfs, besides the program.
package enum Assets {
    /// Files by their paths, and libraries that are loaded on demand by their names.
    package static func list(for settings: Settings, isLean: Bool, log: Log) -> [String] {
        let theme = settings.themes.loadFirst(of: [settings.theme], log: log).theme
        let words = ThemeWords(theme, settings: settings).text
        var fontPaths: [String] = []
        do {
            let fonts = try theme.fontFamily(systemFontsUnder: settings.fontDirectory)
            ThemeWords.load(fonts, for: words)
            fontPaths = (isLean ? [] : fonts.pathsReplacedByBuiltIn) + fonts.pathsInUse
        } catch {
            log.warning("text cannot be shown: \(error.description)")
        }
        // A picture that cannot be read needs no library.
        let decoders = theme.pictureFiles.compactMap { (try? PictureFormat(of: $0))?.library?.name }
        let libraries =
            Paragraph.libraries(for: words) + (theme.failure.address.isEmpty ? [] : [QRMatrix.libraryName]) + decoders
        var all: [String] = []
        for asset in settings.files + settings.localeFiles + theme.paths + fontPaths
            + (DynamicLibrary.canBeLoaded ? libraries : [])
        where !all.contains(asset) {
            all.append(asset)
        }
        return all
    }
}
