import SheenBase
import SheenLayers
import SheenSystem
import SheenValues

/// Reads typed values from a theme file, and collects the mistakes in it. A key that is missing or invalid leaves its
/// variable unchanged.
final class ThemeReader {
    private static var mostLanguages: Int { 100 }
    private static var mostParts: Int { 256 }
    private static var mostUnknownKeys: Int { 100 }

    /// The section that keys are looked up in.
    var section: String = "" {
        didSet { inSection = file.entries.indices.filter { file.entries[$0].section == section } }
    }
    /// The screen size and the scale with which lengths in percent and pixels are converted to points.
    var screen: Size = Scene.usualSize
    var scale: Double = 1
    /// The entries in force whose lengths are in percent or pixels. They are read again for each screen.
    var relativeLengths: [INIFile.Entry] = []
    /// A message for each key that is valid but has no effect.
    var remarks: [String] = []
    /// Every key that has been asked for.
    private(set) var known: [(section: String, key: String)] = []
    let opener: ThemeFileOpener

    private let file: INIFile
    private let path: String
    private var inSection: [Int] = []
    private var isKnown: [Bool]
    private var problems: [(line: Int, text: String)] = []

    init(_ file: INIFile, at path: String, opener: ThemeFileOpener = ThemeFileOpener()) {
        self.file = file
        self.path = path
        self.opener = opener
        isKnown = [Bool](repeating: false, count: file.entries.count)
    }

    /// The `[words CODE]` sections. Sections beyond the limit are reported as unknown.
    var languageSections: [(name: String, language: Language)] {
        sections(of: "words", limit: Self.mostLanguages).compactMap { name in
            name.after("words-").flatMap { Language($0) }.map { (name, $0) }
        }
    }

    /// The names of the `[KIND]` and `[KIND NAME]` sections, without duplicates.
    func sections(of kind: String, limit: Int = mostParts) -> [String] {
        var names: [String] = []
        for name in file.headings where names.count < limit && Self.kind(of: name) == kind && !names.contains(name) {
            names.append(name)
        }
        return names
    }

    func has(section name: String) -> Bool { file.headings.contains(name) }

    /// A message for each mistake and unknown key. Call it last, since a key that has not been read counts as unknown.
    func report() -> [String] {
        var unknown: [(line: Int, text: String)] = []
        for index in file.entries.indices where !isKnown[index] && unknown.count < Self.mostUnknownKeys {
            unknown.append((file.entries[index].line, explain(unknown: file.entries[index])))
        }
        return file.report(problems + unknown, in: path)
    }

    /// The entry for a key in the current section, which marks the key as known. If it is repeated, the last entry
    /// counts.
    func entry(_ key: String) -> INIFile.Entry? {
        known.append((section, key))
        var last: INIFile.Entry?
        for index in inSection where Self.matches(file.entries[index].key, key) {
            isKnown[index] = true
            last = file.entries[index]
        }
        return last
    }

    /// Whether a key is empty or `auto`, which clears what a base has set.
    func isAutomatic(_ key: String) -> Bool {
        entry(key).map { $0.value.isEmpty || $0.value.asciiLowercased == "auto" } ?? false
    }

    /// Hands over the value, in lower case, if the key is set. `parse` says whether it is what is expected.
    func take(_ key: String, _ expected: String, parse: (String) -> Bool) {
        guard !isAutomatic(key), let entry = entry(key) else { return }
        // A value that is pasted from a style sheet ends with a semicolon.
        let text = entry.value.hasSuffix(";") ? String(utf8: entry.value.utf8.dropLast()) : entry.value
        if !parse(text.asciiLowercased) { complain(about: entry, " must be \(expected), not \(entry.value.excerpt)") }
    }

    /// Passes the value of a key that names a file or a theme to `open`, unless it is empty, and records any error.
    func load(_ key: String, _ open: (String) throws(SheenError) -> Void) {
        guard let entry = entry(key), !entry.value.isEmpty else { return }
        do { try open(entry.value) } catch { complain(about: entry, ": " + error.description) }
    }

    /// Resolves a path relative to the theme file's folder, and records it in the opener's `mentions`.
    func resolve(_ name: String) -> String {
        let typed = Files.absolute(name, from: Files.directory(of: path))
        // Windows separates folders with backslashes, but on Linux a backslash can also be part of a name.
        let slashed = typed.pieces(separatedBy: "\\").joined(separator: "/")
        let resolved = slashed == typed || Files.kind(of: typed) != nil ? typed : slashed
        opener.mentions.append(resolved)
        return resolved
    }

    func complain(about entry: INIFile.Entry, _ problem: String) {
        // A shorthand is read once for each key that it stands for, but is reported only once.
        guard problems.last?.line != entry.line else { return }
        problems.append((entry.line, "\(SplashTheme.heading(of: section)) \(entry.key)\(problem)"))
    }

    func remark(_ text: String) { remarks.append(SplashTheme.heading(of: section) + " " + text) }

    /// Adds a remark if a part's main key, `image` or `text`, is repeated. Whoever copies a section may forget to
    /// rename it.
    func remarkIfRepeated(_ key: String) {
        guard inSection.count(where: { file.entries[$0].key == key }) > 1 else { return }
        remark("has \(key) twice, and only the last shows; give each part a name of its own")
    }

    private static func kind(of section: String) -> String { section.split(before: "-")?.head ?? section }

    /// Whether a written key means `key`. `color` is accepted for `colors`, and the British spelling for both.
    private static func matches(_ written: String, _ key: String) -> Bool {
        guard written != key, key.hasSuffix("color") || key.hasSuffix("colors") else { return written == key }
        let stem = String(utf8: key.utf8.dropLast(key.hasSuffix("s") ? 2 : 1))
        return written.after(stem).map { ["r", "ur"].contains($0) || (key.hasSuffix("s") && $0 == "urs") } ?? false
    }

    private func explain(unknown entry: INIFile.Entry) -> String {
        let keys: [String] = known.filter { $0.section == entry.section }.map { $0.key }
        let home: String? = known.first { $0.key == entry.key }.map {
            "; it goes in a section such as " + SplashTheme.heading(of: $0.section)
        }
        let kind = Self.kind(of: entry.section)
        if entry.section.isEmpty { return "\(entry.key.excerpt) comes before any section" + (home ?? "") }
        guard !keys.isEmpty else {
            if kind == "image" || kind == "label" { return "a file has at most \(Self.mostParts) \(kind)s" }
            let hint = kind.suggestion(among: known.map { $0.section } + ["image", "label", "spinner"])
            return "there is no section \(entry.section.excerpt)" + hint
        }
        let synonyms = [
            ("file", "image"), ("src", "image"), ("path", "image"), ("position", "anchor"), ("duration", "seconds"),
        ]
        let hint = (synonyms.first { $0.0 == entry.key && keys.contains($0.1) }?.1 ?? entry.key).suggestion(among: keys)
        let list =
            "; its keys are "
            + keys.indices.filter { !keys[..<$0].contains(keys[$0]) }.map { keys[$0] }.joined(separator: ", ")
        return "\(SplashTheme.heading(of: entry.section)) has no key \(entry.key.excerpt)"
            + (hint.isEmpty ? home ?? list : hint)
    }
}

extension SplashTheme {
    /// A section's name as people write it, such as `[image badge]`.
    package static func heading(of section: String) -> String {
        guard let (kind, name) = section.split(before: "-") else { return "[\(section)]" }
        return "[\(kind) \(String(utf8: name.utf8.dropFirst()))]".printableLine
    }
}
