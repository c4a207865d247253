import SheenSystem

/// Finds out whether the machine has a core to spare, and what this process takes of it.
package final class LoadMonitor {
    private static var sampleInterval: Double { 0.25 }
    /// The range of `pressure`, and the level that counts as busy. The range smooths out single samples, in which the
    /// client that has just sent a command may still be running.
    private static var highestPressure: Int { 4 }
    private static var busyPressure: Int { 2 }

    var lendsCores: Bool = true

    private let hardware: any Hardware
    private let cores: Int
    /// A counter that rises with each sample that finds no spare core, and otherwise falls. A boot starts out busy.
    private var pressure: Int = LoadMonitor.busyPressure
    /// The cores that had nothing to run at the last sample.
    private var idleCores: Int = 0
    private var lastSample: Double = -.infinity

    package init(_ hardware: any Hardware) {
        self.hardware = hardware
        cores = hardware.coreCount
    }

    /// The seconds that this thread has run for, in the kernel too.
    var secondsUsed: Double { hardware.processorTime }

    /// The cores that are free to help with a frame. There are none until the machine has been calm for a while.
    var spareCores: Int { lendsCores && pressure == 0 ? max(0, idleCores) : 0 }

    func isBusy(at now: Double) -> Bool {
        if now >= lastSample + Self.sampleInterval {
            lastSample = now
            idleCores = cores - runnableThreads
            pressure = (pressure + (idleCores < 0 ? 1 : -1)).clamped(to: 0...Self.highestPressure)
        }
        return pressure >= Self.busyPressure
    }

    /// The number of runnable threads at this instant, this thread included. The load averages in the same file lag by
    /// a minute, which is longer than a boot.
    private var runnableThreads: Int {
        // The fourth field of "0.41 0.12 0.04 3/97 412" has the count. Without /proc it is 0, so frames are not slowed.
        let fields = hardware.text(of: "/proc/loadavg")?.pieces(separatedBy: " ")
        return fields?.dropFirst(3).first?.split(before: "/").flatMap { Int($0.head) } ?? 0
    }
}
