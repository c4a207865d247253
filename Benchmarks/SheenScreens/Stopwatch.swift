import CSystem

/// Measures the processor time of all threads, and the time on the wall, since it was made.
///
/// Nothing else in the program calls libc's `clock`, so with `--dump-before=clock` callgrind's second dump holds just
/// the measured work, even of a stripped program.
struct Stopwatch {
    private let cpuStart: Double = Stopwatch.processMilliseconds
    private let wallStart: Double = Stopwatch.wallMilliseconds

    static var wallMilliseconds: Double { Double(sheen_clock_nanoseconds(CLOCK_MONOTONIC)) / 1e6 }
    static var threadMilliseconds: Double { Double(sheen_clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID)) / 1e6 }
    private static var processMilliseconds: Double { Double(clock()) / 1e3 }

    /// The mean times of so many repetitions.
    func milliseconds(over count: Int) -> (cpu: Double, wall: Double) {
        ((Self.processMilliseconds - cpuStart) / Double(count), (Self.wallMilliseconds - wallStart) / Double(count))
    }
}

extension Double {
    /// The number, which must not be negative, with five decimals.
    var figure: String {
        let units = Int64((self * 100_000).rounded())
        return "\(units / 100_000)." + String(String(100_000 + units % 100_000).dropFirst())
    }
}
