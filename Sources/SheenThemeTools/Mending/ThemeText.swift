import SheenBase
import SheenThemes

/// A theme file whose keys can be set, each in its place.
struct ThemeText {
    private var lines: [String]

    init(_ text: String) { lines = text.trimmed.pieces(separatedBy: "\n") }

    var text: String { lines.joined(separator: "\n") + "\n" }
    var file: INIFile { INIFile(bytes: Array(text.utf8)) }

    func value(of key: String, in section: String) -> String? {
        file.entries.last { $0.section == section && $0.key == key }?.value
    }

    mutating func set(_ key: String, to value: String, in section: String) {
        let entries = file.entries.filter { $0.section == section }
        let line = "\(key) = \(value)"
        if let old = entries.last(where: { $0.key == key }) {
            lines[old.line - 1] = line
        } else if let last = entries.last {
            lines.insert(line, at: last.line)
        } else {
            lines += ["", SplashTheme.heading(of: section), line]
        }
    }
}
