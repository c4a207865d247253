internal import CSystem
import SheenBase

/// Another program, started by this one. It is looked for in `PATH` unless its name has a slash.
package struct ChildProcess {
    /// How a process ended.
    package enum Ending: Equatable {
        case exited(status: Int32)
        case killed(signal: Int32)

        fileprivate init(waitStatus: Int32) {
            let signal: Int32 = waitStatus & 0x7F
            self = signal == 0 ? .exited(status: (waitStatus >> 8) & 0xFF) : .killed(signal: signal)
        }

        /// The exit status as a shell gives it: for a signal, 128 plus the signal's number.
        package var status: Int32 {
            switch self {
            case .exited(let status): status
            case .killed(let signal): 128 + signal
            }
        }
    }

    package let id: Int32

    /// For a process that has become this one's child by ``ThisProcess/adoptOrphans()``.
    package init(id: Int32) { self.id = id }

    /// Reaps any one child that has ended, without waiting. Each child is reported only once.
    package static func takeAnyEnding() -> (id: Int32, ending: Ending)? {
        var raw: Int32 = 0
        let id = waitpid(-1, &raw, WNOHANG)
        return id > 0 ? (id, Ending(waitStatus: raw)) : nil
    }

    /// Forks this process. Returns nil in the child.
    ///
    /// The child has only the calling thread, so it must not need a lock that another thread may hold. The C library
    /// frees its own, and Embedded Swift has none.
    package static func fork() throws(SheenError) -> ChildProcess? {
        let id: Int32 = try systemCall("cannot start a process") { CSystem.fork() }
        return id == 0 ? nil : ChildProcess(id: id)
    }

    /// - Parameter isDetached: Gives the child its own session and /dev/null for its standard streams, so that nobody
    ///   who reads this process's output waits for the child.
    package init(_ program: String, arguments: [String], isDetached: Bool = false) throws(SheenError) {
        let nothing: FileDescriptor? = isDetached ? try FileDescriptor.open("/dev/null", for: .device) : nil
        try self.init(
            words: ([program] + arguments).map { Array($0.utf8) }, streams: [nothing, nothing, nothing],
            inNewSession: isDetached)
    }

    /// - Parameter streams: The child's standard input, output and error. It inherits each stream that is nil.
    package init(words: [[UInt8]], streams: [FileDescriptor?], inNewSession: Bool = false) throws(SheenError) {
        let vector = ArgumentVector(words)
        var attributes = posix_spawnattr_t()
        var actions = posix_spawn_file_actions_t()
        _ = (posix_spawnattr_init(&attributes), posix_spawn_file_actions_init(&actions))
        defer { _ = (posix_spawnattr_destroy(&attributes), posix_spawn_file_actions_destroy(&actions)) }
        // The attributes start with an empty signal mask, which unblocks in the child the signals that this process
        // blocks.
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK) | (inNewSession ? sheen_spawn_in_new_session : 0))
        for (number, stream) in streams.enumerated() {
            if let stream { posix_spawn_file_actions_adddup2(&actions, stream.number, Int32(number)) }
        }
        var id: pid_t = 0
        let result: Int32 =
            vector.pointers[0].map {
                posix_spawnp(&id, $0, &actions, &attributes, vector.pointers, sheen_environment())
            }
            ?? ENOENT
        withExtendedLifetime((streams, vector)) {}
        guard result == 0 else { throw SheenError("cannot run \(String(utf8: words.first ?? []))", Errno(result)) }
        self.id = id
    }

    package func send(_ signal: Int32) { kill(id, signal) }

    package func terminate() { send(SIGTERM) }

    /// The processor time that the child has used, in nanoseconds. Nil once it has gone.
    var processorTime: Int64? {
        var clock: clockid_t = 0
        return clock_getcpuclockid(id, &clock) == 0 ? sheen_clock_nanoseconds(clock) : nil
    }

    /// Whether it is still in this process's group, and so gets the signals that are sent to that.
    package var sharesProcessGroup: Bool { getpgid(id) == getpgrp() }

    /// Waits for its end, and gives its status as a shell would.
    @discardableResult
    package func wait() throws(SheenError) -> Int32 { try awaitEnding().status }

    package func awaitEnding() throws(SheenError) -> Ending {
        var raw: Int32 = 0
        try systemCall("cannot wait for process \(id)") { waitpid(id, &raw, 0) }
        return Ending(waitStatus: raw)
    }

    /// Reaps the child without waiting. Nil while it runs, and after it has been reaped.
    package func takeEnding() -> Ending? {
        var raw: Int32 = 0
        return waitpid(id, &raw, WNOHANG) == id ? Ending(waitStatus: raw) : nil
    }
}

/// A program's words as `exec` takes them. They need not be UTF-8.
final class ArgumentVector {
    let pointers: [UnsafeMutablePointer<CChar>?]

    init(_ words: [[UInt8]]) { pointers = words.map { strdup($0.map { CChar(truncatingIfNeeded: $0) } + [0]) } + [nil] }

    deinit { for pointer in pointers { free(pointer) } }
}
