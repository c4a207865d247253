import SheenBase

/// `dd status=progress`. In every language, the first number is the count of bytes, and the speed comes last.
struct DDFormat {
    private struct Report {
        let bytes: Double
        let seconds: Double

        /// Whether `next` belongs to a new run. A summary alone does not show that, as dd also prints one for SIGUSR1,
        /// and so does each dd in a pipeline.
        func isOver(given next: Report) -> Bool {
            seconds < 1 || next.seconds < 0.95 * seconds || next.bytes < bytes / 2
        }
    }

    private let totalBytes: Double?
    /// What earlier runs have copied of the total.
    private var earlierBytes: Double = 0
    private var followsRecords: Bool = false
    /// The last report, if it came after the counts of records.
    private var summary: Report?

    init(totalBytes: Double?) { self.totalBytes = totalBytes }

    mutating func read(_ text: String) -> [Command]? {
        if Self.isCountOfRecords(text) { followsRecords = true }
        // Words can come before the count, but a colon means an error, and a percent sign another tool.
        guard text.hasSuffix("/s"), !text.utf8.contains(where: { $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "%") }),
            let bytes = Double(decimal: String(utf8: text.utf8.drop { !$0.isDigit }.prefix { $0.isDigit }))
        else { return nil }
        // The time stands before the speed. A very short one is written as `5.1e-05`.
        let seconds: Double? = text.includes("e-0") ? 0 : Quantity.all(in: Array(text.utf8)).dropLast().last?.number
        let done: Double = add(Report(bytes: bytes, seconds: seconds ?? 0))
        let transfer = Transfer(bytes: done, total: totalBytes, speed: Figures(in: text).transfer.speed)
        return [totalBytes.map { .percent(100 * done / $0) } ?? .pulse, .transfer(transfer)]
    }

    /// As in `3+1 records in`.
    static func isCountOfRecords(_ text: String) -> Bool {
        let parts: [String] = text.pieces(separatedBy: "+")
        return parts.count == 2 && parts[0].utf8.last?.isDigit == true && parts[1].utf8.first?.isDigit == true
            && !text.utf8.contains { ":.-".utf8.contains($0) }
    }

    /// - Returns: The bytes copied of the total. A run after the total is reached, such as a check, starts afresh.
    private mutating func add(_ report: Report) -> Double {
        if let totalBytes, let summary, summary.isOver(given: report) {
            earlierBytes += summary.bytes
            if earlierBytes >= totalBytes { earlierBytes = 0 }
        }
        summary = followsRecords ? report : nil
        followsRecords = false
        return earlierBytes + report.bytes
    }
}
