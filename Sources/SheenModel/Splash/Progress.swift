import SheenBase

/// The bar's part of the state. Amounts are fractions of the whole bar, from 0 to 1.
package struct Progress: Equatable {
    package internal(set) var isPulsing: Bool = false
    package internal(set) var isHidden: Bool = false
    /// The part of the bar that reports fill.
    package internal(set) var phase: ClosedRange<Double> = 0...1
    /// The times between which the bar crosses the phase by itself.
    package internal(set) var creep: ClosedRange<Double>?
    var reported: Double = 0

    /// Whether a report has filled the bar. Creeping to the end does not count, as it says nothing about the work.
    var isReportedFull: Bool { reported >= 1 && !isPulsing }

    /// Whether the bar shows an amount.
    package var isKnown: Bool { !isPulsing && !isHidden }
    package var reportedPercent: Double? { isKnown ? 100 * reported : nil }

    /// The bar's target at that time: what was reported, or how far the bar has crept if that is further.
    package func target(at time: Double) -> Double {
        guard let creep else { return reported }
        let elapsed = time >= creep.upperBound ? 1 : (time - creep.lowerBound) / (creep.upperBound - creep.lowerBound)
        return max(reported, inPhase(elapsed))
    }

    /// - Parameter fraction: How much of the phase is done, from 0 to 1.
    mutating func report(_ fraction: Double) {
        reported = inPhase(fraction)
        isPulsing = false
    }

    /// Stops the creep and the pulse, and leaves the bar at its target for that time.
    mutating func freeze(at time: Double) {
        reported = target(at: time)
        creep = nil
        isPulsing = false
    }

    private func inPhase(_ fraction: Double) -> Double {
        phase.lowerBound.mixed(with: phase.upperBound, by: fraction.clamped(to: 0...1))
    }
}
