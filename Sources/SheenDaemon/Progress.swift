import Sheen
import SheenProtocol

/// The bar's part of the state. Amounts are shares of the whole bar, from 0 to 1.
package struct Progress: Equatable {
    package private(set) var isPulsing: Bool = false
    /// The part of the bar that reports fill.
    package private(set) var phase: ClosedRange<Double> = 0...1
    /// The times between which the bar crosses the phase by itself.
    package private(set) var creep: ClosedRange<Double>?
    /// How views are to show the last change, and a count by which they know a new one.
    package private(set) var timing: Timing = Timing(duration: 0)
    package private(set) var revision: Int = 0
    private var reported: Double = 0

    init() {}

    /// Creeping to the end does not count, as it says nothing about the work.
    var isReportedFull: Bool { reported >= 1 && !isPulsing }

    /// Where the bar is bound at that time: what was reported, or how far it has crept if that is further.
    package func target(at time: Double) -> Double {
        guard let creep else { return reported }
        let share: Double =
            time >= creep.upperBound ? 1 : (time - creep.lowerBound) / (creep.upperBound - creep.lowerBound)
        return max(reported, inPhase(share))
    }

    mutating func report(_ share: Double, _ timing: Timing) {
        (reported, isPulsing) = (inPhase(share), false)
        didChange(timing)
    }

    /// For a stream of estimates, which must not undo what someone has reported.
    mutating func advance(to share: Double) {
        guard share > reported, !isPulsing else { return }
        reported = share
        didChange(Timing(duration: 0.6, curve: .linear))
    }

    mutating func pulse() { isPulsing = true }

    mutating func beginPhase(_ phase: ClosedRange<Double>, creeping creep: ClosedRange<Double>?) {
        (self.phase, self.creep) = (phase, creep)
        report(0, Timing(duration: 1, curve: .easeInOut))
    }

    /// Stops all that moves by itself.
    mutating func freeze(at time: Double) {
        (reported, creep, isPulsing) = (target(at: time), nil, false)
        didChange(Timing(duration: 0.3))
    }

    mutating func reset() {
        (phase, creep) = (0...1, nil)
        report(0, Timing(duration: 0))
    }

    private func inPhase(_ share: Double) -> Double {
        phase.lowerBound.interpolated(to: phase.upperBound, by: share.clamped(to: 0...1))
    }

    private mutating func didChange(_ timing: Timing) { (self.timing, revision) = (timing, revision &+ 1) }

    var saved: JSON {
        func pair(_ range: ClosedRange<Double>?) -> JSON {
            range.map { .array([JSON($0.lowerBound), JSON($0.upperBound)]) } ?? .null
        }
        return JSON([
            "reported": JSON(reported), "pulsing": .bool(isPulsing), "phase": pair(phase), "creep": pair(creep),
        ])
    }

    init(saved json: JSON) {
        func range(_ pair: JSON) -> ClosedRange<Double>? {
            guard let low = pair.elements.first?.number, let high = pair.elements.last?.number, low <= high else {
                return nil
            }
            return low...high
        }
        (reported, isPulsing) = ((json["reported"].number ?? 0).clamped(to: 0...1), json["pulsing"].isTrue)
        (phase, creep) = (range(json["phase"])?.clamped(to: 0...1) ?? 0...1, range(json["creep"]))
    }
}
