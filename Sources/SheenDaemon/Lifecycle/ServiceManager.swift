import SheenBase
import SheenSystem

/// Tells systemd how the daemon is doing. Outside a unit it does nothing.
final class ServiceManager {
    static var shutdownMark: String { "/run/sheen/stopping" }

    private let path: String? = ThisProcess.environment("NOTIFY_SOCKET")
    private let loop: EventLoop
    private let problems: ProblemLog
    private lazy var watchdog: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in feedWatchdog() }

    init(loop: EventLoop, log: Log) {
        self.loop = loop
        problems = ProblemLog(log)
    }

    func ready() {
        send("READY=1")
        feedWatchdog()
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
        let isOurs: Bool = ThisProcess.environment("WATCHDOG_PID").map { Int32($0) == ThisProcess.id } ?? true
        guard isOurs, let microseconds = ThisProcess.environment("WATCHDOG_USEC").flatMap({ UInt64($0) }),
            microseconds > 0
        else { return }
        let interval = Double(microseconds) / 2e6
        // Rate-limited, since loading a theme calls this for each of its files, which may be thousands.
        if let due = watchdog.deadline, loop.now < due - 0.9 * interval { return }
        send("WATCHDOG=1")
        watchdog.fire(after: interval)
    }

    private func send(_ line: String) {
        guard let path else { return }
        do {
            try ByteBuffer(line.utf8).send(to: FileDescriptor.connect(to: path, .datagram))
        } catch {
            problems.report(
                "systemd cannot be told how the daemon is doing: \(error.description)",
                level: error.levelAfterSwitchOfRoot)
        }
    }
}
