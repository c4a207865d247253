/// Works out how long the bar needs to fill, and says so only while its speed is steady.
struct TimeEstimate: Equatable {
    struct Sample: Equatable {
        let time: Double
        /// Of the whole bar.
        let fraction: Double
    }

    static var mostSamples: Int { 40 }
    private static var fewestSamples: Int { 6 }
    private static var leastGap: Double { 1 }

    var samples: [Sample] = []
    var secondsLeft: Double?

    /// When a sender that has said no more is overdue, and the estimate no longer holds.
    var expiry: Double? {
        guard secondsLeft != nil, let first = samples.first, let last = samples.last else { return nil }
        return last.time + max(10, 3 * (last.time - first.time) / Double(samples.count - 1))
    }

    func secondsLeft(at time: Double) -> Double? {
        guard let expiry, time < expiry else { return nil }
        return secondsLeft
    }

    mutating func add(_ fraction: Double, at time: Double) {
        let hasGoneBack = fraction < (samples.last?.fraction ?? 0)
        let hasExpired = time >= (expiry ?? .infinity)
        if fraction >= 1 || hasGoneBack || hasExpired { self = TimeEstimate() }
        if let last = samples.last, fraction == last.fraction || time - last.time < Self.leastGap { return }
        let latest = Sample(time: time, fraction: fraction)
        samples = samples.suffix(Self.mostSamples - 1) + [latest]
        guard samples.count >= Self.fewestSamples else { return }

        func speed(_ from: Sample, _ to: Sample) -> Double { (to.fraction - from.fraction) / (to.time - from.time) }
        let middle = samples[samples.count / 2]
        let change = speed(samples[0], middle) / speed(middle, latest)
        // One that is showing is not taken away for a small stumble.
        let isSteady = max(change, 1 / change) < (secondsLeft == nil ? 1.3 : 2)
        secondsLeft = isSteady ? (1 - fraction) / speed(samples[0], latest) : nil
    }
}

extension Words {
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
