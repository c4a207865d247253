import SheenLayers

extension Layer {
    /// Where something starts whose centre is at a fraction of the room, or in its middle, as far as it then fits.
    package func start(of length: Double, at fraction: Double?, within room: Double, margin: Double) -> Double {
        let slack: Double = max(0, (room - length) / 2 - margin)
        return (room - length) / 2 + (((fraction ?? 0.5) - 0.5) * room).clamped(to: -slack...slack)
    }
}
