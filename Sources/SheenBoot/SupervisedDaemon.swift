import SheenClient
import SheenDaemon
import SheenSettings

/// The daemon on a system that has no service manager to detach it, keep its log, or start it again after a crash.
///
/// Every wait here has a limit, so that no fault in the splash can hold a boot or a shutdown up.
struct SupervisedDaemon {
    private static var mostStarts: Int { 5 }
    private static var startTimeout: Double { 1 }

    let settings: Settings
    let hardware: RealHardware
    let detacher: Detacher
    let log: Log

    /// Takes over from a daemon that is running. It returns once the new one listens.
    func start(showing mode: SplashMode? = nil) {
        log.warnOfFailure { () throws(SheenError) in
            try detacher.run(waitingUpTo: Self.startTimeout) { hold in
                log.warnOfFailure { () throws(SheenError) in try supervise(showing: mode, releasing: hold) }
            }
        }
    }

    /// Returns once the last command has been answered, or else after `seconds`.
    func send(_ commands: [Command], waitingUpTo seconds: Double) {
        log.warnOfFailure { () throws(SheenError) in
            try detacher.run(waitingUpTo: seconds) { _ in
                do throws(ClientError) {
                    let daemon = try DaemonConnection(to: settings.socket)
                    for command in commands { try daemon.perform(command) }
                } catch {
                    log.warning(error.description)
                }
            }
        }
    }

    private func supervise(showing mode: SplashMode?, releasing hold: Detacher.Hold) throws(SheenError) {
        for attempt in 0..<Self.mostStarts {
            // After a crash, the saved state has the mode and all that came after it.
            guard let child = try ChildProcess.fork() else { run(showing: attempt == 0 ? mode : nil, releasing: hold) }
            hold.release()
            guard case .killed(let signal) = try child.awaitEnding() else { return }
            log.error("the daemon was ended by signal \(signal)")
        }
        try Daemon.restoreConsole(socket: settings.socket, onlyAfterCrash: false, on: hardware, log: log)
    }

    private func run(showing mode: SplashMode?, releasing hold: Detacher.Hold) -> Never {
        var settings = settings
        // Yocto's rc sends QUIT after its last script, whatever that script has begun.
        settings.fifoEndsOnlyABoot = true
        do {
            let daemon = try Daemon(settings, replacing: true, showing: mode, on: hardware, log: log)
            hold.release()
            daemon.run()
        } catch {
            log.error(error.description)
            ThisProcess.exit(1)
        }
        ThisProcess.exit(0)
    }
}
