import Sheen
import SheenProtocol

/// Finds a theme by its name or path, and fits it to this machine.
package struct ThemeLibrary {
    private static var folders: [String] {
        ["/etc/sheen/themes", "/usr/local/share/sheen/themes", "/usr/share/sheen/themes"]
    }

    package var reducesMotion: Bool = false
    package var usesFirmware: Bool = false

    package init() {}

    /// The file that a folder stands for, or the path itself.
    package static func file(at path: String) -> String { Files.isDirectory(path) ? path + "/theme.ini" : path }

    /// A choice that means the same in any directory.
    package static func pinned(_ choice: String, in directory: String = ".") -> String {
        choice.isThemeName ? choice : Files.absolute(choice, from: directory)
    }

    package func load(_ choice: String) throws(SheenError) -> Theme {
        var theme: Theme = choice.isThemeName ? try Self.named(choice) : try Theme(file: Self.file(at: choice))
        theme.reducesMotion = theme.reducesMotion || reducesMotion
        if usesFirmware && theme.logo.prefersFirmware { theme.logo.firmware = FirmwareLogo() }
        return theme
    }

    /// The first that can be loaded, or else the default, since the splash must come up.
    package func loadFirst(of choices: [String], log: Log) -> Theme {
        for choice in choices + ["default"] {
            do { return try load(choice) } catch { log.warning("\(error.description); going on without that theme") }
        }
        return .default
    }

    private static func named(_ name: String) throws(SheenError) -> Theme {
        if let entry = Theme.builtIn.first(where: { $0.name == name.asciiLowercased }) { return entry.make() }
        let installed: [(name: String, path: String)] = folders.flatMap { folder in
            Files.names(in: folder).map { ($0, folder + "/" + $0) }.filter { Files.isDirectory($0.1) }
        }
        guard let entry = installed.first(where: { $0.name.asciiLowercased == name.asciiLowercased }) else {
            let names: [String] = Theme.builtIn.map { $0.name } + installed.map { $0.name }
            throw SheenError(
                "there is no theme \(name.excerpt); choose \(names.alternatives), or give a path such as ./theme.ini")
        }
        return try Theme(file: file(at: entry.path))
    }
}
