internal import CSystem
import SheenBase

/// A forked child that fills shared memory on request. It is killed when this object is released.
///
/// The memory that its work takes is not this process's, a library that it loads does not stay in this process, and its
/// crash is only an error.
package final class HelperProcess {
    /// Gets the request's number, and the memory to fill.
    package typealias Work = (Int, UnsafeMutableRawBufferPointer) throws(SheenError) -> Void

    package struct Report {
        /// Nil if the memory has been filled.
        package let failure: SheenError?
        /// The processor time that the work took.
        package let seconds: Double
    }

    /// How many descriptor numbers a helper closes. It is more than the daemon's limits let it open.
    private static var mostDescriptors: Int32 { 2048 }
    /// The most bytes in a report.
    private static var longestReport: Int { 1024 }
    /// The seconds that a killed helper is waited for. One that is stuck in the kernel does not even die.
    private static var endTimeout: Double { 0.2 }
    /// A helper that is waited for and has not run at all for so many seconds is taken to be stuck.
    private static var longestPause: Double { 0.5 }

    let memory: Mapping
    let process: ChildProcess
    /// It is readable when there is a report, and when the helper has died.
    let socket: FileDescriptor
    /// Called with a killed helper that has not died in time, and so still has to be reaped.
    var onLinger: ((ChildProcess) -> Void)?

    /// - Parameter files: The only files that the helper keeps open. It must not hold a display or a client open.
    init(bytes count: Int, reading files: [KeptFile], work: Work) throws(SheenError) {
        let memory = try Mapping(sharedBytes: count)
        let (ours, theirs) = try Self.makeSockets()
        guard let process = try ChildProcess.fork() else {
            Self.closeDescriptors(but: files.compactMap { $0.descriptor?.number } + [theirs.number])
            withExtendedLifetime(ours) { Self.serve(theirs, filling: memory, by: work) }
            _exit(0)
        }
        self.memory = memory
        self.process = process
        socket = ours
    }

    deinit {
        // The id of a helper that has died may be another process's by now, if SIGCHLD is ignored.
        if !hasDied(within: 0) { process.send(SIGKILL) }
        guard hasDied(within: Self.endTimeout) else {
            onLinger?(process)
            return
        }
        // Waiting can only fail if there is nothing left to wait for.
        _ = try? process.wait()
    }

    /// Has a helper fill some memory once, and waits for it.
    ///
    /// A fork copies the locks that other threads hold at that moment, such as those of Swift's runtime, and nobody ever
    /// opens the copies. So a helper that has stopped running is replaced, for as long as there is time.
    package static func fill(
        bytes count: Int, within seconds: UInt32, by work: (UnsafeMutableRawBufferPointer) throws(SheenError) -> Void
    ) throws(SheenError) -> Mapping {
        let deadline = monotonicTime() + Double(seconds)
        while monotonicTime() < deadline {
            let helper = try HelperProcess(bytes: count, reading: []) { _, memory throws(SheenError) in
                // An endless loop must end even if this process has been killed meanwhile.
                Signals.unblock(SIGALRM)
                alarm(seconds + 1)
                try work(memory)
            }
            helper.request(0)
            guard try helper.waitWhileItRuns(until: deadline) else { continue }
            guard let report = helper.readReport() else { throw SheenError("the library crashed") }
            if let failure = report.failure { throw failure }
            return helper.memory
        }
        throw SheenError("it takes over \(seconds) seconds")
    }

    /// Sends a request. The report for the previous request must have arrived. If the helper has died, ``socket`` shows
    /// that.
    func request(_ number: Int) {
        _ = withUnsafeBytes(of: number) { send(socket.number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
    }

    /// Nil if the helper has died.
    func readReport() -> Report? {
        guard let bytes = try? socket.read(upTo: Self.longestReport), bytes.count >= MemoryLayout<Double>.size else {
            return nil
        }
        let problem = String(utf8: bytes.dropFirst(MemoryLayout<Double>.size))
        let seconds = bytes.withUnsafeBytes { $0.loadUnaligned(as: Double.self) }
        return Report(failure: problem.isEmpty ? nil : SheenError(problem), seconds: seconds)
    }

    /// Returns whether it has reported or died. Otherwise it has stopped running, or the time is up.
    private func waitWhileItRuns(until deadline: Double) throws(SheenError) -> Bool {
        var lastProgress: Int64?
        repeat {
            lastProgress = process.processorTime
            let timeout = min(Self.longestPause, max(0, deadline - monotonicTime()))
            if try !socket.wait(for: .readable, timeout: timeout).isEmpty { return true }
        } while monotonicTime() < deadline && process.processorTime != lastProgress
        return false
    }

    /// The helper's end of the socket closes as it dies.
    private func hasDied(within seconds: Double) -> Bool {
        (try? socket.wait(for: .hungUp, timeout: seconds))?.isEmpty == false
    }

    /// The helper's main loop. Each report is the processor time in seconds, and then the error's text if there was
    /// one.
    private static func serve(_ socket: FileDescriptor, filling memory: Mapping, by work: Work) {
        // In the child, the inherited handlers of these signals would act on behalf of the parent.
        for number in [SIGALRM, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] { signal(number, nil) }
        var number = 0
        while read(socket.number, &number, MemoryLayout<Int>.size) > 0 {
            let start = threadTime()
            var problem = ""
            do { try work(number, memory.bytes) } catch { problem = error.description }
            let report = withUnsafeBytes(of: threadTime() - start) { Array($0) } + problem.utf8
            write(socket.number, report, min(report.count, longestReport))
        }
    }

    private static func makeSockets() throws(SheenError) -> (FileDescriptor, FileDescriptor) {
        var ends: [Int32] = [0, 0]
        let type = Int32(SOCK_SEQPACKET.rawValue | SOCK_CLOEXEC.rawValue)
        try systemCall("cannot start a helper") { socketpair(AF_UNIX, type, 0, &ends) }
        return (FileDescriptor(owning: ends[0], name: "a helper"), FileDescriptor(owning: ends[1], name: "a helper"))
    }

    private static func closeDescriptors(but kept: [Int32]) {
        for number in 3..<mostDescriptors where !kept.contains(number) { close(number) }
    }
}
