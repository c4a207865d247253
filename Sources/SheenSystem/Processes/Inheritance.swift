internal import CSystem
import SheenBase

/// The descriptors and the signal settings that this process was started with, for it to pass on unchanged.
package struct Inheritance {
    private let descriptors: [Int32]
    private var signalMask: sigset_t = sigset_t()
    private let ignoresChildren: Bool = Signals.isIgnored(SIGCHLD)

    /// Make it before anything is opened, and before any signal is caught.
    package init() {
        let listed: [Int32] = Files.names(in: "/proc/self/fd").compactMap { Int32($0) }
        // Leaves out the descriptor that the listing itself used, which is closed by this point.
        descriptors = [0, 1, 2] + listed.filter { $0 > 2 && sheen_fcntl($0, F_GETFD, 0) >= 0 }
        sigprocmask(SIG_BLOCK, nil, &signalMask)
    }

    /// Gives each closed standard stream a placeholder, or the next file to be opened would get what is meant for it.
    ///
    /// A placeholder can be neither read nor written, and a program that is started finds the stream closed.
    package static func reserveStandardStreams() {
        for number: Int32 in 0...2 where sheen_fcntl(number, F_GETFD, 0) < 0 {
            sheen_open(AT_FDCWD, "/", sheen_open_path_only | O_CLOEXEC, 0)
        }
    }

    /// Lets go of the descriptors, so that this process keeps no reader waiting and no lock held.
    package func closeDescriptors() {
        for number in descriptors { close(number) }
        Self.reserveStandardStreams()
    }

    /// Becomes another program, which is looked for as a shell would. It returns only if that fails.
    package func execute(_ words: [[UInt8]]) -> SheenError {
        if ignoresChildren { sheen_ignore_signal(SIGCHLD) }
        var mask: sigset_t = signalMask
        sigprocmask(SIG_SETMASK, &mask, nil)
        let vector = ArgumentVector(words)
        if let program = vector.pointers[0] { execvp(program, vector.pointers) }
        let code: Errno = .last
        withExtendedLifetime(vector) {}
        return SheenError("cannot run \(String(utf8: words.first ?? []))", code)
    }
}
