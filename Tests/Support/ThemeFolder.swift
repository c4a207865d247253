import Foundation
import Sheen

/// A theme's folder.
struct ThemeFolder {
    static let example = Project.root + "/Examples/Themes/harbour"

    let directory = try! TemporaryDirectory()

    @discardableResult
    func write(_ text: String) throws -> String { try directory.write(text.utf8, to: "theme.ini") }

    func theme(_ text: String) throws -> Theme { try Theme(file: write(text)) }

    func problems(_ text: String) throws -> [String] {
        Theme.read(try INIFile(path: write(text)), at: directory.path + "/theme.ini").problems.map {
            $0.replacingOccurrences(of: directory.path + "/", with: "")
        }
    }

    /// Runs Python in the folder, with Pillow.
    func draw(_ code: String) throws {
        try run(
            "/usr/bin/python3", "-c", "import os, sys; from PIL import Image; os.chdir(sys.argv[1])\n" + code,
            directory.path)
    }

    func image(_ name: String) throws -> Image {
        try Image(png: Files.read(directory.path + "/" + name, limit: 1 << 26))
    }

    func picture(_ text: String, size: (Int, Int) = (320, 240), _ lines: String...) throws -> Image {
        let stage = try Stage(size, theme: theme(text))
        try stage.play(lines)
        return try stage.picture()
    }
}
