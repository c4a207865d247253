import SheenClient
import SheenCommandLine
import SheenDaemon
import SheenPaths

/// Any form of `sheen quit`. It succeeds only if a daemon has taken the request or will, or if none is running.
package struct Quit {
    /// The seconds to wait for a daemon that is being replaced, or is making its socket again.
    private static var timeout: Double { 1.5 }

    private let command: Command
    private let socket: String
    /// Whether a daemon that does not answer is to be killed.
    private let isForced: Bool
    private let daemon: Predecessor
    private let requests: EndRequests

    package init(_ command: Command, socket: String, isForced: Bool) {
        self.command = command
        self.socket = socket
        self.isForced = isForced
        daemon = Predecessor(socket: socket, log: .standardError)
        requests = EndRequests(socket: socket)
    }

    /// Ends the splash for a shell that must be seen, even if the daemon hangs.
    static func makeWayForConsole(socket: String, log: Log) {
        do { try Quit(.quit(), socket: socket, isForced: true).run(ifRunning: true) } catch {
            log.error("the splash may hide the console: \(error.message)")
        }
    }

    package func run(ifRunning: Bool) throws(Exit) {
        // A user who may not save the timing leaves that to the unit which ends the boot.
        defer { try? BootTiming.collect(socket: socket) }
        var failure = attempt()
        if isForced, case .noAnswer? = failure { failure = attempt() }
        switch failure {
        case nil: return
        case .noAnswer? where isForced: try kill()
        case .noAnswer? where ifRunning: return
        case let error?: throw .unreachable(error)
        }
    }

    private func attempt() -> ClientError? {
        // A user who cannot write the record of the request relies on the socket alone.
        let isRecorded = (try? requests.add(command)) != nil
        let deadline = monotonicTime() + Self.timeout
        while true {
            do {
                try DaemonConnection(to: socket).perform(command)
                return nil
            } catch {
                guard case .noDaemon = error else { return error }
            }
            let isLate = monotonicTime() >= deadline
            let isUnderWay = StateFile(socket: socket).exists
            // A daemon that is running, and has made no state file here by the deadline, lives in another root
            // directory.
            if daemon.isRunning && (isUnderWay || !isLate) {
                if isLate { return .noAnswer("a daemon is running, but its socket \(socket) is gone") }
            } else if !isUnderWay {
                if isRecorded { Log.standardError.warnOfFailure(in: requests.clear) }
                return nil
            } else if isRecorded || isLate {
                return nil
            }
            ThisProcess.sleep(seconds: 0.02)
        }
    }

    private func kill() throws(Exit) {
        do {
            try daemon.kill()
            try Daemon.restoreConsole(socket: socket, onlyAfterCrash: true, log: .standardError)
        } catch {
            throw .failure(error)
        }
    }
}
