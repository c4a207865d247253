import SheenBase

/// What apt writes to `APT::Status-Fd`: `KIND:SUBJECT:PERCENT:TEXT`, where the subject and the text may have colons.
struct AptFormat {
    /// The part of the bar that downloads take, if there are any.
    private static var downloadShare: Double { 30 }

    private var hasDownloaded: Bool = false
    private var hasFailed: Bool = false

    mutating func read(_ text: String) -> [Command]? {
        if let error = text.after("E: ") { return fail(error, logging: text) }
        let fields: [String] = text.pieces(separatedBy: ":")
        guard let place = fields.indices.dropFirst(2).first(where: { Double(decimal: fields[$0]) != nil }),
            let percent = Double(decimal: fields[place])
        else { return nil }
        let words: String = fields[(place + 1)...].joined(separator: ":")
        switch fields[0] {
        case "dlstatus":
            hasDownloaded = true
            return [.percent(Self.downloadShare * percent / 100), .message(words)]
        case "pmstatus":
            let start: Double = hasDownloaded ? Self.downloadShare : 0
            return [.percent(start + (100 - start) * percent / 100), .message(words)]
        case "pmerror": return fail(words, logging: text)
        default: return nil
        }
    }

    /// Only the first error becomes the failure, since it is the cause of the rest.
    private mutating func fail(_ cause: String, logging line: String) -> [Command] {
        defer { hasFailed = true }
        return [.log(line)] + (hasFailed ? [] : [.fail(cause)])
    }
}
