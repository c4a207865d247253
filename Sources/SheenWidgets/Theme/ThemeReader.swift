import SheenLayers

/// Hands out a theme file's values by their kinds, and keeps what is wrong with them. A key that is not there, or is
/// wrong, leaves its variable alone.
final class ThemeReader {
    private static var mostFrames: Int { 240 }
    private static var mostLanguages: Int { 100 }

    /// The one that keys are looked for in.
    var section: String = ""
    /// Every key that has been asked for.
    private(set) var known: [(section: String, key: String)] = []

    private let file: INIFile
    private let path: String
    private let entries: [INIFile.Entry]
    private var problems: [(line: Int, text: String)] = []

    init(_ file: INIFile, at path: String) {
        self.file = file
        self.path = path
        entries = file.entries
    }

    /// Each `[words CODE]`. One beyond the limit is reported as unknown.
    var languageSections: [(name: String, language: Language)] {
        var sections: [(name: String, language: Language)] = []
        for entry in entries where sections.count < Self.mostLanguages {
            guard let code = entry.section.after("words-"), let language = Language(code) else { continue }
            if !sections.contains(where: { $0.name == entry.section }) { sections.append((entry.section, language)) }
        }
        return sections
    }

    /// Once all keys have been asked for.
    func report() -> [String] {
        let unknown: [(line: Int, text: String)] = entries.lazy.filter { entry in
            !self.known.contains { $0.section == entry.section && Self.matches(entry.key, $0.key) }
        }.prefix(100).map { ($0.line, self.explain(unknown: $0)) }
        return file.report(problems + unknown, in: path)
    }

    func read(_ key: String, _ value: inout Color) {
        value = take(key, "a colour such as #rgb, #rrggbb or #rrggbbaa") { Color($0) } ?? value
    }

    func read(_ key: String, _ value: inout [Color]) {
        let colors: [Color]? = take(key, "1 to 32 colours such as #rgb, #rrggbb or #rrggbbaa") { text in
            let parts: [Color?] = text.utf8.split { $0.isBlank || $0 == UInt8(ascii: ",") }.map {
                Color(String(utf8: $0))
            }
            return (1...32).contains(parts.count) && !parts.contains(nil) ? parts.compactMap { $0 } : nil
        }
        value = colors ?? value
    }

    func read(_ key: String, _ value: inout Bool) { value = take(key, "yes or no") { Bool(word: $0) } ?? value }

    func read(_ key: String, _ value: inout Double, in range: ClosedRange<Double>) {
        value = number(key, in: range) ?? value
    }

    func number(_ key: String, in range: ClosedRange<Double>, unit: String = "pt") -> Double? {
        take(key, "a number from \(range.lowerBound.decimalText) to \(range.upperBound.decimalText)") { text in
            let digits: String =
                text.asciiLowercased.hasSuffix(unit) ? String(utf8: text.utf8.dropLast(unit.utf8.count)) : text
            return Double(decimal: digits.trimmed).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    /// From a percentage.
    func fraction(_ key: String, in range: ClosedRange<Double> = 0...100) -> Double? {
        number(key, in: range, unit: "%").map { $0 / 100 }
    }

    /// The place of the value among the names.
    func choice(_ key: String, among names: [String]) -> Int? {
        take(key, names.alternatives) { text in
            let name: String = text.asciiLowercased
            return names.firstIndex(of: name == "centre" ? "center" : name)
        }
    }

    /// It may be empty.
    func text(_ key: String) -> String? { entry(key)?.value.printable }

    func qrText(_ key: String) -> String? {
        take(key, "at most \(Limit.qrCodeBytes) bytes") {
            $0.utf8.count <= Limit.qrCodeBytes ? $0.printable : nil
        }
    }

    func picture(_ key: String) -> PictureFile? {
        var picture: PictureFile?
        load(key) { name throws(SheenError) in picture = try PictureFile(resolve(name)) }
        return picture
    }

    /// The PNGs in a folder, in the order of their numbers.
    func frames(_ key: String) -> [PictureFile] {
        var frames: [PictureFile] = []
        load(key) { name throws(SheenError) in
            let folder: String = resolve(name)
            let names: [String] = Files.names(in: folder).filter {
                $0.asciiLowercased.hasSuffix(".png") && !$0.hasPrefix(".")
            }
            guard (1...Self.mostFrames).contains(names.count) else {
                throw SheenError(
                    "\(folder) must be a folder of 1 to \(Self.mostFrames) PNG files, and has \(names.count)")
            }
            for name in names { frames.append(try PictureFile(folder + "/" + name)) }
        }
        return frames
    }

    func fonts(_ key: String, isList: Bool = false) -> [FontFile] {
        var fonts: [FontFile] = []
        load(key) { value throws(SheenError) in
            let names: [String] =
                isList ? value.pieces(separatedBy: ",").map { $0.trimmed }.filter { !$0.isEmpty } : [value]
            guard names.count <= 32 else { throw SheenError("a chain has at most 32 fonts") }
            for name in names {
                let font = try FontFile(resolve(name))
                _ = try Typeface(font)
                fonts.append(font)
            }
        }
        return fonts
    }

    private func resolve(_ name: String) -> String { Files.absolute(name, from: Files.directory(of: path)) }

    /// The last one counts.
    private func entry(_ key: String) -> INIFile.Entry? {
        known.append((section, key))
        return entries.last { $0.section == section && Self.matches($0.key, key) }
    }

    /// Nil if the key is not set, or if `parse` does not find what is expected.
    private func take<Value>(_ key: String, _ expected: String, parse: (String) -> Value?) -> Value? {
        guard let entry = entry(key), !entry.value.isEmpty, entry.value.asciiLowercased != "auto" else { return nil }
        if let value = parse(entry.value) { return value }
        problems.append((entry.line, "[\(section)] \(entry.key) must be \(expected), not \(entry.value.excerpt)"))
        return nil
    }

    private func load(_ key: String, _ open: (String) throws(SheenError) -> Void) {
        guard let entry = entry(key), !entry.value.isEmpty else { return }
        do { try open(entry.value) } catch {
            problems.append((entry.line, "[\(section)] \(entry.key): \(error.description)"))
        }
    }

    /// A key for several colours can be written as for one, and any with the British spelling.
    private static func matches(_ written: String, _ key: String) -> Bool {
        guard written != key, key.hasSuffix("color") || key.hasSuffix("colors") else { return written == key }
        let stem = String(utf8: key.utf8.dropLast(key.hasSuffix("s") ? 2 : 1))
        return written.after(stem).map { ["r", "ur"].contains($0) || (key.hasSuffix("s") && $0 == "urs") } ?? false
    }

    private func explain(unknown entry: INIFile.Entry) -> String {
        let keys: [String] = known.filter { $0.section == entry.section }.map { $0.key }
        let home: String? = known.first { $0.key == entry.key }.map { "; it goes in a section such as [\($0.section)]" }
        if entry.section.isEmpty { return "\(entry.key.excerpt) comes before any section" + (home ?? "") }
        guard !keys.isEmpty else {
            return "there is no section \(entry.section.excerpt)"
                + entry.section.suggestion(among: known.map { $0.section })
        }
        let hint: String = entry.key.suggestion(among: keys)
        return "[\(entry.section)] has no key \(entry.key.excerpt)" + (hint.isEmpty ? home ?? "" : hint)
    }
}
