import Sheen
import SheenProtocol

/// The service: the splash, and everything that joins it to the system.
package final class Daemon {
    private let splash: Splash
    private let server: Server
    private let succession: Succession
    private let manager: ServiceManager
    private var termination: EventLoop.Watch?
    private var passwords: PasswordAgent?
    private var isLockedInMemory: Bool = false
    private let usesHardware: Bool

    /// - Parameter replacing: Takes over from a daemon that is running, instead of being refused.
    package init(_ settings: Settings, replacing: Bool, log: Log) throws(SheenError) {
        ThisProcess.ignoreBrokenPipes()
        let signals: FileDescriptor = try ThisProcess.catchTermination()
        let options: Application.Options = try settings.applicationOptions()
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
        let application: Application = Application(
            options, displays: displays, input: usesHardware ? hardware : nil, loop: loop, log: log)
        splash = Splash(
            application, theme: Self.theme(of: settings, log: log), allowsDetails: settings.allowsDetails,
            state: legacy.state)
        server = try Server(listener, to: splash, log: log)
        succession = try Succession(socket: settings.socket, for: splash)
        manager = ServiceManager(loop: loop)

        termination = try EventLoop.Watch(signals, on: loop) { [unowned(unsafe) self] _ in terminate() }
        do { if usesHardware && ThisProcess.user == 0 { passwords = try PasswordAgent(for: splash) } } catch {
            log.warning(error.description)
        }
        succession.onReplaced = { [unowned(unsafe) self] in server.stopListening(removingFile: false) }
        splash.onChange = { [unowned(unsafe) self] in stateDidChange() }
        splash.onFrame = { [unowned(unsafe) self] in passwords?.followScreens() }
        splash.onExit = { [unowned(unsafe) self] in
            manager.stopping()
            succession.end()
            server.stopListening(removingFile: true)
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

    private func stateDidChange() {
        succession.stateDidChange()
        // An update keeps the disk busy, and may be overwriting this very program.
        guard usesHardware, isLockedInMemory != (splash.state.mode == .update) else { return }
        isLockedInMemory.toggle()
        ThisProcess.lockMemory(isLockedInMemory)
    }

    /// At the end of a shutdown every process is ended, and the console would be the last thing seen.
    private func terminate() {
        if (splash.state.mode == .shutdown || splash.state.mode == .reboot) && manager.isSystemStopping {
            splash.application.displays.forgetConsole()
        }
        splash.exit()
    }

    private static func consoleRecord(for settings: Settings) -> String { settings.socket + ".console" }

    /// The splash always comes up.
    private static func theme(of settings: Settings, log: Log) -> Theme {
        do {
            return try Theme.named(settings.theme)
        } catch {
            log.warning("\(error.description); using the default")
            return .default
        }
    }
}
