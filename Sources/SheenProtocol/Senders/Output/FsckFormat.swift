import SheenBase

/// `e2fsck -C`: `PASS CURRENT MAXIMUM DEVICE`.
enum FsckFormat {
    /// The percentage at which each pass starts, and at which the last one ends.
    private static var passes: [Double] { [0, 70, 90, 92, 95, 100] }

    static func read(_ text: String) -> [Command]? {
        let fields: [String] = text.fields
        guard fields.count >= 4, let pass = Int(fields[0]), (1...5).contains(pass),
            let current = Double(decimal: fields[1]), let maximum = Double(decimal: fields[2])
        else { return nil }
        return [.percent(passes[pass - 1] + (passes[pass] - passes[pass - 1]) * (current / maximum).clamped(to: 0...1))]
    }
}
