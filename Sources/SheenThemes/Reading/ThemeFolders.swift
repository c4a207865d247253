import SheenBase
import SheenSystem
import SheenWidgets

/// Where themes are found by their names.
package enum ThemeFolders {
    private static var all: [String] {
        ["/etc/sheen/themes", "/usr/local/share/sheen/themes", "/usr/share/sheen/themes"]
    }

    /// The file that a folder stands for, or the path itself.
    package static func file(at path: String) -> String { Files.isDirectory(path) ? path + "/theme.ini" : path }

    /// The files of the installed themes of that name, best first.
    package static func files(named name: String) -> [String] {
        installed.filter { $0.name.asciiLowercased == name.asciiLowercased }.map { file(at: $0.path) }
    }

    /// Where the file of a theme of that name would be installed.
    package static func places(for name: String) -> [String] { all.map { "\($0)/\(name)/theme.ini" } }

    package static func error(forUnknown name: String) -> SheenError {
        let names = Theme.builtIn.map { $0.name } + installed.map { $0.name }
        return SheenError(
            "there is no theme \(name.excerpt); choose \(names.alternatives), or give a path such as ./theme.ini")
    }

    /// The file that `base` names: by its path, as a folder beside the theme's, or as an installed theme. Files in
    /// `chain` are skipped, so a theme can build on the installed theme of the same name that it overrides.
    /// - Parameter chain: The theme, and those that build on it.
    static func base(_ name: String, of path: String, besides chain: [String]) throws(SheenError) -> String {
        let folder = Files.directory(of: path)
        let isPath = name.includes("/") || name.includes(".")
        let neighbour = Files.directory(of: Files.directory(of: Files.canonical(path))) + "/" + name + "/theme.ini"
        let candidates =
            isPath
            ? [file(at: Files.absolute(name, from: folder))]
            : [neighbour].filter { Files.kind(of: $0) != nil } + files(named: name)
        if let found = candidates.first(where: { !chain.contains(Files.canonical($0)) }) {
            return Files.canonical(found)
        }
        throw candidates.isEmpty ? error(forUnknown: name) : SheenError("\(name.excerpt) would build on itself")
    }

    private static var installed: [(name: String, path: String)] {
        all.flatMap { folder in
            Files.names(in: folder).map { ($0, folder + "/" + $0) }.filter { Files.isDirectory($0.1) }
        }
    }
}
