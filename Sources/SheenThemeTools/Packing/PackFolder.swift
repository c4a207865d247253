import SheenBase
import SheenSystem
import SheenThemes
import SheenValues

/// The folder that a theme is packed into, and what an earlier `pack` has left there.
///
/// A packed `theme.ini` starts with a comment for each file that `pack` wrote, with a fingerprint of its contents. Only
/// a file that still has that fingerprint is ever removed. New files get names that are free, so the earlier theme
/// stays whole until its `theme.ini` is replaced.
struct PackFolder {
    typealias File = (name: String, bytes: [UInt8])

    private static var themeName: String { "theme.ini" }
    private static var heading: String {
        "# Written by sheen pack. Change the theme that it came from, and pack that again.\n"
    }
    private static var recordPrefix: String { "# packed file: " }

    private let path: String
    /// The earlier pack's files, less any that the theme being packed needs.
    private var replaceable: [(name: String, fingerprint: String)] = []
    /// An earlier `theme.ini` that has no record of its files, and so may have been edited.
    private var unrecorded: [UInt8]?
    private var files: [File] = []

    /// - Parameter sources: The files of the theme that is being packed.
    init(_ path: String, keeping sources: [String]) throws(SheenError) {
        self.path = path
        guard !OutputFolder.names(in: path).isEmpty else { return }
        let themeFile = path + "/" + Self.themeName
        let needed = sources.compactMap(Files.identity)
        let bytes = (try? Files.readWithoutWaiting(themeFile, limit: Limit.fileBytes)) ?? []
        let entries = INIFile(bytes: bytes).entries
        guard entries.contains(where: { $0.key == "packed-from" }),
            Files.identity(of: themeFile).map(needed.contains) == false
        else { throw SheenError("\(path) is not empty; give a new folder, so that nothing is overwritten") }

        let records = TextFile.lines(of: bytes).compactMap { $0.after(Self.recordPrefix)?.pieces(separatedBy: " ") }
        if records.isEmpty {
            unrecorded = bytes
            replaceable = namedFiles(in: entries).compactMap { name in fingerprint(of: name).map { (name, $0) } }
        } else {
            let body = Array(bytes.split(separator: 0x0A, maxSplits: records.count + 1).last ?? [])
            guard records.contains([Self.themeName, body.fingerprint]) else {
                throw SheenError(
                    "\(themeFile) has been edited since it was packed; give a new folder, or remove this one")
            }
            replaceable = records.filter {
                $0.count == 2 && Self.isPackedName($0[0]) && fingerprint(of: $0[0]) == $0[1]
            }
            .map { ($0[0], $0[1]) }
        }
        replaceable.removeAll { Files.identity(of: path + "/" + $0.name).map(needed.contains) == true }
    }

    var byteCount: Int { files.reduce(0) { $0 + $1.bytes.count } }

    /// Adds a file and returns its name, which is `STEM.ENDING` unless another file has that.
    mutating func add(_ bytes: [UInt8], stem: String, ending: String) -> String {
        let name = freeName(stem: stem, ending: ending, fingerprint: bytes.fingerprint)
        files.append((name, bytes))
        return name
    }

    mutating func addThemeFile(_ body: [UInt8]) {
        let records = (files + [(Self.themeName, body)]).map {
            "\(Self.recordPrefix)\($0.name) \($0.bytes.fingerprint)\n"
        }
        files.append((Self.themeName, Array((Self.heading + records.joined()).utf8) + body))
    }

    /// Writes the new files, and removes those of the earlier pack.
    /// - Returns: Warnings for the user.
    func write() throws(SheenError) -> [String] {
        let folder = try OutputFolder(path)
        let backup = freeName(stem: Self.themeName, ending: "old", fingerprint: "")
        if let unrecorded { try folder.add(unrecorded, as: backup) }
        for file in files { try folder.add(file.bytes, as: file.name) }
        // A picture may have come out beyond the packed format's limits, and a boot must not be the first to find out.
        _ = try SplashTheme(file: folder.draft + "/" + Self.themeName)
        try folder.finish()
        for (name, _) in replaceable where !files.contains(where: { $0.name == name }) {
            try Files.removeIfPresent(path + "/" + name)
        }
        return unrecorded == nil
            ? [] : ["the earlier \(Self.themeName) may have been edited, so it is kept as \(backup)"]
    }

    /// A name that no other file has. The same contents keep an earlier pack's name, so packing twice changes nothing.
    private func freeName(stem: String, ending: String, fingerprint: String) -> String {
        var name = "\(stem).\(ending)"
        var number = 1
        while Files.kind(of: path + "/" + name) != nil,
            !replaceable.contains(where: { $0.name == name && $0.fingerprint == fingerprint })
        {
            number += 1
            name = "\(stem)-\(number).\(ending)"
        }
        return name
    }

    private func fingerprint(of name: String) -> String? {
        (try? Files.readWithoutWaiting(path + "/" + name, limit: 1 << 30))?.fingerprint
    }

    /// The files that a packed theme with no record names, and those that its bases name.
    private func namedFiles(in entries: [INIFile.Entry], depth: Int = 0) -> [String] {
        let names = entries.flatMap { $0.value.pieces(separatedBy: ",") }.map { $0.pieces(separatedBy: ":")[0].trimmed }
            .filter(Self.isPackedName)
        let bases = names.filter { $0.hasSuffix(".ini") && depth < 8 }.compactMap {
            try? INIFile(path: path + "/" + $0)
        }
        return names + bases.flatMap { namedFiles(in: $0.entries, depth: depth + 1) }
    }

    private static func isPackedName(_ name: String) -> Bool {
        [("packed-", ".pixels"), ("packed-font-", ".otf"), ("packed-base-", ".ini")].contains { stem, ending in
            guard let number = name.after(stem)?.utf8.dropLast(ending.utf8.count) else { return false }
            return name.hasSuffix(ending) && number.allSatisfy { $0.isDigit || $0 == UInt8(ascii: "-") }
        }
    }
}
