import Sheen
import SheenProtocol

/// The service: the splash, its socket and its signals.
package enum Daemon {
    /// Returns when the splash has ended.
    package static func run(_ settings: Settings, log: Log) throws(SheenError) {
        ThisProcess.ignoreBrokenPipes()
        let signals: FileDescriptor = try ThisProcess.catchTermination()
        // Before anything else, so that a second daemon is refused without having touched a device.
        let listener: Listener = try Listener(at: settings.socket)

        let loop: EventLoop = try EventLoop()
        let options: Application.Options = try settings.applicationOptions()
        let displays: DisplayManager = DisplayManager(
            DisplayEnvironment(options.displays, loop: loop, log: log), consoleRecord: consoleRecord(for: settings))
        let application: Application = Application(
            options, displays: displays, input: settings.usesHardware ? RealHardware() : nil, loop: loop, log: log)
        let splash: Splash = Splash(
            application, theme: theme(of: settings, log: log), allowsDetails: settings.allowsDetails)
        let server: Server = try Server(listener, to: splash, log: log)
        let manager: ServiceManager = ServiceManager(loop: loop)
        let termination: EventLoop.Watch = try EventLoop.Watch(signals, on: loop) { _ in splash.exit() }
        splash.onExit = {
            manager.stopping()
            server.stopListening()
            application.stop()
        }

        manager.ready()
        withExtendedLifetime(termination) { application.run() }
        server.finish()
        splash.onExit = nil
    }

    /// Brings the text console back after a daemon that is no longer running.
    package static func restoreConsole(_ settings: Settings, onlyAfterCrash: Bool, log: Log) throws(SheenError) {
        let environment: DisplayEnvironment = DisplayEnvironment(DisplayOptions(), loop: try EventLoop(), log: log)
        try Console(environment, recordPath: consoleRecord(for: settings)).recover(onlyIfRecorded: onlyAfterCrash)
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
