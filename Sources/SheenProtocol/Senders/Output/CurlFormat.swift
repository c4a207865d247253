import SheenBase

/// curl's table, its other table with `-Z`, or its bar with `-#`.
struct CurlFormat {
    static var errorPrefix: String { "curl: (" }

    /// The last error. With `--retry`, it is the result only if no progress or warning follows it.
    private var error: String?

    mutating func read(_ text: String) -> [Command]? {
        let report: [Command]? = Self.readMeter(text)
        if report != nil || text.hasPrefix("Warning: ") { error = nil }
        if text.hasPrefix(Self.errorPrefix) { error = text }
        return report
    }

    func finish() -> [Command] { error.map { [.fail($0)] } ?? [] }

    static func readMeter(_ text: String) -> [Command]? {
        if text.hasPrefix("% Total ") || text.hasPrefix("Dload ") || text.hasPrefix("DL% ") { return [] }
        let fields: [String] = text.fields
        let afterBar: [String] = Array(fields.drop { $0.utf8.allSatisfy { "#=-O".utf8.contains($0) } })
        // While the size is unknown, the bar is a few marks that fly about.
        if afterBar.isEmpty { return [.pulse] }
        if afterBar.count == 1, let (percent, rest) = afterBar[0].leadingNumber, rest == "%" {
            return [.percent(percent)]
        }
        return readRow(fields)
    }

    /// A row of either table. They differ in the column at which the times begin.
    static func readRow(_ fields: [String]) -> [Command]? {
        guard fields.count >= 8,
            fields.allSatisfy({ $0.utf8.first?.isDigit == true || $0 == "--" || $0.hasPrefix("--:") })
        else { return nil }
        return fields[7].includes(":") ? readParallelRow(fields) : readSingleRow(fields)
    }

    /// Reads a row of the `-Z` table: the percentages received and sent, which are `--` while a size is unknown, and
    /// then the bytes received and sent. The speed is last.
    private static func readParallelRow(_ fields: [String]) -> [Command]? {
        guard fields.count >= 10, fields[..<2].allSatisfy({ $0 == "--" || UInt8($0) != nil }), Int(fields[4]) != nil,
            Int(fields[5]) != nil
        else { return nil }
        let figures: [Double?] = fields.map { Quantity.binaryValue(in: $0) }
        let (received, sent): (Double, Double) = (figures[2] ?? 0, figures[3] ?? 0)
        let percent: Double? = figures[sent > received ? 1 : 0]
        let transfer = Transfer(bytes: received + sent, speed: figures[fields.count - 1])
        return [percent.map { .percent($0) } ?? .pulse] + (received + sent > 0 ? [.transfer(transfer)] : [])
    }

    /// Three pairs of a percentage and a size come first: in all, received and sent. The present speed is last.
    private static func readSingleRow(_ fields: [String]) -> [Command]? {
        guard let overall = Int(fields[0]), let received = Int(fields[2]), let sent = Int(fields[4]) else { return nil }
        // With no size to go by, the total is what has come so far.
        let isUnknown: Bool = received == 0 && sent == 0 && (overall == 100 || fields[1] == "0")
        let figures: [Double?] = fields.map { Quantity.binaryValue(in: $0) }
        let bytes: Double = (figures[3] ?? 0) + (figures[5] ?? 0)
        let transfer = Transfer(
            bytes: bytes, total: isUnknown ? nil : figures[1], speed: figures.dropFirst(11).first ?? nil)
        return [isUnknown ? .pulse : .percent(Double(overall))] + (bytes > 0 || !isUnknown ? [.transfer(transfer)] : [])
    }
}
