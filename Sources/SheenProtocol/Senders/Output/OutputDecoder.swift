import SheenBase

/// The ways in which tools print their progress. The format is never guessed, as a leading number means something else
/// in each.
package enum ProgressFormat: String, CaseIterable, Sendable {
    case percent, zenity, gauge, dd, apt, fsck, rauc, mender, curl, wget, rsync, bmaptool, any
}

/// Reads a tool's output a line at a time. Lines that are no progress go to the details.
///
/// Each format reads one line, and gives nil for a line that it does not recognise. It gives `fail` where the tool
/// announces a failure.
package struct OutputDecoder: CommandDecoder {
    private let format: ProgressFormat?
    private var line: TerminalLine = TerminalLine()
    /// A line that the cursor has gone back over. It goes to the details unless the next one is drawn over it.
    private var exposed: String?

    private var complaint: Complaint = Complaint()
    private var unknownTool: AnyFormat
    private var apt: AptFormat = AptFormat()
    private var curl: CurlFormat = CurlFormat()
    private var dd: DDFormat
    private var gauge: GaugeFormat = GaugeFormat()
    private var mender: MenderFormat = MenderFormat()
    private var rauc: RAUCFormat = RAUCFormat()
    private var rsync: RsyncFormat = RsyncFormat()
    private var wget: WgetFormat = WgetFormat()

    /// With no format, every line goes to the details.
    package init(_ format: ProgressFormat?, totalBytes: Double? = nil) {
        self.format = format
        dd = DDFormat(totalBytes: totalBytes)
        unknownTool = AnyFormat(totalBytes: totalBytes)
    }

    package mutating func decode(_ bytes: [UInt8]) -> [OutputEvent] {
        var events: [OutputEvent] = []
        for byte in bytes {
            if byte == UInt8(ascii: "."), line.isEmpty, let progress = mender.readDot() {
                events.append(.command(progress))
            } else if let frame = line.add(byte) {
                events += read(frame)
            }
        }
        return events
    }

    package mutating func finish() -> [OutputEvent] {
        let last = line.end(.lineFeed)
        return read(last) + curl.finish().map { .command($0.withoutCredentials) }
    }

    /// The error that the tool has printed and has not recovered from, if its format gives no `fail` for it.
    package var error: String? { complaint.line?.withoutCredentials }

    /// The progress in a line that has not ended.
    ///
    /// Meters begin each report with a carriage return, so waiting for the line's end would show it a report late.
    package var unfinishedProgress: [OutputEvent] {
        // In the other formats, a line that is cut short would be read as a different number.
        guard let format, [.dd, .mender, .curl, .wget, .rsync, .bmaptool, .any].contains(format) else { return [] }
        var copy: OutputDecoder = self
        return copy.read(line.unfinished).filter { event in
            event.command.map { ["progress", "transfer"].contains($0.verb) } ?? true
        }
    }

    /// Drops the line so far, for when the bytes that follow it have been left out.
    package mutating func abandonLine() { line.clear() }

    private mutating func read(_ frame: TerminalLine.Frame) -> [OutputEvent] {
        var events: [OutputEvent] = []
        for part in frame.isRedrawn ? Meter.separate(frame.text) : [frame.text] where !part.trimmed.isEmpty {
            let text: String = part.trimmed
            let found: (events: [OutputEvent], saysMore: Bool)? =
                format == .any ? unknownTool.read(text, in: frame) : read(text).map { ($0.map { .command($0) }, false) }
            events += (found?.events ?? []).map { event in
                event.command.map { .command($0.withoutCredentials) } ?? event
            }
            let isWords: Bool = found?.saysMore ?? true
            if isWords { complaint.read(text, as: format) } else { complaint.noteProgress(as: format) }
            exposed = isWords && !(frame.isRedrawn && Meter.hasReading(part) && found == nil) ? part : nil
        }
        guard frame.ending == .lineFeed, let lasting = exposed.take() else { return events }
        return events + [.command(.log(lasting.withoutCredentials))]
    }

    private mutating func read(_ text: String) -> [Command]? {
        switch format {
        case .percent: PercentFormat.read(text)
        case .zenity: ZenityFormat.read(text)
        case .gauge: gauge.read(text)
        case .dd: dd.read(text)
        case .apt: apt.read(text)
        case .fsck: FsckFormat.read(text)
        case .rauc: rauc.read(text)
        case .mender: mender.read(text)
        case .curl: curl.read(text)
        case .wget: wget.read(text)
        case .rsync: rsync.read(text)
        case .bmaptool: BmaptoolFormat.read(text)
        case .any, nil: nil
        }
    }
}
