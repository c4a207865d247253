import SheenBase

/// Finds the line in which a tool says that it has failed, for a reader that cannot see its exit status.
///
/// It covers the tools that only print their error. Those that announce a result give `fail` through their format.
struct Complaint {
    /// Nil while the tool has not complained.
    private(set) var line: String?

    /// Takes a line that is no progress.
    mutating func read(_ text: String, as format: ProgressFormat?) {
        if line == nil && Self.isComplaint(text, in: format) { line = text }
    }

    /// dd and pv print their meter once more after an error. The other tools go on only if they have got over it.
    mutating func noteProgress(as format: ProgressFormat?) {
        if format != .dd && format != .percent { line = nil }
    }

    private static func isComplaint(_ text: String, in format: ProgressFormat?) -> Bool {
        switch format {
        case .percent: text.hasPrefix("pv: ") && !text.includes("warning")
        // In any language, a warning has one word before its next colon, and an error has several or a quoted name.
        case .dd:
            text.after("dd: ")?.pieces(separatedBy: ":")[0].utf8.dropLast(2).contains { " '".utf8.contains($0) } == true
        case .wget: text.hasPrefix("wget: ") || ["ERROR", "failed: ", "Cannot write to"].contains(where: text.includes)
        case .fsck: text.hasPrefix("e2fsck: ") || text.includes("UNEXPECTED INCONSISTENCY")
        case .mender: ["level=error", "severity=error", "ERRO["].contains(where: text.includes)
        case .any: text.asciiLowercased.hasPrefix("fatal: ") || text.asciiLowercased.hasPrefix("error: ")
        case .zenity, .gauge, .apt, .rauc, .curl, .rsync, .bmaptool, nil: false
        }
    }
}
