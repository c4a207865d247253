internal import CSystem
import SheenBase

/// Signals that no longer act on the process, and are read from a descriptor instead.
package struct Signals {
    package static var terminating: [Int32] { [SIGTERM, SIGINT, SIGHUP] }
    /// The signals that ask a program to stop.
    package static var interrupting: [Int32] { terminating + [SIGQUIT] }
    /// The signals that a wrapper passes on to the program that it runs.
    package static var forwarded: [Int32] { interrupting + [SIGUSR1, SIGUSR2] }
    /// Every signal but SIGALRM, which ``FileDescriptor/writeBriefly(_:)`` needs to interrupt a write.
    package static var all: [Int32] { (1...64).filter { $0 != SIGALRM } }
    /// The signal with which the kernel asks for a switch of virtual terminals. A process that does not catch it
    /// ignores it.
    package static var consoleSwitchRequest: Int32 { SIGURG }
    package static var termination: Int32 { SIGTERM }
    package static var childEnded: Int32 { SIGCHLD }
    package static var brokenPipe: Int32 { SIGPIPE }

    package let descriptor: FileDescriptor

    package init(catching numbers: [Int32]) throws(SheenError) {
        var set: sigset_t = Self.set(of: numbers)
        let number: Int32 = try systemCall("cannot catch signals") {
            signalfd(-1, &set, Int32(SFD_NONBLOCK | SFD_CLOEXEC))
        }
        sigprocmask(SIG_BLOCK, &set, nil)
        // If SIGCHLD were ignored, a child would leave no status behind.
        if numbers.contains(SIGCHLD) { signal(SIGCHLD, nil) }
        descriptor = FileDescriptor(owning: number, name: "signals")
    }

    package func next() -> Int32? {
        var record: signalfd_siginfo = signalfd_siginfo()
        guard read(descriptor.number, &record, MemoryLayout<signalfd_siginfo>.size) > 0 else { return nil }
        return Int32(record.ssi_signo)
    }

    package static func isIgnored(_ number: Int32) -> Bool { sheen_is_signal_ignored(number) }

    static func stopIgnoring(_ number: Int32) { if isIgnored(number) { signal(number, nil) } }

    /// Has SIGALRM end a system call that is waiting, and do nothing else.
    package static func interruptOnAlarm() {
        sheen_handle_signal(SIGALRM) { _ in }
        unblock(SIGALRM)
    }

    static func unblock(_ number: Int32) {
        var set: sigset_t = Self.set(of: [number])
        sigprocmask(SIG_UNBLOCK, &set, nil)
    }

    private static func set(of numbers: [Int32]) -> sigset_t {
        var set: sigset_t = sigset_t()
        sigemptyset(&set)
        for number in numbers { sigaddset(&set, number) }
        return set
    }
}
