import SheenClient
import SheenCommandLine
import SheenPaths

/// `sheen start`.
package struct Starter {
    private let mode: SplashMode?
    private let takesDisplays: Bool
    private let socket: String

    /// Whether the update is to end with the script that has called this program.
    private var namesCaller: Bool = false

    package init(showing mode: SplashMode?, takesDisplays: Bool, socket: String) {
        self.mode = mode
        self.takesDisplays = takesDisplays
        self.socket = socket
    }

    package init(_ arguments: Arguments, socket: String) throws(Exit) {
        self.socket = socket
        namesCaller = true
        takesDisplays = arguments.has("take")
        do { mode = if let name = arguments["mode"] { try SplashMode(named: name) } else { nil } } catch {
            throw .misuse(error)
        }
    }

    package func run() throws(Exit) {
        // A user who may not remove a request cannot have left one.
        try? EndRequests(socket: socket).clear()
        // Whatever keeps a daemon from answering is reported below, if starting one does not help.
        if (try? wake()) != nil { return }
        do { try launch() } catch { throw .failure(error) }
        let deadline: Double = monotonicTime() + 5
        while true {
            do {
                return try wake()
            } catch {
                guard case .noDaemon = error, monotonicTime() < deadline else { throw .unreachable(error) }
                ThisProcess.sleep(seconds: 0.01)
            }
        }
    }

    private func wake() throws(ClientError) {
        let daemon = try DaemonConnection(to: socket)
        try daemon.perform(mode.map { .mode($0) } ?? .status)
        if mode == .update && namesCaller { Caller.introduce(to: daemon) }
        try daemon.perform(takesDisplays ? .take : .resume)
        // The caller may stop the compositor next, which blanks the screen unless our picture is up.
        if takesDisplays { try daemon.perform(.sync) }
    }

    private func launch() throws(SheenError) {
        let hasUnit: Bool = ["/etc", "/lib", "/usr/lib", "/usr/local/lib"].contains {
            Files.kind(of: $0 + "/systemd/system/sheen.service") != nil
        }
        guard [SocketPath.standard, SocketPath.configured].contains(socket), hasUnit,
            Files.kind(of: "/run/systemd/system") != nil
        else {
            _ = try ChildProcess("/proc/self/exe", arguments: ["daemon", "--socket", socket], isDetached: true)
            return
        }
        guard try ChildProcess("systemctl", arguments: ["start", "sheen.service"]).wait() == 0 else {
            throw SheenError("sheen.service could not be started")
        }
        guard Files.kind(of: socket) != nil else {
            throw SheenError("sheen.service is turned off, as by nosplash or sheen.enable=0")
        }
    }
}
