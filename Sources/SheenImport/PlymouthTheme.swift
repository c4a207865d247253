import SheenBase
import SheenPictures
import SheenSystem

/// A .plymouth file, and the files that it names.
final class PlymouthTheme {
    static var installed: String { "/usr/share/plymouth/themes/" }

    let path: String
    private let file: INIFile

    init(_ theme: String) throws(SheenError) {
        let isName = !theme.includes("/") && Files.kind(of: theme) == nil
        var path = Files.absolute(isName ? Self.installed + theme : theme)
        while path.utf8.count > 1 && path.hasSuffix("/") { path = String(utf8: path.utf8.dropLast()) }
        if Files.isDirectory(path) {
            let names = Files.names(in: path).filter { $0.hasSuffix(".plymouth") }
            let namesake = Files.name(of: path) + ".plymouth"
            guard names.count == 1 || names.contains(namesake) else {
                throw SheenError(
                    names.isEmpty ? "\(path) has no .plymouth file" : "name one of \(names.alternatives.printableLine)")
            }
            path += "/" + (names.count == 1 ? names[0] : namesake)
        }
        self.path = Files.canonical(path)
        file = try INIFile(path: path)
        if module.isEmpty { throw SheenError("\(path) is not a Plymouth theme: it has no ModuleName") }
    }

    /// A picture's file without its gamma, profile and orientation, which Plymouth ignores and Sheen would not.
    static func picture(at path: String) throws(SheenError) -> [UInt8] {
        PNGMetadata.removed(from: try Files.read(path, limit: 256 << 20))
    }

    var module: String { text("modulename", in: "plymouth-theme") ?? "" }
    var imageFolder: String { locate(text("imagedir") ?? "") ?? Files.directory(of: path) }

    /// The root of the system that the theme is installed in: empty for this system, nil if it is not installed.
    var root: String? { path.split(before: Self.installed)?.head }

    /// The value of a key, which is given in lower case. The section defaults to that of the theme's module.
    func text(_ key: String, in section: String? = nil) -> String? {
        let section = section ?? module
        return file.entries.first { $0.section == section && $0.key == key }?.value
    }

    func flag(_ key: String, in section: String? = nil) -> Bool? {
        text(key, in: section).map { Bool(word: $0) ?? false }
    }

    func number(_ key: String) -> Double? {
        guard let text = text(key)?.asciiLowercased else { return nil }
        guard let digits = text.after("0x") else { return Double(decimal: text) }
        return UInt32(digits, radix: 16).map { Double($0) }
    }

    /// Finds a file that the theme names by its installed path, even if the theme has only been downloaded.
    func locate(_ installedPath: String) -> String? {
        let folder = Files.directory(of: path)
        let rest = installedPath.split(before: "themes/")?.tail.after("themes/") ?? "./" + Files.name(of: installedPath)
        let name = rest.pieces(separatedBy: "/")[0]
        let own = folder + (rest.after(name) ?? "")
        // A theme may borrow another's pictures, as bgrt does.
        let isOwn = Files.name(of: path) == name + ".plymouth"
        let sibling = name == "." ? installedPath : Files.directory(of: folder) + "/" + rest
        return [sibling, isOwn ? own : installedPath, installedPath, own].first { Files.kind(of: $0) != nil }
    }
}
