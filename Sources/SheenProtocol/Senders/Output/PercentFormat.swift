import SheenBase

/// A number on each line, as from `pv -n`.
enum PercentFormat {
    static func read(_ text: String) -> [Command]? {
        guard let (first, rest) = text.leadingNumber else { return nil }
        if rest.isEmpty || rest.trimmed == "%" { return [.percent(first)] }
        // `pv -n -t` puts the seconds first.
        return Double(decimal: rest.trimmed).map { [.percent($0)] }
    }
}
