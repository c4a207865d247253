internal import CSystem

/// The running process.
package enum ThisProcess {
    /// Without the program's name. Invalid UTF-8 becomes U+FFFD.
    package static var arguments: [String] {
        (0..<sheen_argument_count()).dropFirst().map { String(cString: sheen_argument($0)) }
    }

    package static var id: Int32 { getpid() }
    package static var user: UInt32 { geteuid() }
    package static var hasAVX2: Bool { sheen_cpu_has_avx2() }

    /// Nil if the variable is unset or empty.
    package static func environment(_ name: String) -> String? {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        return String(cString: value)
    }

    /// Makes a write to a closed pipe an error instead of the end of the process.
    package static func ignoreBrokenPipes() { sheen_ignore_signal(SIGPIPE) }

    /// A descriptor that becomes readable on SIGTERM, SIGINT or SIGHUP, which then no longer end the process.
    package static func catchTermination() throws(SheenError) -> FileDescriptor {
        var signals: sigset_t = sigset_t()
        sigemptyset(&signals)
        for number in [SIGTERM, SIGINT, SIGHUP] { sigaddset(&signals, number) }
        let number: Int32 = try systemCall("cannot catch signals") {
            signalfd(-1, &signals, Int32(SFD_NONBLOCK | SFD_CLOEXEC))
        }
        sigprocmask(SIG_BLOCK, &signals, nil)
        return FileDescriptor(owning: number, name: "signals")
    }

    package static func canSee(process id: Int32) -> Bool { CSystem.kill(id, 0) == 0 || Errno.last != Errno(ESRCH) }

    package static func kill(process id: Int32) { CSystem.kill(id, SIGKILL) }

    /// Keeps each page in memory once it has been used, or stops doing so. Without the privilege it does nothing.
    package static func lockMemory(_ isLocked: Bool) {
        _ = isLocked ? mlockall(MCL_CURRENT | MCL_ONFAULT) : munlockall()
    }

    package static func sleep(seconds: Double) { poll(nil, 0, milliseconds(roundingUp: seconds)) }

    package static func exit(_ status: Int32) -> Never { CSystem.exit(status) }
}

extension FileDescriptor {
    /// A descriptor that becomes readable when the process ends.
    package static func process(_ id: Int32) throws(SheenError) -> FileDescriptor {
        FileDescriptor(
            owning: try systemCall("cannot watch process \(id)") { sheen_pidfd_open(id) }, name: "process \(id)")
    }
}

/// Another program, started by this one.
package struct ChildProcess {
    package let id: Int32

    /// Starts `program`, looked for in `PATH` unless it has a slash.
    /// - Parameter isDetached: Gives it a session of its own and no standard streams, so that it holds nobody up.
    package init(_ program: String, arguments: [String], isDetached: Bool = false) throws(SheenError) {
        let words: [UnsafeMutablePointer<CChar>?] = ([program] + arguments).map { strdup($0) } + [nil]
        defer { for word in words { free(word) } }
        var (attributes, actions): (posix_spawnattr_t, posix_spawn_file_actions_t) = (
            posix_spawnattr_t(), posix_spawn_file_actions_t()
        )
        _ = (posix_spawnattr_init(&attributes), posix_spawn_file_actions_init(&actions))
        defer { _ = (posix_spawnattr_destroy(&attributes), posix_spawn_file_actions_destroy(&actions)) }
        if isDetached {
            posix_spawnattr_setflags(&attributes, sheen_spawn_in_new_session)
            for stream in Int32(0)...2 { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) }
        }
        var id: pid_t = 0
        let result: Int32 = posix_spawnp(&id, program, &actions, &attributes, words, sheen_environment())
        guard result == 0 else { throw SheenError("cannot run \(program)", Errno(result)) }
        self.id = id
    }

    package func terminate() { kill(id, SIGTERM) }

    /// Waits for its end, and gives its status as a shell would: 128 plus the number if a signal ended it.
    @discardableResult
    package func wait() throws(SheenError) -> Int32 {
        var status: Int32 = 0
        try systemCall("cannot wait for process \(id)") { waitpid(id, &status, 0) }
        return status & 0x7F == 0 ? (status >> 8) & 0xFF : 128 + status & 0x7F
    }
}
