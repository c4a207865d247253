import SheenBase

/// `rsync --info=progress2`: the bytes so far, a percentage, the speed, and more.
struct RsyncFormat {
    /// Its closing line gives only the kind of error, and the first one the cause.
    private var cause: String?

    mutating func read(_ text: String) -> [Command]? {
        if text.hasPrefix("rsync: ") { cause = cause ?? text }
        if text.hasPrefix("rsync error: ") { return [.log(text), .fail(cause ?? text)] }
        return Self.readMeter(text)
    }

    static func readMeter(_ text: String) -> [Command]? {
        let fields: [String] = text.fields
        guard fields.count >= 3, fields[0].utf8.first?.isDigit == true, fields[2].hasSuffix("B/s") else { return nil }
        return fields[1].lastPercentage.map { [.percent($0)] }
    }
}
