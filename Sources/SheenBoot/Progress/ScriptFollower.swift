import SheenClient
import SheenDaemon
import SheenPaths

/// Moves the bar through a boot by start-up scripts. It is a process of its own, so that it can end a daemon that hangs
/// in front of a rescue shell.
struct ScriptFollower {
    private enum Ending {
        case booted
        /// The splash has gone on to something else, so this boot's length says nothing.
        case interrupted
    }

    private static var interval: Double { 0.25 }
    /// After a crash, a daemon is back within this many seconds.
    private static var longestAbsence: Double { 30 }

    private let source: StartScripts
    private let movesBar: Bool
    private let socket: String
    private let log: Log
    private let start: Double = monotonicTime()
    private var estimate: BootEstimate = BootEstimate()
    /// Where the bar stood, in percent, after the initramfs.
    private var base: Double?
    /// Since when the daemon has been missing.
    private var absence: Double?

    /// - Parameter movesBar: False where init reports its own progress.
    init(of source: StartScripts, movesBar: Bool, socket: String, log: Log) {
        self.source = source
        self.movesBar = movesBar
        self.socket = socket
        self.log = log
    }

    mutating func run() {
        var ending: Ending?
        while ending == nil {
            estimate.loadIfMissing()
            ending = relay(source.poll())
            if ending == nil { ThisProcess.sleep(seconds: Self.interval) }
        }
        if ending == .booted { saveTiming() }
    }

    private mutating func relay(_ report: BootReport) -> Ending? {
        if report.needsConsole {
            Quit.makeWayForConsole(socket: socket, log: log)
            return .interrupted
        }
        do {
            let daemon = try DaemonConnection(to: socket)
            let floor: Double = if let base { base } else { try daemon.perform(.status)?["progress"].number ?? 0 }
            base = floor
            absence = nil
            for line in report.lines { try daemon.perform(.log(line)) }
            let fraction = estimate.fraction(after: monotonicTime() - start, jobsDone: report.jobsDone)
            // An estimate of 0 does not move the bar, but is still refused once the boot's screen is over, which ends
            // this loop.
            try daemon.perform(.bootProgress(movesBar ? floor + (100 - floor) * fraction : 0))
            return nil
        } catch {
            if case .refused(let refusal) = error { return refusal.code == .cancelled ? .booted : .interrupted }
            let since = absence ?? monotonicTime()
            absence = since
            let hasEndedInOrder = base != nil && !StateFile(socket: socket).exists
            if hasEndedInOrder { return .booted }
            return monotonicTime() - since > Self.longestAbsence ? .interrupted : nil
        }
    }

    private func saveTiming() {
        let timing = estimate.saved(afterBootOf: (absence ?? monotonicTime()) - start)
        do { try BootTiming.save(timing) } catch {
            log.info("this boot's timing is not kept: \(error.description)")
        }
    }
}
