import SheenBase
import SheenCommandLine
import SheenDaemon
import SheenPaths
import SheenProtocol
import SheenSettings
import SheenSystem

/// `sheen rc`, which does for the start-up scripts of BusyBox, SysV init and OpenRC what Sheen's units do under
/// systemd.
package struct RunLevels {
    /// A compositor has three seconds to let go of the screen.
    private static var lastScreenTimeout: Double { 4 }

    private let daemon: SupervisedDaemon
    private let options: BootOptions

    package init(socket: String?) throws(Exit) {
        let detacher = Detacher()
        let hardware = RealHardware()
        let log = Log.kernel(on: hardware)
        let flags = socket.map { [(name: "socket", value: $0)] } ?? []
        let settings = try Exit.misusing { () throws(Refusal) in
            try Settings(flags: flags, config: nil, on: hardware, log: log)
        }
        daemon = SupervisedDaemon(settings: settings, hardware: hardware, detacher: detacher, log: log)
        options = BootOptions(kernelCommandLine: hardware.text(of: "/proc/cmdline") ?? "")
    }

    package func showBoot() {
        if let reason = options.reasonForNoSplash() { return daemon.log.info(reason) }
        daemon.log.warnOfFailure { () throws(SheenError) in
            try Daemon.forgetEarlierBoot(socket: daemon.settings.socket, log: daemon.log)
        }
        daemon.start()
        // Yocto's rc names psplash's FIFO in this way, and writes its own progress there.
        let rcReports = ThisProcess.environment("PSPLASH_FIFO_DIR") != nil && daemon.settings.fifo != nil
        daemon.log.warnOfFailure { () throws(SheenError) in
            try daemon.detacher.run(waitingUpTo: 0) { _ in
                var follower = ScriptFollower(
                    of: StartScripts(on: daemon.hardware), movesBar: !rcReports, socket: daemon.settings.socket,
                    log: daemon.log)
                follower.run()
            }
        }
    }

    /// Shows the shutdown or reboot screen, and waits until it is up. Otherwise the application's exit would show the
    /// console.
    package func showLastScreen(_ mode: SplashMode) {
        guard !options.isSplashOff else { return }
        // A request that came too late for the boot's splash is not meant for this one.
        daemon.log.warnOfFailure(in: EndRequests(socket: daemon.settings.socket).clear)
        daemon.log.warnOfFailure(in: Daemon.markShutdown)
        daemon.start(showing: mode)
        daemon.send([.pulse, .take, .sync], waitingUpTo: Self.lastScreenTimeout)
    }
}
