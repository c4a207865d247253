internal import CSystem

extension ChildProcess {
    /// Has a copy of this process fill some memory, and waits for it. A library that is loaded there leaves no weight
    /// behind, and its crash or endless loop is only an error.
    package static func fill(
        bytes count: Int, within seconds: UInt32, by work: (UnsafeMutableRawBufferPointer) throws(SheenError) -> Void
    ) throws(SheenError) -> Mapping {
        let result = try Mapping(sharedBytes: count)
        // The first byte says that the work has ended, and the rest is its error.
        let outcome = try Mapping(sharedBytes: 1024)
        defer { withExtendedLifetime(outcome) {} }
        guard let child = try fork() else {
            forgetSignalHandlers()
            Signals.unblock(SIGALRM)
            alarm(seconds)
            var problem = ""
            do { try work(result.bytes) } catch { problem = error.description }
            outcome.bytes.copyBytes(from: [1] + problem.utf8.prefix(outcome.bytes.count - 1))
            _exit(0)
        }
        // Where SIGCHLD is ignored, the wait fails once the child has ended.
        let ending = try? child.awaitEnding()
        guard outcome.bytes[0] == 1 else {
            throw SheenError(
                ending == .killed(signal: SIGALRM) ? "it takes over \(seconds) seconds" : "the library crashed")
        }
        let problem = String(utf8: outcome.bytes.dropFirst().prefix { $0 != 0 })
        guard problem.isEmpty else { throw SheenError(problem) }
        return result
    }

    /// For a copy of this process, in which they would act on behalf of the original.
    static func forgetSignalHandlers() {
        for number in [SIGALRM, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] { signal(number, nil) }
    }
}
