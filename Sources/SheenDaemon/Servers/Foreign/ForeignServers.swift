import Sheen
import SheenRunner
import SheenSettings

/// The servers for other programs' clients. A server that cannot be opened is skipped, and the splash still comes up.
final class ForeignServers {
    private let log: Log
    private var passwords: PasswordAgent?
    private var fifo: FIFOServer?
    private var plymouth: PlymouthServer?
    private var hasPlymouthPIDFile: Bool = false

    init(_ settings: Settings, for runner: SplashRunner) {
        log = runner.host.log
        runner.usesSerialConsoles = settings.usesHardware
        log.warnOfFailure { () throws(SheenError) in
            if settings.usesHardware && ThisProcess.user == 0 { passwords = try PasswordAgent(for: runner) }
        }
        log.warnOfFailure { () throws(SheenError) in
            guard let path = settings.fifo else { return }
            fifo = try FIFOServer(at: path, to: runner, endsOnlyABoot: settings.fifoEndsOnlyABoot)
        }
        log.warnOfFailure { () throws(SheenError) in
            guard settings.servesPlymouth else { return }
            plymouth = try PlymouthServer(to: runner, theme: settings.theme, log: log)
            guard settings.usesHardware else { return }
            try Files.writePID(to: PlymouthServer.pidFile)
            hasPlymouthPIDFile = true
        }
    }

    /// Takes the password requests that were made while their folder was out of reach.
    func catchUp() { passwords?.scan() }

    /// Removes the FIFO, the PID file and Plymouth's socket name, which other programs take for a running splash.
    func withdraw() {
        plymouth?.stopListening()
        log.warnOfFailure { () throws(SheenError) in try fifo?.removeFile() }
        log.warnOfFailure { () throws(SheenError) in
            if hasPlymouthPIDFile { try Files.removeIfPresent(PlymouthServer.pidFile) }
        }
    }
}
