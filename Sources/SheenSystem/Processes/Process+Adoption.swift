internal import CSystem
import SheenBase

// What a process from the initramfs does to become a service of the real system.
extension ThisProcess {
    /// Whether it has no other thread and no child. Those would be left behind by a change of root or of privileges.
    package static func isAlone(on hardware: any Hardware) -> Bool {
        var status = siginfo_t()
        let hasChildren = waitid(P_ALL, 0, &status, WEXITED | WNOHANG | WNOWAIT) == 0
        return !hasChildren && hardware.names(in: "/proc/self/task").count == 1
    }

    package static func changeRoot(to directory: FileDescriptor) throws(SheenError) {
        try systemCall("cannot enter the real root") { fchdir(directory.number) < 0 ? -1 : chroot(".") }
    }

    /// With nil, the variable is removed.
    package static func setEnvironment(_ name: String, to value: String?) {
        if let value { setenv(name, value, 1) } else { unsetenv(name) }
    }

    /// Makes a file the descriptor with that number, which a program that this one executes keeps.
    package static func install(_ file: FileDescriptor, as number: Int32) {
        dup2(file.number, number)
        _ = sheen_fcntl(number, F_SETFD, 0)
    }

    /// Runs work in a process whose parent is init. It returns once that is so.
    package static func runAsOrphan(_ work: () -> Void) throws(SheenError) {
        guard let middle = try ChildProcess.fork() else {
            // If this fork fails, the caller sees only that the work is not done.
            if case .success(nil) = Result(catching: ChildProcess.fork) { work() }
            _exit(0)
        }
        // If SIGCHLD is ignored, this fails once the child has gone.
        _ = try? middle.wait()
    }
}
