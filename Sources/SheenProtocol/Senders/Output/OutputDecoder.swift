import SheenBase

/// The ways in which tools print their progress. None is guessed, as a leading number means something else in each.
package enum ProgressFormat: String, CaseIterable, Sendable {
    case percent, zenity, gauge, dd, apt, fsck, rauc, mender, curl, wget, rsync, bmaptool, any
}

/// Reads a tool's output a line at a time. Lines that are no progress go to the details.
///
/// Each format reads one line, and gives nil for one that is not its own. It gives `fail` where the tool announces one.
package struct OutputDecoder: CommandDecoder {
    /// What does not fit is dropped, so an endless line costs nothing.
    private static var lineBytes: Int { 4096 }

    private let format: ProgressFormat?
    private let totalBytes: Double?
    private var line: [UInt8] = []
    /// Whether this line began after a carriage return, and so is drawn over another.
    private var isRedrawn: Bool = false
    /// A line that a carriage return has ended. It goes to the details unless the next one is drawn over it.
    private var exposed: String?

    private var complaint: Complaint = Complaint()
    private var apt: AptFormat = AptFormat()
    private var curl: CurlFormat = CurlFormat()
    private var gauge: GaugeFormat = GaugeFormat()
    private var mender: MenderFormat = MenderFormat()
    private var rauc: RAUCFormat = RAUCFormat()
    private var rsync: RsyncFormat = RsyncFormat()

    /// With no format, every line goes to the details.
    package init(_ format: ProgressFormat?, totalBytes: Double? = nil) {
        self.format = format
        self.totalBytes = totalBytes
    }

    package mutating func decode(_ bytes: [UInt8]) -> [Command] {
        var commands: [Command] = []
        for byte in bytes {
            if byte == 0x0A || byte == 0x0D || byte == 0 {
                commands += endLine(byReturn: byte == 0x0D)
            } else if byte == UInt8(ascii: "."), line.isEmpty, let progress = mender.readDot() {
                commands.append(progress)
            } else if line.count < Self.lineBytes {
                line.append(byte)
            }
        }
        return commands
    }

    package mutating func finish() -> [Command] {
        endLine(byReturn: false) + curl.finish().map { $0.withoutCredentials }
    }

    /// The error that the tool has printed and has not got over, if its format gives no `fail` for it.
    package var error: String? { complaint.line?.withoutCredentials }

    /// The progress in a line that has not ended.
    ///
    /// Meters begin each report with a carriage return, so waiting for the line's end would show it a report late.
    package var unfinishedProgress: [Command] {
        // In the others, a line that is cut short reads as another number.
        guard let format, [.dd, .mender, .curl, .wget, .rsync, .bmaptool, .any].contains(format) else { return [] }
        var copy: OutputDecoder = self
        return copy.endLine(byReturn: true).filter { ["progress", "message"].contains($0.verb) }
    }

    /// Drops the line so far, for when the bytes that follow it have been left out.
    package mutating func abandonLine() { line.removeAll() }

    private mutating func endLine(byReturn: Bool) -> [Command] {
        let text = String(utf8: line).printable
        line.removeAll(keepingCapacity: true)
        var commands: [Command] = []
        for part in isRedrawn ? Meter.separate(text) : [text] where !part.trimmed.isEmpty {
            let read: [Command]? = read(part.trimmed)
            commands += (read ?? []).map { $0.withoutCredentials }
            if read == nil { complaint.read(part.trimmed, as: format) } else { complaint.noteProgress(as: format) }
            exposed = read == nil && !(isRedrawn && Meter.hasReading(part)) ? part : nil
        }
        isRedrawn = byReturn
        guard !byReturn, let lasting = exposed else { return commands }
        exposed = nil
        return commands + [.log(lasting.withoutCredentials)]
    }

    private mutating func read(_ text: String) -> [Command]? {
        switch format {
        case .percent: PercentFormat.read(text)
        case .zenity: ZenityFormat.read(text)
        case .gauge: gauge.read(text)
        case .dd: DDFormat.read(text, totalBytes: totalBytes)
        case .apt: apt.read(text)
        case .fsck: FsckFormat.read(text)
        case .rauc: rauc.read(text)
        case .mender: mender.read(text)
        case .curl: curl.read(text)
        case .wget: WgetFormat.read(text)
        case .rsync: rsync.read(text)
        case .bmaptool: BmaptoolFormat.read(text)
        case .any: AnyFormat.read(text)
        case nil: nil
        }
    }
}
