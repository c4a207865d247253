import Sheen
import SheenImport
import Testing

@testable import SheenTestSupport

/// A small Plymouth theme, and what the import makes of it.
final class PlymouthSample {
    let directory: TemporaryDirectory
    private(set) var omissions: [String] = []
    private var entries: [INIFile.Entry] = []

    /// Each picture's red is its place in the list, by which its copy is known.
    init(_ module: String, keys: String = "", script: String = "", pictures: [String] = []) throws {
        directory = try TemporaryDirectory()
        try Files.makeDirectory(folder)
        let file = """
            [Plymouth Theme]
            ModuleName=\(module)
            [\(module)]
            ImageDir=/usr/share/plymouth/themes/sample
            ScriptFile=/usr/share/plymouth/themes/sample/sample.script
            \(keys)
            """
        try directory.write(file.utf8, to: "download/sample.plymouth")
        try directory.write(script.utf8, to: "download/sample.script")
        for (index, name) in pictures.enumerated() {
            let scene = Scene(40, 20, makeLayer(0, 0, 40, 20, fill: .color(Color(hex: UInt32(index % 256) << 16))))
            try Files.makeDirectory(Files.directory(of: folder + "/" + name))
            try directory.write(scene.picture(at: 0).png(), to: "download/" + name)
        }
    }

    var folder: String { directory.path + "/download" }
    var output: String { directory.path + "/output" }
    var parts: [String] { entries.filter { ["image", "frames"].contains($0.key) }.map(\.section) }

    /// What it writes must be a theme without mistakes.
    func imported() throws -> PlymouthSample {
        let result = try PlymouthImport(folder)
        try result.write(to: output)
        omissions = result.omissions
        let file = try INIFile(path: output + "/theme.ini")
        entries = file.entries
        #expect(SplashTheme.read(file, at: output + "/theme.ini").problems == [])
        return self
    }

    /// The keys' values, between bars.
    subscript(section: String, keys: String...) -> String {
        keys.map { key in entries.last { $0.section == section && $0.key == key }?.value ?? "none" }
            .joined(separator: "|")
    }

    func frames(_ section: String) throws -> [Int] {
        let folder = output + "/" + self[section, "frames"]
        return try Files.names(in: folder).map { try Image(file: folder + "/" + $0)[0, 0].channels[2] }
    }

    func says(_ words: String) -> Bool { omissions.contains { $0.includes(words) } }
}

/// The names of a series of pictures.
func numbered(_ prefix: String, _ numbers: ClosedRange<Int>) -> [String] {
    numbers.map { "\(prefix)\($0).png" }
}
