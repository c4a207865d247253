import SheenBase
import SheenSystem

/// A listening socket and its file, from claiming the path to giving it up.
final class Listener {
    let path: String
    private(set) var socket: FileDescriptor?

    private let mode: UInt32
    /// The file's group decides who may connect, so a new file gets the group of the file that it replaces.
    private var group: UInt32?
    /// False while the socket is systemd's, which keeps its clients for the next daemon.
    private var ownsFile: Bool = true

    /// The descriptor as which systemd passes a socket.
    static var passedNumber: Int32 { 3 }

    /// Whether systemd has passed a socket to this process.
    static var isPassed: Bool {
        ThisProcess.environment("LISTEN_PID") == String(ThisProcess.id) && ThisProcess.environment("LISTEN_FDS") == "1"
    }

    /// The socket that systemd has passed, if it is at that path. It stays open.
    static func passedSocket(as path: String) -> FileDescriptor? {
        let socket = FileDescriptor.inherited(passedNumber)
        return isPassed && socket.localPath == path ? socket : nil
    }

    /// Takes over a socket of systemd's.
    /// - Parameter group: For its file, unless the socket's unit has chosen one.
    init(passed: FileDescriptor, for path: String, mode: UInt32, group: UInt32?, log: Log) {
        self.path = passed.localPath ?? path
        self.mode = mode
        socket = passed
        ownsFile = false
        let present = Files.group(of: self.path)
        self.group = present == 0 ? group : present
        applyGroup(log: log)
    }

    /// Replaces a socket that nobody listens at any more, and leaves any other kind of file alone.
    /// - Parameter holder: A process whose socket is replaced even though it still listens.
    init(at path: String, mode: UInt32, group: UInt32? = nil, displacing holder: Int32? = nil, log: Log)
        throws(SheenError)
    {
        self.path = path
        self.mode = mode
        self.group = group ?? (holder == nil ? nil : Files.group(of: path))
        try listen(displacing: holder, log: log)
    }

    /// Leaves the path to a socket that has taken this one's place there.
    func disown() { ownsFile = false }

    deinit { close(removingFile: true) }

    /// Checks that the daemon could listen at the path once it is free, and changes nothing.
    static func checkUsable(_ path: String) throws(SheenError) {
        try checkKind(of: path)
        let trial = path + "." + String(ThisProcess.id)
        try Files.makeDirectory(Files.directory(of: path))
        if Files.kind(of: trial) == .socket { try Files.remove(trial) }
        _ = try FileDescriptor.bound(to: trial, .stream)
        try Files.removeIfPresent(trial)
    }

    /// The process that made the socket at that path, if it is listening.
    static func holder(of path: String) -> Int32? { try? FileDescriptor.connect(to: path).peer().process }

    /// Makes a new socket, since a socket's file cannot be put back once it has been deleted.
    func listen(displacing holder: Int32? = nil, log: Log) throws(SheenError) {
        let directory = Files.directory(of: path)
        try Files.makeDirectory(directory)
        let lock = Self.lock(directory)
        defer { withExtendedLifetime(lock) {} }

        try Self.checkKind(of: path)
        if Files.kind(of: path) != nil {
            if holder == nil || Self.holder(of: path) != holder { try checkStale() }
            try Files.remove(path)
        }
        socket = try FileDescriptor.listen(at: path, mode: mode)
        ownsFile = true
        applyGroup(log: log)
    }

    private func applyGroup(log: Log) {
        guard let group, group != Files.group(of: path) else { return }
        do { try Files.setGroup(group, of: path) } catch { log.warning(error.description) }
    }

    func close(removingFile: Bool) {
        guard let closing = socket else { return }
        socket = nil
        guard ownsFile else { return }
        // A file that cannot be removed is stale, and the next daemon replaces it.
        if removingFile { try? Files.remove(path) }
        closing.refuseConnections()
    }

    /// Locks the directory, so that of two daemons that start at once, neither takes the other's new socket for a stale
    /// one.
    /// Anyone who can read the directory can hold its lock, so the splash does not wait long for it.
    private static func lock(_ directory: String) -> FileDescriptor? {
        guard let lock = try? FileDescriptor.open(directory, for: .read) else { return nil }
        for _ in 0..<50 {
            guard (try? lock.tryLock()) == false else { break }
            ThisProcess.sleep(seconds: 0.005)
        }
        return lock
    }

    private static func checkKind(of path: String) throws(SheenError) {
        guard let kind = Files.kind(of: path), kind != .socket else { return }
        throw SheenError("\(path) exists and is not a socket")
    }

    private func checkStale() throws(SheenError) {
        do {
            _ = try FileDescriptor.connect(to: path)
        } catch {
            if error.code == .connectionRefused { return }
            // `wouldBlock` means that a daemon is listening, with a full accept queue.
            guard error.code == .wouldBlock else { throw error }
        }
        throw SheenError("a daemon is already running at \(path)")
    }
}
