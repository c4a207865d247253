import Sheen
import SheenClient
import SheenDaemon
import SheenProtocol

/// `sheen follow systemd`. It is a process of its own, because PID 1 can take seconds to answer.
struct BootFollower {
    private enum Ending {
        case booted
        /// The splash has gone on to something else, so this boot's length says nothing.
        case interrupted
    }

    private static var timingPath: String { "/var/lib/sheen/boot-timing" }
    private static var interval: Double { 0.25 }

    private let socket: String
    private let start: Double = monotonicTime()
    private var estimate: BootEstimate = BootEstimate()
    /// Where the bar stood, in percent, after the initramfs.
    private var base: Double?
    /// Since when the daemon has been missing.
    private var absence: Double?

    init(socket: String) { self.socket = socket }

    mutating func run() throws(SheenError) {
        let library = try DynamicLibrary("libsystemd.so.0")
        var bus: SystemdBus? = try SystemdBus(library)
        var ending: Ending?
        while ending == nil {
            // /var may be mounted at any time.
            if estimate.expectedSeconds == nil, let bytes = try? Files.read(Self.timingPath, limit: 4096) {
                estimate.load(bytes)
            }
            let jobsDone: Double? = try? bus?.progress()
            // systemd hangs up when it executes itself again.
            if jobsDone == nil { bus = try? SystemdBus(library) }
            ending = report(jobsDone: jobsDone ?? 0, finished: bus?.finishedJobs() ?? [])
            if ending == nil { ThisProcess.sleep(seconds: Self.interval) }
        }
        guard ending == .booted else { return }
        // On a read-only root, the next boot goes by systemd's jobs again.
        let timing = estimate.saved(afterBootOf: (absence ?? monotonicTime()) - start)
        do {
            try Files.makeDirectory(Files.directory(of: Self.timingPath))
            try Files.replace(Self.timingPath, with: timing, mode: 0o644)
        } catch {
            Log.standardError.info("this boot's timing is not kept: \(error.description)")
        }
    }

    private mutating func report(jobsDone: Double, finished: [(unit: String, result: String)]) -> Ending? {
        do {
            let daemon = try DaemonConnection(to: socket)
            let floor: Double = if let base { base } else { try daemon.perform(.status)?["progress"].number ?? 0 }
            base = floor
            absence = nil
            for job in finished where !job.unit.hasSuffix(".device") {
                try daemon.perform(.log(job.result == "done" ? job.unit : "\(job.unit): \(job.result)"))
            }
            let fraction: Double = estimate.fraction(after: monotonicTime() - start, jobsDone: jobsDone)
            try daemon.perform(.bootProgress(floor + (100 - floor) * fraction))
            return jobsDone >= 1 ? .booted : nil
        } catch {
            if case .refused(let refusal) = error { return refusal.code == .cancelled ? .booted : .interrupted }
            // After a crash it is soon back.
            absence = absence ?? monotonicTime()
            return jobsDone >= 1 ? .booted : monotonicTime() - (absence ?? 0) > 30 ? .interrupted : nil
        }
    }
}
