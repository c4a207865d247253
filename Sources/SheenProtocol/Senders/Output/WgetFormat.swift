import SheenBase

/// wget's rows of dots, or its bar with `--progress=bar:force`. Neither is translated.
enum WgetFormat {
    static func read(_ text: String) -> [Command]? {
        if let (name, _) = text.split(before: "%[") {
            return (name + "%").lastPercentage.map { [.percent($0)] + transfer(afterBarIn: text) }
        }
        if text.includes("<=>") && Meter.hasReading(text) { return [.pulse] + transfer(afterBarIn: text) }
        return readDots(text.fields)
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
    private static func readDots(_ fields: [String]) -> [Command]? {
        guard fields.first?.leadingNumber?.rest == "K" else { return nil }
        let rest: [String] = Array(fields.dropFirst().drop { $0.utf8.allSatisfy { ".,".utf8.contains($0) } })
        guard let first = rest.first else { return [] }
        let percent: Double? = first.lastPercentage
        let speed: String? = rest.dropFirst(percent == nil ? 0 : 1).first
        // Without its unit, the speed may have been cut short.
        let transfer = Transfer(
            bytes: Quantity.binaryValue(in: fields[0]),
            speed: speed.flatMap { $0.utf8.contains { $0.isLetter } ? Quantity.binaryValue(in: $0) : nil })
        if let percent { return [.percent(percent), .transfer(transfer)] }
        // A row that is cut short may end within its percentage.
        return first.leadingNumber.map { $0.rest.isEmpty ? [] : [.pulse, .transfer(transfer)] }
    }
}
