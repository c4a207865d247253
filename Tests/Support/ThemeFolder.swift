import Foundation
import Sheen
import SheenSettings
import SheenThemeTools

/// A theme's folder.
struct ThemeFolder {
    static let gallery = Project.root + "/Examples/Themes"
    static let example = gallery + "/harbour"

    let directory = try! TemporaryDirectory()

    @discardableResult
    func write(_ text: String) throws -> String { try directory.write(text.utf8, to: "theme.ini") }

    func theme(_ text: String) throws -> SplashTheme { try SplashTheme(file: write(text)) }

    func problems(_ text: String) throws -> [String] {
        SplashTheme.read(try INIFile(path: write(text)), at: directory.path + "/theme.ini").problems.map {
            $0.replacingOccurrences(of: directory.path + "/", with: "")
        }
    }

    /// Runs Python in the folder, with Pillow.
    func draw(_ code: String) throws {
        try run(
            "/usr/bin/python3", "-c", "import os, sys; from PIL import Image; os.chdir(sys.argv[1])\n" + code,
            directory.path)
    }

    func path(_ name: String) -> String { directory.path + "/" + name }

    func image(_ name: String) throws -> Image { try Image(file: path(name)) }

    /// What `sheen check` finds at one size: its errors, and then its warnings.
    func findings(_ text: String, size: (Int, Int) = (480, 300)) throws -> [String] {
        let theme = try theme(text)
        let findings = Findings(
            about: theme, words: ThemeWords(theme, settings: Settings()),
            on: [Viewport(PixelSize(width: size.0, height: size.1))], fontDirectory: Project.fontDirectory)
        return (findings.errors.map { "error: " + $0 } + findings.warnings).map {
            $0.replacingOccurrences(of: directory.path + "/", with: "")
        }
    }

    func picture(_ text: String, size: (Int, Int) = (320, 240), _ lines: String...) throws -> Image {
        let stage = try Stage(size, theme: theme(text))
        try stage.play(lines)
        return try stage.picture()
    }
}
