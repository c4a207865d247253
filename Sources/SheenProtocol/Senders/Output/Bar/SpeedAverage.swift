/// Steadies the speeds that a tool reports, each of which may be that of one burst or of the pause after it.
///
/// The speed is not derived from byte counts, as tools round those so much (`1.23GiB`) that a slow download seems to
/// stall.
struct SpeedAverage {
    /// How many reports are averaged. They are at least a second apart.
    private static var length: Int { 10 }

    private var speeds: [Double] = []
    private var last: Transfer = Transfer()

    /// The same figures with the mean speed, or with none while nothing has moved yet.
    mutating func steadied(_ transfer: Transfer) -> Transfer {
        // Another file or pass has begun, whose speed may be quite different.
        if let bytes = transfer.bytes, bytes < (last.bytes ?? 0) / 2 { speeds = [] }
        if let total = transfer.total, total > 2 * (last.total ?? total) { speeds = [] }
        last = transfer
        guard let speed = transfer.speed, speed > 0 || !speeds.isEmpty else {
            return Transfer(bytes: transfer.bytes, total: transfer.total)
        }
        speeds = speeds.suffix(Self.length - 1) + [speed]
        return Transfer(bytes: transfer.bytes, total: transfer.total, speed: speeds.reduce(0, +) / Double(speeds.count))
    }
}
