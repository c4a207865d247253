import SheenBase
import SheenValues

/// Estimates how long the bar needs to fill, and gives an estimate only while the speed is steady over some time
/// window.
///
/// A download that comes in bursts is steady over a long window. A download whose speed has just changed is steady over
/// a short window.
struct TimeEstimate: Equatable {
    struct Sample: Equatable {
        let time: Double
        /// A fraction of the whole bar, not of the phase.
        let fraction: Double
    }

    static var mostSamples: Int { 40 }
    private static var fewestSamples: Int { 6 }
    private static var leastGap: Double { 1 }
    /// A silence of more seconds than this is an outage, after which the earlier speed says nothing.
    private static var longestBurstGap: Double { 120 }

    /// Oldest first. Older samples are thinned out, so they lie further apart.
    var samples: [Sample] = []
    /// The longest that the bar has stood still, in seconds.
    var longestPause: Double = 0
    var secondsLeft: Double?

    /// When the estimate expires if no further report comes.
    var expiry: Double? {
        guard secondsLeft != nil, let last = samples.last else { return nil }
        return last.time + max(10, 2 * longestPause)
    }

    func secondsLeft(at time: Double) -> Double? {
        guard let expiry, time < expiry else { return nil }
        return secondsLeft
    }

    mutating func add(_ fraction: Double, at time: Double) {
        let hasGoneBack = fraction < (samples.last?.fraction ?? 0)
        let wasOutage = time >= (expiry ?? .infinity) && time - (samples.last?.time ?? time) > Self.longestBurstGap
        if fraction >= 1 || hasGoneBack || wasOutage { self = TimeEstimate() }
        if let last = samples.last {
            guard fraction > last.fraction, time - last.time >= Self.leastGap else { return }
            longestPause = max(longestPause, time - last.time)
        }
        // An estimate that is already showing gets more tolerance, so that a brief slowdown does not remove it.
        let tolerance = secondsLeft(at: time) == nil ? 0.15 : 0.3
        samples.append(Sample(time: time, fraction: fraction))
        let stretches = [30, 90, 300].map { stretch(ofLast: max($0, 6 * longestPause)) }
        let steadiest = stretches.min { $0.unevenness < $1.unevenness }
        let isSteady = samples.count >= Self.fewestSamples && (steadiest?.unevenness ?? 1) < tolerance
        secondsLeft = isSteady ? steadiest.map { (1 - fraction) / $0.speed } : nil
        samples = Array(stretches[stretches.count - 1])
        if samples.count > Self.mostSamples { dropSample(at: time) }
    }

    /// The newest samples that cover so many seconds, or else all of them.
    private func stretch(ofLast seconds: Double) -> ArraySlice<Sample> {
        let start = (samples.last?.time ?? 0) - seconds
        return samples[(samples.dropLast(Self.fewestSamples - 1).lastIndex { $0.time <= start } ?? 0)...]
    }

    /// Drops the sample whose removal leaves the smallest gap relative to its age.
    private mutating func dropSample(at time: Double) {
        func cost(_ index: Int) -> Double {
            (samples[index + 1].time - samples[index - 1].time) / (time - samples[index].time)
        }
        if let index = samples.indices.dropFirst().dropLast().min(by: { cost($0) < cost($1) }) {
            samples.remove(at: index)
        }
    }
}

extension ArraySlice<TimeEstimate.Sample> {
    /// The average speed from the first sample to the last, in fractions of the bar per second.
    fileprivate var speed: Double {
        guard let first, let last else { return 0 }
        return (last.fraction - first.fraction) / (last.time - first.time)
    }

    /// The largest deviation from a constant speed, as a fraction of the distance covered.
    fileprivate var unevenness: Double {
        guard let first, let last, last.fraction > first.fraction else { return 1 }
        let speed = speed
        let strayings = map { abs($0.fraction - first.fraction - speed * ($0.time - first.time)) }
        return (strayings.max() ?? 0) / (last.fraction - first.fraction)
    }
}

extension Words {
    /// The time left, rounded coarsely so that the text does not flicker or promise too much.
    func timeLeft(_ seconds: Double) -> String {
        switch seconds {
        case ..<45: self[.secondsLeft]
        case ..<90: self[.minuteLeft]
        case ..<6000: self[.minutesLeft, Int(rounding: seconds / 60)]
        default: self[.hoursLeft, Int(rounding: seconds / 3600)]
        }
    }
}
