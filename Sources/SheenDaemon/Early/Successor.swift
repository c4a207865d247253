import Sheen
import SheenModel
import SheenRunner

/// Starts the whole program in place of an adopted daemon, once the splash needs what the initramfs did not have: another
/// theme, or a font or a library for some text. The clients stay connected.
final class Successor {
    /// After so many seconds, the whole program is taken not to have started.
    private static var timeout: Double { 10 }

    private unowned(unsafe) let daemon: Daemon
    private let program: String
    private let listener: FileDescriptor
    private var isThemeWanted: Bool = false
    private var isStarted: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: daemon.runner.host.loop) { [unowned(unsafe) self] in
        giveUp("\(program) has not taken over")
    }

    init(of daemon: Daemon, program: String, listener: FileDescriptor) {
        self.daemon = daemon
        self.program = program
        self.listener = listener
        daemon.runner.onFrame = { [unowned(unsafe) self] in startIfNeeded() }
        daemon.server.defersTheme = { [unowned(unsafe) self] in
            isThemeWanted = true
            startIfNeeded()
            return isStarted
        }
    }

    private func startIfNeeded() {
        let runner = daemon.runner
        guard !isStarted, isThemeWanted || runner.host.fonts?.hasLookedElsewhere == true else { return }
        // What has been typed cannot be passed on. Meanwhile this daemon does what it can with the real root's files.
        guard runner.model.overlays.question?.isPrompt != true, !runner.model.displays.isGivenUp else { return }
        isStarted = true
        daemon.expectsSuccessor = true
        timer.fire(after: Self.timeout)
        do { try ThisProcess.runAsOrphan(execute) } catch { giveUp(error.description) }
    }

    /// Passes the clients' socket on as systemd would.
    private func execute() {
        ThisProcess.install(listener, as: Listener.passedNumber)
        ThisProcess.setEnvironment("LISTEN_FDS", to: "1")
        ThisProcess.setEnvironment("LISTEN_PID", to: String(ThisProcess.id))
        let error = ThisProcess.execute(program, arguments: ["daemon", "--replace"].map { Array($0.utf8) })
        daemon.runner.host.log.error(error.description)
    }

    private func giveUp(_ cause: String) {
        guard daemon.expectsSuccessor else { return }
        daemon.expectsSuccessor = false
        daemon.runner.host.log.warning("\(cause), so the program from the initramfs goes on")
        daemon.server.stopDeferring()
    }
}
