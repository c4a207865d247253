import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import SheenSettings

/// The daemon of an initramfs, which goes on to serve the whole boot once ``Adopter`` has made it the service.
package final class EarlyDaemon {
    private let daemon: Daemon
    private let hardware: RealHardware = RealHardware()
    private let origin: Origin?
    private let log: Log
    private let backlog: LogBacklog = LogBacklog()
    private var offer: (listener: Listener, acceptor: Acceptor)?
    private var adopterWatch: EventLoop.Watch?
    private var successor: Successor?
    private lazy var barTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in startBar() }

    package init(_ settings: Settings, log: Log) throws(SheenError) {
        self.log = log
        // The initramfs's shell has no job control, and the console's signals would reach this process too.
        ThisProcess.detach()
        origin = Origin(ofInitramfsWith: settings)
        daemon = try Daemon(settings, replacing: false, on: hardware, log: backlog.recording(log))
        // A thread could not follow this one into the real root and the sandbox.
        daemon.runner.host.usesOtherCores = false
        // The packed theme's files go with the initramfs, which is no reason to load it again.
        if daemon.hasItsWholeTheme { daemon.runner.stopWatchingFiles() }
        barTimer.fire(after: 0)
        guard origin != nil else { return }
        log.warnOfFailure { () throws(SheenError) in try awaitAdoption(at: Adoption.path(besides: settings.socket)) }
    }

    /// Returns when the splash has ended.
    package func run() { daemon.run() }

    private var loop: EventLoop { daemon.runner.host.loop }

    /// A display that is there from the start may show a boot loader's picture, whose bar is empty. So its first frame
    /// comes first.
    private func startBar() {
        let runner = daemon.runner
        guard runner.host.screens.allSatisfy({ $0.frameCount > 0 }) else { return barTimer.fire(after: 0.05) }
        if runner.model.splash.mode == .boot && runner.model.reportedPercent == 0 {
            _ = runner.perform(.startOfBoot, by: 0)
        }
    }

    private func awaitAdoption(at path: String) throws(SheenError) {
        let listener = try Listener(at: path, mode: 0o600, log: log)
        guard let socket = listener.socket else { return }
        offer = (listener, try Acceptor(socket, on: loop, log: log) { [unowned(unsafe) self] in greet($0) })
    }

    private func greet(_ adopter: FileDescriptor) {
        log.warnOfFailure { () throws(SheenError) in
            try adopter.write(Array((origin?.json.text ?? "").utf8) + [0x0A], timeout: 1)
            adopterWatch = try EventLoop.Watch(adopter, on: loop) { [unowned(unsafe) self] _ in answer(adopter) }
        }
    }

    /// The answer is an empty line, or else the reason why this daemon is to be replaced.
    private func answer(_ adopter: FileDescriptor) {
        var refusal = ""
        do { try accept(Adoption(receivingFrom: adopter)) } catch { refusal = error.description }
        // An adopter that has found the initramfs out of date has hung up.
        try? adopter.writeLine(refusal)
        adopterWatch = nil
    }

    private func accept(_ adoption: Adoption) throws(SheenError) {
        guard daemon.hasItsWholeTheme else { throw SheenError("it lacks a part of the theme") }
        guard !daemon.runner.model.hasExited else { throw SheenError("it has ended") }
        guard ThisProcess.isAlone(on: hardware) else { throw SheenError("it is decoding a picture") }
        try ThisProcess.changeRoot(to: adoption.root)
        adoption.takeSurroundings()
        backlog.replay(to: log)
        Service.confine(log: log)
        hardware.openDirectories()
        // systemd spares a process whose name starts with @, which is right for switch-root and wrong for a shutdown.
        if ThisProcess.rawArguments[0].first == UInt8(ascii: "@") { ThisProcess.rename(to: "sheen") }
        offer = nil
        daemon.runner.host.usesOtherCores = true
        successor = Successor(of: daemon, program: adoption.program, listener: adoption.listener)
        daemon.becomeService(listeningAt: adoption.listener)
    }
}
