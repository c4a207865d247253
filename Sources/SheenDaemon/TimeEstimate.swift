import Sheen

/// Works out how long the bar needs to fill, and says so only while its speed is steady.
struct TimeEstimate: Equatable {
    private struct Sample: Equatable {
        let time: Double
        let share: Double
    }

    private static var fewestSamples: Int { 6 }
    private static var mostSamples: Int { 40 }
    private static var leastGap: Double { 1 }

    private var samples: [Sample] = []
    private var secondsLeft: Double?

    /// When a sender that has said no more is overdue, and the estimate no longer holds.
    var expiry: Double? {
        guard secondsLeft != nil, let first = samples.first, let last = samples.last else { return nil }
        return last.time + max(10, 3 * (last.time - first.time) / Double(samples.count - 1))
    }

    func secondsLeft(at time: Double) -> Double? { time < expiry ?? -.infinity ? secondsLeft : nil }

    mutating func add(_ share: Double, at time: Double) {
        if share >= 1 || share < samples.last?.share ?? 0 || time >= expiry ?? .infinity { self = TimeEstimate() }
        if let last = samples.last, share == last.share || time - last.time < Self.leastGap { return }
        let latest: Sample = Sample(time: time, share: share)
        samples = samples.suffix(Self.mostSamples - 1) + [latest]
        guard samples.count >= Self.fewestSamples else { return }

        func speed(_ from: Sample, _ to: Sample) -> Double { (to.share - from.share) / (to.time - from.time) }
        let middle: Sample = samples[samples.count / 2]
        let change: Double = speed(samples[0], middle) / speed(middle, latest)
        // One that is showing is not taken away for a small stumble.
        let isSteady: Bool = max(change, 1 / change) < (secondsLeft == nil ? 1.3 : 2)
        secondsLeft = isSteady ? (1 - share) / speed(samples[0], latest) : nil
    }
}

extension Theme.Words {
    /// Roughly, so that it does not flicker or promise too much.
    func timeLeft(_ seconds: Double) -> String {
        switch seconds {
        case ..<45: self[.secondsLeft]
        case ..<90: self[.minuteLeft]
        case ..<6000: self[.minutesLeft, Int(rounding: seconds / 60)]
        default: self[.hoursLeft, Int(rounding: seconds / 3600)]
        }
    }
}
