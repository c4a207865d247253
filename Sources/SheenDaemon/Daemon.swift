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

    /// - Parameter replacing: Takes over from a daemon that is running, instead of being refused.
    package init(_ settings: Settings, replacing: Bool, log: Log) throws(SheenError) {
        ThisProcess.ignoreBrokenPipes()
        let signals: Signals = try Signals(catching: Signals.terminating + [Signals.terminalWanted])
        var options: Application.Options = try settings.applicationOptions()
        let legacy: Succession.Legacy = Succession.inherit(socket: settings.socket, replacing: replacing, log: log)
        // A second daemon is refused here, before it has touched a device.
        let listener: Listener =
            if let passed = Listener.inherited() { passed } else { try Listener(at: settings.socket, mode: 0o660) }

        let (loop, hardware): (EventLoop, RealHardware) = (try EventLoop(), RealHardware())
        let environment: DisplayEnvironment = DisplayEnvironment(
            options.displays, loop: loop, log: log, hardware: hardware)
        let displays: DisplayManager = DisplayManager(environment, consoleRecord: Self.consoleRecord(for: settings))
        if legacy.isAway { displays.release() }
        usesHardware = settings.usesHardware
        let theme: Theme = settings.themes.loadFirst(
            of: (legacy.state.theme.map { [$0] } ?? []) + [settings.theme], log: log)
        options.fontChoice = theme.fonts
        let application: Application = Application(
            options, displays: displays, input: usesHardware ? hardware : nil, loop: loop, log: log)
        splash = Splash(
            application, theme: theme, themes: settings.themes, allowsDetails: settings.allowsDetails,
            state: legacy.state)
        server = try Server(listener, to: splash, log: log)
        succession = try Succession(socket: settings.socket, for: splash)
        manager = ServiceManager(loop: loop)

        signalWatch = try EventLoop.Watch(signals.descriptor, on: loop) { [unowned(unsafe) self] _ in
            if signals.next()?.number == Signals.terminalWanted { yieldToConsoleSwitch() } else { terminate() }
        }
        openOtherDoors(settings, log: log)
        succession.onReplaced = { [unowned(unsafe) self] in
            server.stopListening(removingFile: false)
            (fifo, plymouth, passwords) = (nil, nil, nil)
        }
        splash.onChange = { [unowned(unsafe) self] in stateDidChange() }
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

    deinit { (splash.onChange, splash.onFrame, splash.onExit) = (nil, nil, nil) }

    /// Returns when the splash has ended.
    package func run() {
        manager.ready()
        stateDidChange()
        splash.application.run()
        server.finish()
    }

    /// Brings the text console back after a daemon that is no longer running.
    package static func restoreConsole(_ settings: Settings, onlyAfterCrash: Bool, log: Log) throws(SheenError) {
        let environment: DisplayEnvironment = DisplayEnvironment(DisplayOptions(), loop: try EventLoop(), log: log)
        try Console(environment, recordPath: consoleRecord(for: settings)).recover(onlyIfRecorded: onlyAfterCrash)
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
            guard usesHardware else { return }
            try Files.makeDirectory(Files.directory(of: PlymouthServer.pidFile))
            try Files.replace(PlymouthServer.pidFile, with: Array("\(ThisProcess.id)\n".utf8), mode: 0o644)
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
        if (splash.state.mode == .shutdown || splash.state.mode == .reboot) && manager.isSystemStopping {
            splash.application.displays.forgetConsole()
        }
        splash.exit()
    }

    private static func consoleRecord(for settings: Settings) -> String { settings.socket + ".console" }

}
