import SheenBase

/// wget's rows of dots, or its bar with `--progress=bar:force`. Neither is translated.
struct WgetFormat {
    /// The styles default, binary, mega and giga: the dots in a cluster, a row's columns, and the bytes of a dot.
    private static var dotStyles: [(cluster: Int, width: Int, bytes: Double)] {
        [(10, 55, 1024), (16, 51, 8192), (8, 54, 65_536), (8, 36, 1_048_576)]
    }

    /// The size that was last announced.
    private var length: Double?
    /// The rows of dots since ``speedOfRows`` was worked out.
    private var recentRows: (bytes: Double, seconds: Double) = (0, 0)
    /// Nil until the rows have taken a second. A single row is often read from a buffer, in no time at all.
    private var speedOfRows: Double?

    mutating func read(_ text: String) -> [Command]? {
        noteLength(in: text)
        if let (name, _) = text.split(before: "%[") {
            return (name + "%").lastPercentage.map { report(Self.transfer(afterBarIn: text), at: $0) }
        }
        if text.includes("<=>") && Meter.hasReading(text) { return report(Self.transfer(afterBarIn: text), at: nil) }
        return readDots(text)
    }

    /// Looks for `Length: 10000000 (9.5M)`, whose word is translated.
    mutating func noteLength(in text: String) {
        guard let (bytes, rest) = text.split(before: ": ")?.tail.after(": ")?.leadingNumber, rest.hasPrefix(" (")
        else { return }
        length = bytes
    }

    /// The figures with the announced size as their total, if the percentage shows that size to be this file's.
    func withLength(_ transfer: Transfer, at percent: Double?) -> Transfer {
        guard let length, let percent, let bytes = transfer.bytes,
            abs(100 * bytes / length - percent) <= 2
        else { return transfer }
        return Transfer(bytes: percent == 100 ? length : min(bytes, length), total: length, speed: transfer.speed)
    }

    /// Whether the line starts like one of wget's rows of dots, as hardly any other tool's line would.
    static func hasDots(_ text: String) -> Bool {
        guard let rest = text.leadingNumber?.rest.after("K ") else { return false }
        return rest.utf8.prefix { " .,".utf8.contains($0) }.count >= 10
    }

    private func report(_ transfer: Transfer, at percent: Double?) -> [Command] {
        [percent.map { .percent($0) } ?? .pulse]
            + (transfer.isEmpty ? [] : [.transfer(withLength(transfer, at: percent))])
    }

    /// The bytes so far and the speed follow the bar.
    private static func transfer(afterBarIn text: String) -> Transfer {
        let fields: [String] = text.pieces(separatedBy: "]").dropFirst().last?.fields ?? []
        guard fields.count >= 2, fields[1].hasSuffix("/s") else { return Transfer() }
        return Transfer(bytes: Quantity.binaryValue(in: fields[0]), speed: Quantity.binaryValue(in: fields[1]))
    }

    /// Reads a row of dots: an offset, the dots, the percentage if the size is known, and the speed.
    private mutating func readDots(_ text: String) -> [Command]? {
        let fields: [String] = text.fields
        guard fields.first?.leadingNumber?.rest == "K" else { return nil }
        let rest: [String] = Array(fields.dropFirst().drop { $0.utf8.allSatisfy { ".,".utf8.contains($0) } })
        guard let first = rest.first else { return [] }
        let percent: Double? = first.lastPercentage
        let speed: String? = rest.dropFirst(percent == nil ? 0 : 1).first
        let bytes: Double = Self.bytesOfDots(in: text)
        // Without its unit, the speed may have been cut short. Commas stand for what an earlier try has fetched.
        if let speed, speed.utf8.contains(where: { $0.isLetter }), !text.includes("K ,") {
            addRow(of: bytes, speed: Quantity.binaryValue(in: speed) ?? 0)
        }
        let transfer = Transfer(bytes: Quantity.binaryValue(in: fields[0]).map { $0 + bytes }, speed: speedOfRows)
        if percent != nil { return report(transfer, at: percent) }
        // A row that is cut short may end within its percentage.
        return first.leadingNumber.map { $0.rest.isEmpty ? [] : report(transfer, at: nil) }
    }

    private mutating func addRow(of bytes: Double, speed: Double) {
        guard speed > 0 else { return }
        recentRows = (recentRows.bytes + bytes, recentRows.seconds + bytes / speed)
        guard recentRows.seconds >= 1 else { return }
        speedOfRows = recentRows.bytes / recentRows.seconds
        recentRows = (0, 0)
    }

    /// The bytes that a row's dots stand for, which its offset does not include. A short row is padded, so its layout
    /// tells its style. 0 if no style fits.
    private static func bytesOfDots(in text: String) -> Double {
        let row: [UInt8] = Array(text.utf8.drop { $0 != UInt8(ascii: " ") }.prefix { !$0.isDigit })
        let clusters: [Int] = row.split(separator: UInt8(ascii: " ")).map { $0.count }
        let style = dotStyles.first { style in
            // The figure after the dots is aligned to the right.
            (style.width...style.width + 2).contains(row.count) && clusters.allSatisfy { $0 <= style.cluster }
                && clusters.dropLast().allSatisfy { $0 == style.cluster }
        }
        return Double(clusters.reduce(0, +)) * (style?.bytes ?? 0)
    }
}
