internal import CSystem
import SheenBase

/// The running process.
package enum ThisProcess {
    /// The command line as bytes, starting with the program's name.
    package static var rawArguments: [[UInt8]] {
        (0..<sheen_argument_count()).map {
            Array(UnsafeRawBufferPointer(start: sheen_argument($0), count: strlen(sheen_argument($0))))
        }
    }

    package static var id: Int32 { getpid() }
    package static var parent: Int32 { getppid() }
    package static var leadsProcessGroup: Bool { getpgrp() == id }
    package static var user: UInt32 { geteuid() }
    package static var hasAVX2: Bool { sheen_cpu_has_avx2() }

    /// The machine's host name. Empty until someone has set it.
    package static var hostname: String {
        var bytes = [CChar](repeating: 0, count: 256)
        gethostname(&bytes, bytes.count - 1)
        let name = String(utf8: bytes.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) })
        return name == "(none)" ? "" : name
    }

    /// Nil if the variable is unset or empty.
    package static func environment(_ name: String) -> String? {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        return String(cString: value)
    }

    /// Makes a write to a closed pipe an error instead of the end of the process.
    package static func ignoreBrokenPipes() { sheen_ignore_signal(SIGPIPE) }

    package static func canSee(process id: Int32) -> Bool { CSystem.kill(id, 0) == 0 || Errno.last != .noProcess }

    package static func kill(process id: Int32) { CSystem.kill(id, SIGKILL) }

    /// Reads all of the program and its libraries in and keeps them in memory, or stops doing so. Without the
    /// privilege it does nothing.
    package static func lockMemory(_ isLocked: Bool) { _ = isLocked ? mlockall(MCL_CURRENT) : munlockall() }

    /// For a process that is about to hold a secret. It lasts until the process ends or executes another program.
    package static func forbidCoreDumps() { sheen_prctl(PR_SET_DUMPABLE, 0) }

    /// Has descendants whose parent dies become this process's children, so that it can wait for them.
    package static func adoptOrphans() { sheen_prctl(PR_SET_CHILD_SUBREAPER, 1) }

    /// Whether a person has started it at a terminal. A service may be given a terminal too, but init is its parent.
    package static var wasStartedAtATerminal: Bool { FileDescriptor.standardInput.isTerminal && parent != 1 }

    /// Whether `shell` has made this process's group the terminal's foreground group, as a shell does for a typed
    /// command.
    package static func wasTyped(atShell shell: Int32) -> Bool {
        getpgid(shell) != getpgrp() && (0...2).contains { tcgetpgrp($0) == getpgrp() }
    }

    package static func sleep(seconds: Double) { poll(nil, 0, milliseconds(roundingUp: seconds)) }

    package static func exit(_ status: Int32) -> Never { CSystem.exit(status) }

    /// Ends as another process did, so that its parent sees the same.
    package static func end(like ending: ChildProcess.Ending) -> Never {
        if case .killed(let number) = ending {
            // A core dump of this process would replace the one that matters.
            forbidCoreDumps()
            signal(number, nil)
            Signals.unblock(number)
            raise(number)
        }
        // The first process of a container survives its own signals.
        exit(ending.status)
    }

    /// Sets what `ps`, `pidof` and `killall` call it, in up to 15 bytes. Its arguments are lost.
    package static func rename(to name: String) {
        name.withCString { _ = sheen_prctl(PR_SET_NAME, UInt(bitPattern: $0)) }
        // The kernel lays the arguments out one after another, and shows whatever is there.
        let last: UnsafeMutablePointer<CChar> = sheen_argument(sheen_argument_count() - 1)
        let line = UnsafeMutableRawBufferPointer(
            start: sheen_argument(0), count: last + strlen(last) - sheen_argument(0))
        line.initializeMemory(as: UInt8.self, repeating: 0)
        line.copyBytes(from: name.utf8.prefix(line.count))
    }

    /// Leaves its terminal and its process group.
    package static func detach() { setsid() }

    /// Stops keeping the file system of its current directory busy.
    package static func leaveDirectory() { chdir("/") }
}

extension FileDescriptor {
    /// A descriptor that becomes readable when the process ends.
    package static func process(_ id: Int32) throws(SheenError) -> FileDescriptor {
        FileDescriptor(
            owning: try systemCall("cannot watch process \(id)") { sheen_pidfd_open(id) }, name: "process \(id)")
    }
}
