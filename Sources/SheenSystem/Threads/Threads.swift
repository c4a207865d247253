internal import CSystem
import SheenBase

/// Starts threads, and tells how many can run at once.
package enum Threads {
    private final class Work {
        let run: () -> Void

        init(_ run: @escaping () -> Void) { self.run = run }
    }

    /// The cores that this thread may run on, which a unit's `CPUAffinity` or `taskset` can limit.
    package static var usableCores: Int {
        var mask = [UInt64](repeating: 0, count: 16)
        guard sheen_get_affinity(&mask, 8 * mask.count) == 0 else { return 1 }
        return mask.reduce(0) { $0 + $1.nonzeroBitCount }
    }

    /// Starts a thread that nobody waits for.
    /// - Parameter stackBytes: By default, as many as the C library gives.
    static func start(stackBytes: Int? = nil, _ work: @escaping () -> Void) throws(SheenError) {
        let box: Unmanaged<Work> = .passRetained(Work(work))
        var thread: pthread_t = pthread_t()
        let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { argument in
            if let argument { Unmanaged<Work>.fromOpaque(argument).takeRetainedValue().run() }
            return nil
        }
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        if let stackBytes { pthread_attr_setstacksize(&attributes, stackBytes) }
        let result: Int32 = pthread_create(&thread, &attributes, start, box.toOpaque())
        guard result == 0 else {
            box.release()
            throw SheenError("cannot start a thread", Errno(result))
        }
        pthread_detach(thread)
    }

    /// Starts a thread of Sheen's own. It takes no signal that is sent to the process, since the loop waits for those.
    static func startInBackground(stackBytes: Int? = nil, _ work: @escaping () -> Void) throws(SheenError) {
        var (blocked, before) = (sigset_t(), sigset_t())
        sigfillset(&blocked)
        // A fault is the thread's own, and must still reach the handler that gives the console back.
        for number in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] { sigdelset(&blocked, number) }
        pthread_sigmask(SIG_BLOCK, &blocked, &before)
        defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
        try start(stackBytes: stackBytes, work)
    }
}
