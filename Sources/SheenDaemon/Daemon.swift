import Sheen
import SheenProtocol

/// The service: the splash, and everything that joins it to the system.
package final class Daemon {
    private let splash: Splash
    private let server: Server
    private let succession: Succession
    private let manager: ServiceManager
    private var signalWatch: EventLoop.Watch?
    private var passwords: PasswordAgent?
    private var fifo: FIFOServer?
    private var plymouth: PlymouthServer?
    private var isLockedInMemory: Bool = false
    private let usesHardware: Bool
    private let environment: DisplayEnvironment
    /// The forms of `quit` that were meant for the daemon before this one.
    private let inheritedEnds: [Command]

    /// - Parameter replacing: Takes over from a daemon that is running, instead of being refused.
    package init(_ settings: Settings, replacing: Bool, log: Log) throws(SheenError) {
        ThisProcess.ignoreBrokenPipes()
        let signals: Signals = try Signals(catching: Signals.terminating + [Signals.terminalWanted])
        var options: Application.Options = try settings.applicationOptions()
        let legacy: Succession.Legacy = Succession.inherit(socket: settings.socket, replacing: replacing, log: log)
        // A second daemon is refused here, before it has touched a device.
        let listener: Listener =
            if let passed = Listener.inherited() { passed } else { try Listener(at: settings.socket, mode: 0o660) }
        Succession.begin(socket: settings.socket)
        // Only now that clients can connect, so that none falls between the file and the socket.
        let requests: EndRequests = EndRequests(socket: settings.socket)
        if !replacing || !legacy.isInherited { requests.clear() }
        let requested: [Command] = requests.all
        // A hand-over is no reason to refuse someone who starts a splash anew.
        inheritedEnds = [legacy.pendingEnd].compactMap { $0 }.filter { replacing || $0 != .handOver() } + requested

        let (loop, hardware): (EventLoop, RealHardware) = (try EventLoop(), RealHardware())
        environment = DisplayEnvironment(
            options.displays, loop: loop, log: log, hardware: hardware, recordPrefix: settings.socket)
        let displays: DisplayManager = DisplayManager(environment)
        if legacy.isAway { displays.release() }
        usesHardware = settings.usesHardware
        let theme: Theme = settings.themes.loadFirst(
            of: (legacy.state.theme.map { [$0] } ?? []) + [settings.theme], log: log)
        options.fontChoice = theme.fonts
        let application: Application = Application(
            options, displays: displays, input: usesHardware ? hardware : nil, loop: loop, log: log)
        splash = Splash(
            application, theme: theme, themes: settings.themes, allowsDetails: settings.allowsDetails,
            idleDelays: settings.idleDelays, state: legacy.state)
        server = try Server(listener, to: splash, log: log)
        succession = try Succession(socket: settings.socket, for: splash)
        manager = ServiceManager(loop: loop)

        signalWatch = try EventLoop.Watch(signals.descriptor, on: loop) { [unowned(unsafe) self] _ in
            if signals.next() == Signals.terminalWanted { yieldToConsoleSwitch() } else { terminate() }
        }
        openOtherDoors(settings, log: log)
        succession.onReplaced = { [unowned(unsafe) self] in
            server.stopListening(removingFile: false)
            (fifo, plymouth, passwords) = (nil, nil, nil)
        }
        splash.onChange = { [unowned(unsafe) self] in stateDidChange() }
        splash.onEndRequest = { [unowned(unsafe) self] in succession.didTake($0) }
        splash.onFrame = { [unowned(unsafe) self] in passwords?.followScreens() }
        splash.onExit = { [unowned(unsafe) self] in
            manager.stopping()
            succession.end()
            server.stopListening(removingFile: true)
            fifo?.removeFile()
            plymouth?.stopListening()
            if plymouth != nil && usesHardware { try? Files.remove(PlymouthServer.pidFile) }
            application.stop()
        }
    }

    deinit {
        splash.onChange = nil
        splash.onEndRequest = nil
        splash.onFrame = nil
        splash.onExit = nil
    }

    /// Begins with another screen than the boot's.
    package func show(_ mode: SplashMode) { _ = splash.perform(.mode(mode), by: 0) }

    /// Returns when the splash has ended.
    package func run() {
        manager.ready()
        stateDidChange()
        finishEnding()
        splash.application.run()
        server.finish()
    }

    /// Brings the text console back after a daemon that is no longer running.
    package static func restoreConsole(socket: String, onlyAfterCrash: Bool, log: Log) throws(SheenError) {
        try DisplayEnvironment(DisplayOptions(), loop: EventLoop(), log: log, recordPrefix: socket)
            .recoverFromCrash(onlyIfRecorded: onlyAfterCrash)
    }

    /// This comes before the first turn of the loop, so a splash that is to end never takes the screen again.
    private func finishEnding() {
        for command in inheritedEnds { _ = splash.perform(command, by: 0) }
        let isPlainEnd: Bool = inheritedEnds.allSatisfy { if case .quit = $0 { true } else { false } }
        guard splash.hasExited, usesHardware, isPlainEnd else { return }
        // A daemon that this one has replaced is holding the picture, and lets go when it sees the console.
        do { try environment.recoverFromCrash(onlyIfRecorded: true) } catch {
            splash.application.log.warning(error.description)
        }
    }

    /// The splash comes up without any that cannot be opened.
    private func openOtherDoors(_ settings: Settings, log: Log) {
        do { if usesHardware && ThisProcess.user == 0 { passwords = try PasswordAgent(for: splash) } } catch {
            log.warning(error.description)
        }
        do { if let path = settings.fifo { fifo = try FIFOServer(at: path, to: splash) } } catch {
            log.warning(error.description)
        }
        guard settings.servesPlymouth else { return }
        do {
            plymouth = try PlymouthServer(to: splash, theme: settings.theme, log: log)
            if usesHardware { try Files.writePID(to: PlymouthServer.pidFile) }
        } catch { log.warning(error.description) }
    }

    private func stateDidChange() {
        succession.stateDidChange()
        // An update keeps the disk busy, and may be overwriting this very program.
        guard usesHardware, isLockedInMemory != (splash.state.mode == .update) else { return }
        isLockedInMemory.toggle()
        ThisProcess.lockMemory(isLockedInMemory)
    }

    /// `chvt` waits for its switch, and the initramfs runs it before its panic shell. Only an update is not interrupted.
    private func yieldToConsoleSwitch() {
        guard splash.state.mode != .update || splash.state.failure != nil else { return }
        splash.application.displays.yieldToConsoleSwitch()
    }

    /// At the end of a shutdown every process is ended, and the console would be the last thing seen.
    private func terminate() {
        if (splash.state.mode == .shutdown || splash.state.mode == .reboot) && manager.takeShutdownMark() {
            splash.application.displays.forgetConsole()
        }
        splash.exit()
    }
}
