import SheenBase

/// Dashes and gaps that repeat along a line without end.
struct DashPattern: Equatable {
    /// In pixels. Rounding must not decide whether a dash that only touches the end of a line leaves a dot there.
    static var margin: Double { 1e-6 }
    /// In pixels, for a dash with its gap, on average. No finer pattern can be told from an even tone.
    private static var finestPitch: Double { 0.5 }
    /// More than the length of any line, and little enough for sums to stay exact to a fraction of a pixel.
    private static var longest: Double { 1e12 }

    /// Where each dash lies within a period.
    private var dashes: [ClosedRange<Double>] = []
    private var period: Double = 0
    /// How far into a period the line starts.
    private var offset: Double = 0

    /// Nil if the lengths stand for a solid line.
    init?(_ lengths: [Double], offset: Double) {
        guard lengths.allSatisfy({ $0 >= 0 && $0.isFinite }), lengths.contains(where: { $0 > 0 }) else { return nil }
        for index in 0..<(lengths.count.isMultiple(of: 2) ? 1 : 2) * lengths.count {
            let end = period + min(lengths[index % lengths.count], Self.longest)
            if index.isMultiple(of: 2) { dashes.append(period...end) }
            period = end
        }
        if offset.isFinite { self.offset = offset.truncatingRemainder(dividingBy: period) }
    }

    /// The pattern in pixels. One that is too fine to be seen is stretched, which keeps its tone.
    func inPixels(scale: Double) -> DashPattern {
        var result = self
        result.period = max((period * scale).clamped(to: 0...Self.longest), Self.finestPitch * Double(dashes.count))
        // Dividing first cannot overflow.
        func scaled(_ length: Double) -> Double { length / period * result.period }
        result.dashes = dashes.map { scaled($0.lowerBound)...scaled($0.upperBound) }
        result.offset = scaled(offset)
        return result
    }

    /// The most dashes that a stretch of the line may meet.
    func mostDashes(in stretch: ClosedRange<Double>) -> Double {
        ((stretch.upperBound - stretch.lowerBound) / period + 1) * Double(dashes.count)
    }

    /// The parts of a stretch of the line that are drawn, in order.
    func dashes(in stretch: ClosedRange<Double>) -> [ClosedRange<Double>] {
        let (start, end, margin) = (stretch.lowerBound, stretch.upperBound, Self.margin)
        var result: [ClosedRange<Double>] = []
        var base = ((start - margin + offset) / period).rounded(.down) * period - offset
        while base <= end + margin {
            for dash in dashes {
                let (from, to) = (base + dash.lowerBound, base + dash.upperBound)
                let overlap = min(to, end) - max(from, start)
                let isDot = min(to - from, end - start) <= 2 * margin
                if overlap > (isDot ? -margin : margin) { result.append((from...to).clamped(to: stretch)) }
            }
            base += period
        }
        return result
    }
}
