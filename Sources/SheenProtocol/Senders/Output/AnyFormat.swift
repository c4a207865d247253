import SheenBase

/// The last percentage on each line.
enum AnyFormat {
    static func read(_ text: String) -> [Command]? {
        guard let percent = text.lastPercentage else { return nil }
        // "Error: the disk is 100% full" must not be lost.
        let mayBeError: Bool = ["error", "fail"].contains { text.asciiLowercased.includes($0) }
        return [.percent(percent)] + (mayBeError ? [.log(text)] : [])
    }
}
