import SheenBase
import SheenModel
import SheenPaths
import SheenSystem
import SheenValues

/// What a new daemon starts from.
struct InheritedState {
    enum Source {
        case none
        /// The state file of a daemon that crashed, or hung and has been killed.
        case file
        /// A daemon that has let go of its sockets, and is holding the picture.
        case runningDaemon
        /// A daemon that was there a moment ago and has left no state. It was told to end, so this daemon must end too.
        case endedDaemon
    }

    var model: Model = Model()
    var source: Source = .none
    var clients: [PassedClient] = []
}

/// The daemon before this one, which is reached through a socket of its own.
///
/// The clients' socket is not used for this, since systemd may have bound its path anew. Nor can the state come through
/// the state file, which a daemon from the initramfs no longer reaches once its root has been emptied.
package struct Predecessor {
    /// A daemon that sends nothing for this many seconds is taken to have hung.
    private static var timeout: Double { 3 }
    private static var repairTimeout: Double { 1 }

    let path: String
    private let socket: String
    private let stateFile: StateFile
    private let log: Log

    package init(socket: String, log: Log) {
        path = socket + ".replace"
        self.socket = socket
        stateFile = StateFile(socket: socket)
        self.log = log
    }

    /// Whether it is running. The kernel lists a socket under its path even when its file has been deleted.
    ///
    /// A daemon that was given a relative path is not found. A daemon in another root directory is found.
    package var isRunning: Bool {
        // Without /proc the table is empty, so the daemon counts as not running.
        let table = (try? Files.read("/proc/net/unix", limit: 64 * Limit.fileBytes)) ?? []
        let wanted = Files.canonical(path)
        return String(utf8: table).pieces(separatedBy: "\n").contains { line in
            guard line.hasSuffix(".replace"), let listed = line.split(before: " /")?.tail.trimmed else { return false }
            return Files.canonical(listed) == wanted
        }
    }

    /// Gives a daemon whose sockets have just been deleted the time to make them again, so that it is not taken for
    /// gone.
    func awaitSockets() {
        let deadline = monotonicTime() + Self.repairTimeout
        while Files.kind(of: path) == nil || Files.kind(of: socket) == nil, isRunning, monotonicTime() < deadline {
            ThisProcess.sleep(seconds: 0.02)
        }
    }

    /// Kills it, and waits until it has gone.
    package func kill() throws(SheenError) { try kill(FileDescriptor.connect(to: path)) }

    /// - Parameter replacing: Takes the state from a running daemon, which then lets go of everything.
    func inherit(replacing: Bool) -> InheritedState {
        // Usually there is no daemon to connect to. An unreachable daemon still has the sockets, so it is reported when
        // this daemon tries to listen.
        let daemon = replacing ? try? FileDescriptor.connect(to: path) : nil
        var inherited = InheritedState()
        do throws(SheenError) {
            if let daemon, let bytes = try receiveState(from: daemon, clients: &inherited.clients) {
                inherited.source = .runningDaemon
                inherited.model = try Model(saved: bytes)
            } else if let bytes = try stateFile.read() {
                inherited.source = .file
                inherited.model = try Model(saved: bytes)
            } else if daemon != nil && Files.kind(of: path) == nil {
                inherited.source = .endedDaemon
            }
        } catch {
            log.warning("\(error.description); starting afresh")
        }
        return inherited
    }

    /// Nil if the daemon ends without sending its state, or has to be killed.
    private func receiveState(from daemon: FileDescriptor, clients: inout [PassedClient]) throws(SheenError) -> [UInt8]?
    {
        var bytes: [UInt8] = []
        var sockets: [FileDescriptor] = []
        while bytes.count < StateFile.sizeLimit, !(try daemon.wait(for: .readable, timeout: Self.timeout)).isEmpty {
            // A daemon that exits before it has accepted the connection resets it.
            let more = (try? daemon.read(upTo: 65_536, receiving: &sockets)) ?? []
            bytes += more
            guard more.isEmpty else { continue }
            // If clients are passed on, the line that describes them comes before the state.
            if !sockets.isEmpty, let end = bytes.firstIndex(of: 0x0A) {
                clients = PassedClient.all(in: bytes[..<end], sockets: sockets)
                bytes.removeFirst(end + 1)
            }
            return bytes.isEmpty ? nil : bytes
        }
        // A hung daemon would hold the display for ever.
        do { try kill(daemon) } catch { log.warning(error.description) }
        return nil
    }

    private func kill(_ daemon: FileDescriptor) throws(SheenError) {
        let process = try daemon.peer().process
        guard process > 1 else { throw SheenError("the daemon does not answer, and its process is out of sight") }
        log.warning("the running daemon, process \(process), does not answer; ending it")
        ThisProcess.kill(process: process)
        _ = try daemon.wait(for: .readable, timeout: 1)
        // The daemon's exit closes this connection, but its devices may take a moment longer. Waiting for the process
        // fails if it has already gone.
        _ = try? FileDescriptor.process(process).wait(for: .readable, timeout: 1)
    }
}
