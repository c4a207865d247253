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
            // Nobody sees the theme of a splash that is being handed over.
            guard !daemon.runner.model.isHandingOver else { return false }
            isThemeWanted = true
            startIfNeeded()
            // A script must not hang for as long as someone is typing, so this daemon then loads what it can.
            return isStarted && daemon.server.defersTheme != nil
        }
    }

    /// Whether a prompt holds the successor up, since what has been typed cannot be passed on. With the real root's fonts
    /// this daemon can show any text meanwhile, but it cannot read every theme.
    private var mustWaitForPrompt: Bool {
        guard let question = daemon.runner.model.overlays.question, question.isPrompt else { return false }
        return !isThemeWanted || !daemon.runner.typedText[question.serial].isEmpty
    }

    private func startIfNeeded() {
        let isNeeded = isThemeWanted || daemon.runner.host.fonts?.hasLookedElsewhere == true
        guard !isStarted, isNeeded, !mustWaitForPrompt else { return }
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
        // This daemon may have been replaced by now. If not, it still gives way should the successor come after all.
        guard daemon.expectsSuccessor else { return }
        daemon.runner.host.log.warning("\(cause), so the program from the initramfs goes on")
        daemon.server.stopDeferring()
    }
}
