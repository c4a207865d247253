import SheenBase

/// Percentages, counts and sizes, in the lines of a tool that has no format of its own.
struct AnyFormat {
    /// A line that starts so is no meter, whatever numbers it has.
    private static var complaints: [String] { ["error", "fatal", "warning"] }

    private let totalBytes: Double?
    /// Whether the last meter was redrawn in place. The plain lines that follow such a one are mostly its summary.
    private var drawsInPlace: Bool = false
    /// The letters of the last plain line that was taken for a summary. If they come again, it was a meter after all.
    private var summary: [UInt8]?
    private var lastTotal: Double = 0
    private var rsync: RsyncFormat = RsyncFormat()

    init(totalBytes: Double?) { self.totalBytes = totalBytes }

    mutating func read(_ text: String, in line: TerminalLine.Frame) -> [OutputEvent]? {
        guard text.utf8.contains(where: { $0.isDigit }),
            !Self.complaints.contains(where: text.asciiLowercased.hasPrefix)
        else {
            return nil
        }
        if let commands = readKnownMeter(text) { return commands.map { .command($0) } }
        guard let reading = reading(in: text, of: line) else { return nil }
        if reading.percent != nil {
            let isPlain = !line.isRedrawn && line.ending != .goingBack
            let isSummary = drawsInPlace && isPlain && summary != Meter.letters(of: text)
            summary = isSummary ? Meter.letters(of: text) : nil
            if isSummary { return nil }
            drawsInPlace = !isPlain
        }
        // git passes on its server's meters, which are over before the download begins.
        let isRemote = text.hasPrefix("remote: ") && reading.percent != nil && reading.count != nil
        return isRemote ? [] : [.reading(reading)]
    }

    /// Whether a line belongs in the details though it has a reading, as "[3/7] Checking" and "Failed at 40%" do.
    static func saysMore(_ text: String, than events: [OutputEvent], in line: TerminalLine.Frame) -> Bool {
        guard case .reading(let reading)? = events.first else { return false }
        let lasts = !line.isRedrawn || line.ending == .lineFeed
        return (reading.percent == nil && lasts) || ["error", "fail"].contains(where: text.asciiLowercased.includes)
    }

    /// curl and rsync give bytes with no unit, and dd gives its one size in three ways.
    private mutating func readKnownMeter(_ text: String) -> [Command]? {
        if text.includes(" bytes (") { return DDFormat.read(text, totalBytes: totalBytes) }
        return CurlFormat.readRow(text.fields) ?? rsync.readProgress(text)
    }

    private mutating func reading(in text: String, of line: TerminalLine.Frame) -> Reading? {
        let figures = Figures(in: text)
        var reading = Reading(
            meter: String(utf8: text.utf8.prefix { !$0.isDigit }.filter { $0.isLetter }), percent: figures.percent,
            count: figures.count, transfer: figures.transfer, isRedrawn: line.isRedrawn)
        // In a line that has not ended, `12/34` may be the start of `12/345`, or of a date.
        if let count = reading.count, line.ending == .open, !line.isRedrawn || count.total < lastTotal { return nil }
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
}
