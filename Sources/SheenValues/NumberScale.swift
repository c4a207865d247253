import SheenBase

/// The numbers that a control can be set to: a range, perhaps in steps from its lower end.
package struct NumberScale: Equatable {
    /// With no step of its own, a key moves by this fraction of the range.
    private static var keyStep: Double { 0.05 }

    package var range: ClosedRange<Double>
    package var step: Double?

    package init(_ range: ClosedRange<Double>, step: Double?) {
        self.range = range
        self.step = step.flatMap { $0 > 0 && $0.isFinite ? $0 : nil }
    }

    /// How many decimals tell its numbers apart.
    package var decimals: Int {
        guard let step else { return span >= 20 ? 0 : span >= 2 ? 1 : 2 }
        return [step, range.lowerBound].map { $0.decimalText.utf8.drop { $0 != UInt8(ascii: ".") }.dropFirst().count }
            .max() ?? 0
    }

    package var span: Double { range.upperBound - range.lowerBound }

    /// The nearest of its numbers. Both ends of the range are among them.
    package func nearest(to value: Double) -> Double {
        let within = value.clamped(to: range)
        guard let step, span.isFinite else { return within }
        let stepped = range.lowerBound + ((within - range.lowerBound) / step).rounded() * step
        guard abs(stepped - within) <= range.upperBound - within else { return range.upperBound }
        // Three steps of 0.1 are to give 0.3, and not 0.30000000000000004.
        return (step >= 1e-6 && abs(stepped) < 1e6 ? (stepped * 1e9).rounded() / 1e9 : stepped).clamped(to: range)
    }

    /// The next of its numbers, upwards for a direction of 1 and downwards for -1.
    /// - Parameter wraps: Whether one end leads on to the other.
    package func number(after value: Double, direction: Int, wraps: Bool = false) -> Double {
        let (start, end) = direction > 0 ? (range.lowerBound, range.upperBound) : (range.upperBound, range.lowerBound)
        guard value.clamped(to: range) != end else { return wraps ? start : end }
        guard let step else { return nearest(to: value + Double(direction) * Self.keyStep * span) }
        let place = (value.clamped(to: range) - range.lowerBound) / step
        let next = direction > 0 ? (place + 1e-9).rounded(.down) + 1 : (place - 1e-9).rounded(.up) - 1
        return nearest(to: range.lowerBound + next * step)
    }
}
