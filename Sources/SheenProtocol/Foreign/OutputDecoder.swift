import SheenSystem

/// The ways in which tools print their progress. None is guessed, as a leading number means something else in each.
package enum ProgressFormat: String, CaseIterable, Sendable {
    case percent, zenity, gauge, dd, apt, fsck, rauc, mender
}

/// Reads a tool's output a line at a time. Lines that are no progress go to the details.
package struct OutputDecoder: CommandDecoder {
    private enum GaugeBlock {
        case outside
        case opened
        case text([String])
    }

    /// The part of the bar that apt's downloads take, if there are any.
    private static var downloadShare: Double { 30 }
    /// Where each of e2fsck's passes starts, and the last one ends.
    private static var passes: [Double] { [0, 70, 90, 92, 95, 100] }

    private let format: ProgressFormat?
    private let totalBytes: Double?
    private var line: LineBuffer = LineBuffer()
    private var block: GaugeBlock = .outside
    private var hasDownloaded: Bool = false
    /// Mender 3 draws a ruler, and then a dot under each of its columns.
    private var ruler: (columns: Double, dots: Double)?

    /// With no format, every line goes to the details.
    package init(_ format: ProgressFormat?, totalBytes: Double? = nil) {
        (self.format, self.totalBytes) = (format, totalBytes)
    }

    package mutating func decode(_ bytes: [UInt8]) -> [Command] {
        var commands: [Command] = []
        for byte in bytes {
            if let (columns, dots) = ruler, byte == UInt8(ascii: "."), line.bytes.isEmpty {
                ruler = (columns, dots + 1)
                commands.append(.percent(100 * (dots + 1) / columns))
            } else if let text = line.append(byte) ?? (endsReport(byte) ? line.take() : nil) {
                commands += interpret(text)
            }
        }
        return commands
    }

    package mutating func finish() -> [Command] { line.take().map { interpret($0) } ?? [] }

    /// These two start each report with a carriage return, so waiting for a line's end would show it a report late.
    private func endsReport(_ byte: UInt8) -> Bool {
        switch format {
        case .mender: byte == UInt8(ascii: "%") && line.bytes.dropLast().allSatisfy { $0.isDigit }
        case .dd: byte == UInt8(ascii: "s") && line.bytes.suffix(3).elementsEqual("B/s".utf8)
        default: false
        }
    }

    private mutating func interpret(_ raw: String) -> [Command] {
        let text: String = raw.trimmed
        guard !text.isEmpty else { return [] }
        let commands: [Command]? =
            switch format {
            case .percent: Self.percent(text)
            case .zenity: Self.zenity(text)
            case .gauge: gauge(text)
            case .dd: dd(text)
            case .apt: apt(text)
            case .fsck: Self.fsck(text)
            case .rauc: Self.rauc(text)
            case .mender: mender(text)
            case nil: nil
            }
        return commands ?? [.log(raw)]
    }

    /// `pv -n -t` puts the seconds first.
    private static func percent(_ text: String) -> [Command]? {
        guard let (first, rest) = text.leadingNumber else { return nil }
        if rest.isEmpty || rest.trimmed == "%" { return [.percent(first)] }
        return Double(decimal: rest.trimmed).map { [.percent($0)] }
    }

    private static func zenity(_ text: String) -> [Command]? {
        if let label = text.after("#") { return [.message(withoutMarkup(label.trimmed))] }
        if let state = text.after("pulsate:") { return state.trimmed == "false" ? [] : [.pulse] }
        return text.leadingNumber.map { [.percent($0.value)] }
    }

    private static func withoutMarkup(_ label: String) -> String {
        let escapes: [(String, String)] = [
            ("\\n", "\n"), ("\\t", " "), ("\\\\", "\\"), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""),
            ("&apos;", "'"),
        ]
        var (plain, rest): ([UInt8], ArraySlice<UInt8>) = ([], Array(label.utf8)[...])
        while let byte = rest.first {
            if let (escape, meaning) = escapes.first(where: { rest.starts(with: $0.0.utf8) }) {
                plain += meaning.utf8
                rest = rest.dropFirst(escape.utf8.count)
            } else if byte == UInt8(ascii: "<"), rest.dropFirst().first?.isBlank == false,
                let end = rest.firstIndex(of: UInt8(ascii: ">"))
            {
                rest = rest[end...].dropFirst()
            } else {
                plain.append(rest.removeFirst())
            }
        }
        return String(utf8: plain)
    }

    /// A number, or between two `XXX` lines a number and then text.
    private mutating func gauge(_ text: String) -> [Command]? {
        let number: [Command]? = Double(decimal: text).map { [.percent($0)] }
        switch (block, text) {
        case (.outside, "XXX"): block = .opened
        case (.outside, _): return number
        case (.opened, "XXX"): block = .outside
        case (.opened, _):
            block = .text(number == nil ? [text] : [])
            return number ?? []
        case (.text(let lines), "XXX"):
            block = .outside
            return [.message(lines.joined(separator: "\n"))]
        case (.text(let lines), _): block = .text(lines.prefix(7) + [text])
        }
        return []
    }

    /// The count of bytes comes first, and the rate last, in every language.
    private func dd(_ text: String) -> [Command]? {
        guard let (bytes, rest) = text.leadingNumber, rest.hasPrefix(" "), rest.hasSuffix("/s") else { return nil }
        return totalBytes.map { [.percent(100 * bytes / $0)] } ?? [.pulse, .message(text)]
    }

    /// `KIND:SUBJECT:PERCENT:TEXT`, where both the subject and the text may have colons.
    private mutating func apt(_ text: String) -> [Command]? {
        let fields: [String] = text.pieces(separatedBy: ":")
        guard fields[0] == "dlstatus" || fields[0] == "pmstatus",
            let place = fields.indices.dropFirst(2).first(where: { Double(decimal: fields[$0]) != nil }),
            let percent = Double(decimal: fields[place])
        else { return nil }
        hasDownloaded = hasDownloaded || fields[0] == "dlstatus"
        let border: Double = hasDownloaded ? Self.downloadShare : 0
        let overall: Double = fields[0] == "dlstatus" ? border * percent / 100 : border + (100 - border) * percent / 100
        return [.percent(overall), .message(fields[(place + 1)...].joined(separator: ":"))]
    }

    /// `PASS CURRENT MAXIMUM DEVICE`.
    private static func fsck(_ text: String) -> [Command]? {
        let fields: [String] = text.pieces(separatedBy: " ")
        guard fields.count >= 4, let pass = Int(fields[0]), (1...5).contains(pass),
            let current = Double(decimal: fields[1]),
            let maximum = Double(decimal: fields[2])
        else { return nil }
        return [.percent(passes[pass - 1] + (passes[pass] - passes[pass - 1]) * (current / maximum).clamped(to: 0...1))]
    }

    private static func rauc(_ text: String) -> [Command]? {
        guard let (percent, rest) = text.leadingNumber, let message = rest.after("% ") else { return nil }
        return [.percent(percent), .message(message)]
    }

    private mutating func mender(_ text: String) -> [Command]? {
        if text.hasPrefix("|--") { ruler = (Double(text.utf8.count), 0) }
        if text.hasPrefix("|--") || (text.hasPrefix("50% ") && text.hasSuffix(" 100%")) { return [] }
        guard let (percent, rest) = text.leadingNumber, rest == "%" else { return nil }
        return [.percent(percent)]
    }
}
