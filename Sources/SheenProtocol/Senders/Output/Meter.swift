import SheenBase

/// Tells a tool's progress meter from its messages, whichever format was asked for, so that no meter is shown as an
/// error.
package enum Meter {
    /// The lines that are messages, and not progress reports.
    package static func words(among lines: [String]) -> [String] {
        let counting: [[UInt8]] = lines.filter { $0.lastPercentage != nil }.map { letters(of: $0) }
        return lines.filter { line in
            guard !isKnown(line.trimmed) else { return false }
            guard line.lastPercentage != nil else { return true }
            // "Disk 100% full" is said once, and "Copying 40%" again and again.
            let wording: [UInt8] = letters(of: line)
            return !wording.isEmpty && counting.count { $0 == wording } == 1
        }
    }

    /// Whether it has a percentage or a speed.
    static func hasReading(_ line: String) -> Bool { line.lastPercentage != nil || line.includes("B/s") }

    /// Splits a line into a meter and a message. A meter does not end its line, so a message may follow it directly.
    static func separate(_ line: String) -> [String] {
        if let (meter, words) = line.split(before: CurlFormat.errorPrefix) { return [meter, words] }
        guard let (head, tail) = line.split(before: "%"), head.utf8.last?.isDigit == true,
            tail.utf8.dropFirst().first?.isLetter == true
        else { return [line] }
        return [head + "%", String(utf8: tail.utf8.dropFirst())]
    }

    private static func isKnown(_ line: String) -> Bool {
        var dd = DDFormat(totalBytes: nil)
        var wget = WgetFormat()
        let reports: [[Command]?] = [
            dd.read(line), CurlFormat.readMeter(line), wget.read(line),
            RsyncFormat.readMeter(line), BmaptoolFormat.readMeter(line),
        ]
        return reports.contains { $0 != nil } || DDFormat.isCountOfRecords(line)
    }

    static func letters(of line: String) -> [UInt8] { line.utf8.filter { $0.isLetter || $0 >= 0x80 } }
}
