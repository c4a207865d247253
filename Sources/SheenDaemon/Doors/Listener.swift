import Sheen

/// A listening socket and its file, from claiming the path to giving it up.
package final class Listener {
    let socket: FileDescriptor
    /// Nil if the file is not ours to remove.
    private var path: String?
    private var isInherited: Bool = false

    /// The socket that systemd has passed to this process, if it has.
    static func inherited() -> Listener? {
        guard ThisProcess.environment("LISTEN_PID") == String(ThisProcess.id),
            ThisProcess.environment("LISTEN_FDS") == "1"
        else { return nil }
        return FileDescriptor.adoptListener(3).map { Listener(inheriting: $0) }
    }

    private init(inheriting socket: FileDescriptor) { (self.socket, isInherited) = (socket, true) }

    /// Replaces a socket that nobody listens at any more, and leaves everything else alone.
    package init(at path: String, mode: UInt32) throws(SheenError) {
        let directory: String = Files.directory(of: path)
        try Files.makeDirectory(directory)
        // Of two daemons that start at once, one must not take the other's new socket for a stale one.
        let lock: FileDescriptor? = try? FileDescriptor.open(directory, for: .read)
        for _ in 0..<50 where (try? lock?.tryLock()) == false { ThisProcess.sleep(seconds: 0.005) }
        defer { withExtendedLifetime(lock) {} }

        if let kind = Files.kind(of: path) {
            guard kind == .socket else { throw SheenError("\(path) exists and is not a socket") }
            var failure: SheenError?
            do { _ = try FileDescriptor.connect(to: path) } catch { failure = error }
            guard let failure, failure.code != .wouldBlock else {
                throw SheenError("a daemon is already running at \(path)")
            }
            guard failure.code == .connectionRefused else { throw failure }
            try Files.remove(path)
        }
        (socket, self.path) = (try FileDescriptor.listen(at: path, mode: mode), path)
    }

    deinit { close(removingFile: true) }

    /// Refuses further clients, unless the socket is systemd's, which keeps them for the next daemon.
    func close(removingFile: Bool) {
        if let path, removingFile { try? Files.remove(path) }
        if !isInherited { socket.refuseConnections() }
        path = nil
    }
}
