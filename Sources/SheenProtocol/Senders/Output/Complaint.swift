import SheenBase

/// Finds the line in which a tool says that it has failed, for a caller that cannot see the tool's exit status.
///
/// It covers the tools that only print their error. Tools that announce a result give `fail` through their format.
struct Complaint {
    /// Nil while the tool has not complained.
    private(set) var line: String?

    /// Checks a line that is not a progress report.
    mutating func read(_ text: String, as format: ProgressFormat?) {
        if line == nil && Self.isComplaint(text, in: format) { line = text }
    }

    /// Clears the error when progress follows it, as the tool has recovered. dd and pv are exceptions: they print their
    /// meter once more after an error.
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
