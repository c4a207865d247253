import SheenBase

/// Percentages, counts and sizes, in the lines of a tool that has no format of its own.
struct AnyFormat {
    /// A line that starts with one of these words is not a meter, whatever numbers it has.
    private static var complaints: [String] { ["error", "fatal", "warning"] }

    private let totalBytes: Double?
    private var wordings: Wordings = Wordings()
    /// The first count that looked like a date, for the most recent meter name and total.
    private var dateLike: (meter: String, count: Reading.Count)?
    private var lastTotal: Double = 0
    private var rsync: RsyncFormat = RsyncFormat()
    private var dd: DDFormat
    private var wget: WgetFormat = WgetFormat()

    init(totalBytes: Double?) {
        self.totalBytes = totalBytes
        dd = DDFormat(totalBytes: totalBytes)
    }

    /// - Returns: Nil for a line with no progress. `saysMore` is whether it belongs in the details all the same.
    mutating func read(_ text: String, in line: TerminalLine.Frame) -> (events: [OutputEvent], saysMore: Bool)? {
        if let commands = rsync.readProgress(text) { return (commands.map { .command($0) }, false) }
        let lowercased = text.asciiLowercased
        guard text.utf8.contains(where: { $0.isDigit }), !Self.complaints.contains(where: lowercased.hasPrefix) else {
            return nil
        }
        if let commands = readKnownMeter(text) { return (commands.map { .command($0) }, false) }
        guard let reading = reading(in: text, of: line) else { return nil }
        // git passes on its server's meters, which are over before the download begins.
        if text.hasPrefix("remote: ") && reading.percent != nil && reading.count != nil { return ([], false) }

        // "[3/7] Checking" and "Failed at 40%" belong in the details however often such lines come.
        let lasts = !line.isRedrawn || line.ending == .lineFeed
        let isNews = (reading.percent == nil && lasts) || ["error", "fail"].contains(where: lowercased.includes)
        guard !isNews, !line.isRedrawn, !reading.wording.isEmpty else { return ([.reading(reading)], isNews) }
        switch wordings.add(text, wording: reading.wording) {
        case .first: return ([.reading(reading)], true)
        case .again(let first):
            return ([.reading(reading)] + (first.map { [.wasMeter($0.withoutCredentials)] } ?? []), false)
        }
    }

    /// curl gives bytes with no unit, wget gives them as dots, and dd gives its one size in three ways.
    private mutating func readKnownMeter(_ text: String) -> [Command]? {
        wget.noteLength(in: text)
        if text.includes(" bytes (") || DDFormat.isCountOfRecords(text), let commands = dd.read(text) {
            return commands
        }
        return CurlFormat.readRow(text.fields) ?? (WgetFormat.hasDots(text) ? wget.read(text) : nil)
    }

    private mutating func reading(in text: String, of line: TerminalLine.Frame) -> Reading? {
        let figures = Figures(in: text)
        var reading = Reading(
            meter: String(utf8: text.utf8.prefix { !$0.isDigit }.filter { $0.isLetter }), label: figures.label,
            wording: figures.wording, percent: figures.percent, count: figures.count, transfer: figures.transfer,
            isRedrawn: line.isRedrawn, mayBeStray: !line.isRedrawn && !figures.isPlainlyProgress)
        if text.includes("%[") { reading.transfer = wget.withLength(reading.transfer, at: reading.percent) }
        // pv returns the cursor only after a report, so its first report is not marked as redrawn. No ordinary line has
        // such a speed and bar.
        if line.ending == .goingBack, text.includes("B/s] ["), reading.count == nil { reading.mayBeStray = false }
        // In a line that has not ended, `12/34` may be the start of `12/345`, or of a date.
        if let count = reading.count, line.ending == .open, !line.isRedrawn || count.total < lastTotal { return nil }
        tellCountFromDate(in: &reading)
        lastTotal = reading.count?.total ?? lastTotal
        guard reading.percent == nil, reading.count == nil else { return reading }
        // A size by itself is progress only where it is redrawn.
        guard line.isRedrawn, !reading.transfer.isEmpty else { return nil }
        if let totalBytes, let bytes = reading.transfer.bytes {
            reading.percent = min(100, 100 * bytes / totalBytes)
            reading.transfer = Transfer(bytes: bytes, total: totalBytes, speed: reading.transfer.speed)
        }
        return reading
    }

    /// Drops a count that looks like a date, until its first number has risen after the same leading words.
    private mutating func tellCountFromDate(in reading: inout Reading) {
        guard let count = reading.count else { return }
        if let dateLike, dateLike.meter == reading.meter, dateLike.count.total == count.total {
            if count.number > dateLike.count.number {
                reading.mayBeStray = false
                return
            }
        } else if count.mayBeDate {
            dateLike = (reading.meter, count)
        }
        if count.mayBeDate { reading.count = nil }
    }
}
