import SheenBase

/// wget's rows of dots, or its bar with `--progress=bar:force`. Neither is translated.
enum WgetFormat {
    /// The styles default, binary, mega and giga: the dots in a cluster, a row's columns, and the bytes of a dot.
    private static var dotStyles: [(cluster: Int, width: Int, bytes: Double)] {
        [(10, 55, 1024), (16, 51, 8192), (8, 54, 65_536), (8, 36, 1_048_576)]
    }

    static func read(_ text: String) -> [Command]? {
        if let (name, _) = text.split(before: "%[") {
            return (name + "%").lastPercentage.map { [.percent($0)] + transfer(afterBarIn: text) }
        }
        if text.includes("<=>") && Meter.hasReading(text) { return [.pulse] + transfer(afterBarIn: text) }
        return readDots(text)
    }

    /// Whether it starts as a row of dots does, and as hardly any other tool's line would.
    static func hasDots(_ text: String) -> Bool {
        guard let rest = text.leadingNumber?.rest.after("K ") else { return false }
        return rest.utf8.prefix { " .,".utf8.contains($0) }.count >= 10
    }

    /// The bytes so far and the speed follow the bar.
    private static func transfer(afterBarIn text: String) -> [Command] {
        let fields: [String] = text.pieces(separatedBy: "]").dropFirst().last?.fields ?? []
        guard fields.count >= 2, fields[1].hasSuffix("/s") else { return [] }
        return [
            .transfer(Transfer(bytes: Quantity.binaryValue(in: fields[0]), speed: Quantity.binaryValue(in: fields[1])))
        ]
    }

    /// An offset, the dots, the percentage if the size is known, and the speed.
    private static func readDots(_ text: String) -> [Command]? {
        let fields: [String] = text.fields
        guard fields.first?.leadingNumber?.rest == "K" else { return nil }
        let rest: [String] = Array(fields.dropFirst().drop { $0.utf8.allSatisfy { ".,".utf8.contains($0) } })
        guard let first = rest.first else { return [] }
        let percent: Double? = first.lastPercentage
        let speed: String? = rest.dropFirst(percent == nil ? 0 : 1).first
        // Without its unit, the speed may have been cut short.
        let transfer = Transfer(
            bytes: Quantity.binaryValue(in: fields[0]).map { $0 + bytesOfDots(in: text) },
            speed: speed.flatMap { $0.utf8.contains { $0.isLetter } ? Quantity.binaryValue(in: $0) : nil })
        if let percent { return [.percent(percent), .transfer(transfer)] }
        // A row that is cut short may end within its percentage.
        return first.leadingNumber.map { $0.rest.isEmpty ? [] : [.pulse, .transfer(transfer)] }
    }

    /// The offset is that of the row's start. A short row is padded, so its layout tells its style. 0 if none fits.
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
