import SheenBase

/// Turns a boot into a fraction from 0 to 1: by the clock if an earlier boot has been timed, and else by init's jobs.
package struct BootEstimate {
    /// Up to here the bar moves evenly. Then it slows down, so that a longer boot never fills it.
    private static var evenFraction: Double { 0.9 }

    /// With no timing and no count of jobs, the bar is half full after this many seconds.
    private static var guessedHalfTime: Double { 8 }

    /// How long a boot is expected to take, from the follower's start.
    package var expectedSeconds: Double?
    private var highest: Double = 0

    package init() {}

    /// The estimate after that many seconds of the boot. It never decreases.
    /// - Parameter jobsDone: The fraction of init's jobs that are done, or nil if init does not report it.
    package mutating func fraction(after seconds: Double, jobsDone: Double?) -> Double {
        let jobsDone = jobsDone ?? seconds / (seconds + Self.guessedHalfTime)
        let even: Double = expectedSeconds.map { seconds / $0 } ?? jobsDone
        let rest = 1 - Self.evenFraction
        let excess = even - Self.evenFraction
        let estimate: Double =
            expectedSeconds == nil || excess <= 0 ? even : Self.evenFraction + rest * excess / (excess + rest)
        highest = max(highest, jobsDone >= 1 ? 1 : estimate)
        return highest
    }

    /// Takes the timing from a file's bytes, if they hold one.
    package mutating func load(_ bytes: [UInt8]) {
        guard let json = JSON(parsing: bytes), json["version"].integer == 1, let seconds = json["seconds"].number,
            seconds > 0
        else { return }
        expectedSeconds = seconds
    }

    /// The timing file for the next boot. A boot that is held up, as by a passphrase, raises the estimate by a quarter
    /// at most.
    package func saved(afterBootOf seconds: Double) -> [UInt8] {
        let next: Double = expectedSeconds.map { ($0 + min(seconds, 1.5 * $0)) / 2 } ?? seconds
        return Array((JSON(["version": JSON(1), "seconds": JSON(next)]).text + "\n").utf8)
    }
}
