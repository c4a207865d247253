import SheenClient
import SheenCommandLine

/// The splash for an update that no script is in charge of. It is started if there is none, and then it is ended again,
/// so that the kiosk gets its screen back.
final class OwnSplash {
    /// How many seconds the update's result shows.
    private static var resultSeconds: Double { 10 }

    private let socket: String
    private let takesScreen: Bool
    private let loop: EventLoop
    /// Whether the splash is up only for updates that this process has followed.
    private var isOurs: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in end() }

    init(at socket: String, takesScreen: Bool, on loop: EventLoop) {
        self.socket = socket
        self.takesScreen = takesScreen
        self.loop = loop
    }

    /// Starts the splash if need be, and returns once the daemon answers. The updater's socket can buffer that long.
    func begin() {
        timer.deadline = nil
        let daemon = try? DaemonConnection(to: socket)
        let isRunning = daemon != nil
        let isOutOfSight = takesScreen && (try? daemon?.perform(.status))?["displays"].elements.isEmpty == true
        isOurs = isOurs || !isRunning || isOutOfSight
        guard !isRunning || takesScreen else { return }
        do {
            try Starter(showing: isRunning ? nil : .update, takesDisplays: takesScreen, socket: socket).run()
        } catch {
            Log.standardError.warning("the update does not show: \(error.message)")
        }
    }

    func endSoon() { if isOurs { timer.fire(after: Self.resultSeconds) } }

    /// Quits the splash, unless it shows a reboot, another update or a question, which belong to someone else.
    private func end() {
        isOurs = false
        // Without systemd, an earlier update's daemon is this process's child.
        defer { while ChildProcess.takeAnyEnding() != nil {} }
        guard let daemon = try? DaemonConnection(to: socket), let status = try? daemon.perform(.status) else { return }
        let hasResult = ["done", "failed", "notice"].contains { status[$0].isTrue }
        guard status["mode"].string == SplashMode.update.rawValue, hasResult, status["overlays"].elements.isEmpty else {
            return
        }
        do { try daemon.perform(.quit()) } catch { Log.standardError.warning(error.description) }
    }
}
