internal import CSystem
import SheenBase

extension ThisProcess {
    /// Whether the kernel has started this process as the machine's init. The first process of a container is not that.
    package static var isInit: Bool {
        guard id == 1 else { return false }
        // The kernel gives the first PID namespace the same number in every boot.
        let initialNamespace: UInt64 = 0xEFFF_FFFC
        if let namespace = Files.identity(of: "/proc/self/ns/pid") { return namespace.inode == initialNamespace }
        // Without /proc: only outside a container is there a process 2 that is not a child of process 1. It is
        // kthreadd, the parent of the kernel's threads.
        var status = siginfo_t()
        return canSee(process: 2) && waitid(P_PID, 2, &status, WEXITED | WNOHANG | WNOWAIT) < 0
    }

    /// Becomes the program at that path, as the kernel starts an init: with no search, and no shell to fall back on.
    /// It returns only if that fails.
    package static func execute(_ path: String, arguments: [[UInt8]]) -> SheenError {
        let vector = ArgumentVector([Array(path.utf8)] + arguments)
        execv(path, vector.pointers)
        let code: Errno = .last
        withExtendedLifetime(vector) {}
        return SheenError("cannot run \(path)", code)
    }
}
