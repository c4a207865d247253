import SheenBase
import SheenSystem

/// Tells systemd how the daemon is doing. Outside a unit it does nothing.
final class ServiceManager {
    static var shutdownMark: String { "/run/sheen/stopping" }

    private let loop: EventLoop
    private let problems: ProblemLog
    private var isMainProcess: Bool = true
    private lazy var watchdog: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in feedWatchdog() }

    init(loop: EventLoop, log: Log) {
        self.loop = loop
        problems = ProblemLog(log)
    }

    func ready() {
        send("READY=1")
        feedWatchdog()
    }

    /// For a daemon that is about to be made the main process. Until then systemd would refuse a word from it.
    func startWatchdog() { if let interval = Self.watchdogInterval { watchdog.fire(after: interval) } }

    /// Makes another process the unit's main process, and says no more.
    func passUnit(to process: Int32) {
        send("MAINPID=\(process)")
        isMainProcess = false
    }

    /// Whether the machine is known to be going down. The mark is removed, as a soft reboot keeps /run.
    func takeShutdownMark() -> Bool {
        let isMarked = Files.kind(of: Self.shutdownMark) != nil
        // BusyBox's init has made /run read-only by now, and has no soft reboot.
        try? Files.remove(Self.shutdownMark)
        return isMarked
    }

    func stopping() { send("STOPPING=1") }

    /// Called from the main loop, so that the watchdog is not fed if the loop hangs.
    func feedWatchdog() {
        guard let interval = Self.watchdogInterval else { return }
        // Rate-limited, since loading a theme calls this for each of its files, which may be thousands.
        if let due = watchdog.deadline, loop.now < due - 0.9 * interval { return }
        send("WATCHDOG=1")
        watchdog.fire(after: interval)
    }

    static func send(_ lines: String) throws(SheenError) {
        guard let path = ThisProcess.environment("NOTIFY_SOCKET") else { return }
        try ByteBuffer(lines.utf8).send(to: FileDescriptor.connect(to: path, .datagram))
    }

    /// The seconds between two feedings. Nil if no watchdog is set for this process.
    private static var watchdogInterval: Double? {
        let isOurs: Bool = ThisProcess.environment("WATCHDOG_PID").map { Int32($0) == ThisProcess.id } ?? true
        let microseconds = ThisProcess.environment("WATCHDOG_USEC").flatMap { UInt64($0) } ?? 0
        return isOurs && microseconds > 0 ? Double(microseconds) / 2e6 : nil
    }

    private func send(_ line: String) {
        guard isMainProcess else { return }
        do { try Self.send(line) } catch {
            problems.report(
                "systemd cannot be told how the daemon is doing: \(error.description)",
                level: error.levelAfterSwitchOfRoot)
        }
    }
}
