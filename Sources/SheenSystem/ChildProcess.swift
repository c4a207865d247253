internal import CSystem

/// Another program, started by this one. It is looked for in `PATH` unless its name has a slash.
package struct ChildProcess {
    package let id: Int32

    /// - Parameter isDetached: Gives it a session of its own and no standard streams, so that it holds nobody up.
    package init(_ program: String, arguments: [String], isDetached: Bool = false) throws(SheenError) {
        let nothing: FileDescriptor? = isDetached ? try FileDescriptor.open("/dev/null", for: .device) : nil
        try self.init(
            words: ([program] + arguments).map { Array($0.utf8) }, streams: [nothing, nothing, nothing],
            inNewSession: isDetached)
    }

    /// - Parameter streams: Its standard input, output and error, where they are not this process's.
    package init(words: [[UInt8]], streams: [FileDescriptor?], inNewSession: Bool = false) throws(SheenError) {
        let copies: [UnsafeMutablePointer<CChar>?] =
            words.map { strdup($0.map { CChar(truncatingIfNeeded: $0) } + [0]) } + [nil]
        defer { for copy in copies { free(copy) } }
        var (attributes, actions): (posix_spawnattr_t, posix_spawn_file_actions_t) = (
            posix_spawnattr_t(), posix_spawn_file_actions_t()
        )
        _ = (posix_spawnattr_init(&attributes), posix_spawn_file_actions_init(&actions))
        defer { _ = (posix_spawnattr_destroy(&attributes), posix_spawn_file_actions_destroy(&actions)) }
        // An empty mask, which is what the attributes start with, gives it the signals that this process catches.
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK) | (inNewSession ? sheen_spawn_in_new_session : 0))
        for (number, stream) in streams.enumerated() {
            if let stream { posix_spawn_file_actions_adddup2(&actions, stream.number, Int32(number)) }
        }
        var id: pid_t = 0
        let result: Int32 =
            copies[0].map { posix_spawnp(&id, $0, &actions, &attributes, copies, sheen_environment()) } ?? ENOENT
        withExtendedLifetime(streams) {}
        guard result == 0 else { throw SheenError("cannot run \(String(utf8: words.first ?? []))", Errno(result)) }
        self.id = id
    }

    package func send(_ signal: Int32) { kill(id, signal) }

    package func terminate() { send(SIGTERM) }

    /// Waits for its end, and gives its status as a shell would: 128 plus the number if a signal ended it.
    @discardableResult
    package func wait() throws(SheenError) -> Int32 {
        var raw: Int32 = 0
        try systemCall("cannot wait for process \(id)") { waitpid(id, &raw, 0) }
        return Self.status(raw)
    }

    package func statusIfEnded() -> Int32? {
        var raw: Int32 = 0
        return waitpid(id, &raw, WNOHANG) == id ? Self.status(raw) : nil
    }

    private static func status(_ raw: Int32) -> Int32 { raw & 0x7F == 0 ? (raw >> 8) & 0xFF : 128 + raw & 0x7F }
}

extension FileDescriptor {
    /// Reading from it does not block.
    package static func pipe() throws(SheenError) -> (reader: FileDescriptor, writer: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        try systemCall("cannot make a pipe") { CSystem.pipe(&ends) }
        _ = (
            sheen_fcntl(ends[0], F_SETFD, FD_CLOEXEC), sheen_fcntl(ends[1], F_SETFD, FD_CLOEXEC),
            sheen_fcntl(ends[0], F_SETFL, O_NONBLOCK)
        )
        return (FileDescriptor(owning: ends[0], name: "a pipe"), FileDescriptor(owning: ends[1], name: "a pipe"))
    }
}
