import SheenBase

/// curl's table, or its bar with `-#`.
struct CurlFormat {
    static var errorPrefix: String { "curl: (" }

    /// With `--retry`, an error is the result only if nothing follows from it.
    private var error: String?

    mutating func read(_ text: String) -> [Command]? {
        let report: [Command]? = Self.readMeter(text)
        if report != nil || text.hasPrefix("Warning: ") { error = nil }
        if text.hasPrefix(Self.errorPrefix) { error = text }
        return report
    }

    func finish() -> [Command] { error.map { [.fail($0)] } ?? [] }

    static func readMeter(_ text: String) -> [Command]? {
        if text.hasPrefix("% Total ") || text.hasPrefix("Dload ") { return [] }
        let fields: [String] = text.fields
        let afterBar: [String] = Array(fields.drop { $0.utf8.allSatisfy { "#=-O".utf8.contains($0) } })
        // While the size is unknown, the bar is a few marks that fly about.
        if afterBar.isEmpty { return [.pulse] }
        if afterBar.count == 1, let (percent, rest) = afterBar[0].leadingNumber, rest == "%" {
            return [.percent(percent)]
        }
        return readRow(fields)
    }

    /// A row starts with three pairs of a percentage and a size: in all, received and sent. The present speed is last.
    static func readRow(_ fields: [String]) -> [Command]? {
        guard fields.count >= 8, fields.allSatisfy({ $0.utf8.first?.isDigit == true || $0.hasPrefix("--:") }),
            let overall = Int(fields[0]), let received = Int(fields[2]), let sent = Int(fields[4])
        else { return nil }
        // With no size to go by, the total is what has come so far.
        let isUnknown: Bool = received == 0 && sent == 0 && (overall == 100 || fields[1] == "0")
        let figures: [Double?] = fields.map { Quantity.binaryValue(in: $0) }
        let bytes: Double = (figures[3] ?? 0) + (figures[5] ?? 0)
        let transfer = Transfer(
            bytes: bytes, total: isUnknown ? nil : figures[1], speed: figures.dropFirst(11).first ?? nil)
        return [isUnknown ? .pulse : .percent(Double(overall))] + (bytes > 0 ? [.transfer(transfer)] : [])
    }
}
