import SheenSystem

/// Finds out whether the machine has a core to spare, and what this process takes of it.
package final class LoadMonitor {
    private static var sampleInterval: Double { 0.25 }
    /// One sample does not change the verdict: the client that has just sent a command may still be running.
    private static var highestPressure: Int { 4 }
    private static var busyPressure: Int { 2 }

    private let hardware: any Hardware
    private let cores: Int
    /// It rises with each sample that finds no spare core, and falls with each other. A boot starts out busy.
    private var pressure: Int = LoadMonitor.busyPressure
    private var lastSample: Double = -.infinity

    package init(_ hardware: any Hardware) {
        self.hardware = hardware
        cores = hardware.coreCount
    }

    /// The seconds that this thread has run for, in the kernel too.
    var secondsUsed: Double { hardware.processorTime }

    func isBusy(at now: Double) -> Bool {
        if now >= lastSample + Self.sampleInterval {
            lastSample = now
            pressure = (pressure + (runnableThreads > cores ? 1 : -1)).clamped(to: 0...Self.highestPressure)
        }
        return pressure >= Self.busyPressure
    }

    /// At this instant, and counting this one. The averages beside it take a minute to follow, longer than a boot.
    private var runnableThreads: Int {
        // As in "0.41 0.12 0.04 3/97 412". Without /proc there is no telling, and nothing gives way.
        let fields = hardware.text(of: "/proc/loadavg")?.pieces(separatedBy: " ")
        return fields?.dropFirst(3).first?.split(before: "/").flatMap { Int($0.head) } ?? 0
    }
}
