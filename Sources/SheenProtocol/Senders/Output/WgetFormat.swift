import SheenBase

/// wget's rows of dots, or its bar with `--progress=bar:force`. Neither is translated.
enum WgetFormat {
    static func read(_ text: String) -> [Command]? {
        if let (name, _) = text.split(before: "%[") { return (name + "%").lastPercentage.map { [.percent($0)] } }
        if text.includes("<=>") && Meter.hasReading(text) { return [.pulse] }
        return readDots(text.fields)
    }

    /// An offset, the dots, the percentage if the size is known, and the speed.
    private static func readDots(_ fields: [String]) -> [Command]? {
        guard fields.first?.leadingNumber?.rest == "K" else { return nil }
        let rest: [String] = Array(fields.dropFirst().drop { $0.utf8.allSatisfy { ".,".utf8.contains($0) } })
        guard let first = rest.first else { return [] }
        if let percent = first.lastPercentage { return [.percent(percent)] }
        // A row that is cut short may end within its percentage.
        return first.leadingNumber.map { $0.rest.isEmpty ? [] : [.pulse] }
    }
}
