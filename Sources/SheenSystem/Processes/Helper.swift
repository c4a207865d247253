internal import CSystem

/// A copy of this process that fills shared memory on request, while the loop goes on.
///
/// The memory that its work takes is not this process's, and its crash is only an error. It ends when this is let go.
package final class Helper {
    /// Gets the request's number, and the memory to fill.
    package typealias Work = (Int, UnsafeMutableRawBufferPointer) throws(SheenError) -> Void

    package struct Report {
        /// Nil if the memory has been filled.
        package let failure: SheenError?
        /// The processor time that it took.
        package let seconds: Double
    }

    /// More than the daemon's limits let it open.
    private static var mostDescriptors: Int32 { 2048 }
    private static var longestReport: Int { 1024 }
    /// A helper that has work and has not run at all for so many seconds is stuck, as on storage that does not answer.
    /// Going by its processor time leaves a slow board as long as it needs.
    private static var patience: Double { 7 }
    /// How long one that has been killed is waited for. One that is stuck in the kernel does not even die.
    private static var endTimeout: Double { 0.2 }
    /// Those that did not die in time, and are still to be waited for.
    nonisolated(unsafe) private static var stragglers: [ChildProcess] = []

    package let memory: Mapping

    private let process: ChildProcess
    private let socket: FileDescriptor
    private let onReport: (Report) -> Void
    private let loop: EventLoop
    private var watch: EventLoop.Watch?
    /// Its processor time at the last look.
    private var lastProgress: Int64?
    private lazy var stallTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in checkProgress()
    }

    /// - Parameter files: The only ones that it keeps open. A display or a client must not be held by it.
    package init(
        bytes count: Int, reading files: [KeptFile], on loop: EventLoop, work: Work,
        onReport: @escaping (Report) -> Void
    ) throws(SheenError) {
        let memory = try Mapping(sharedBytes: count)
        let (ours, theirs) = try Self.makeSockets()
        // If it were ignored, the helper's id could be another process's by the time that it is killed.
        signal(SIGCHLD, nil)
        guard let process = try ChildProcess.fork() else {
            Self.closeDescriptors(but: files.compactMap { $0.descriptor?.number } + [theirs.number])
            withExtendedLifetime(ours) { Self.serve(theirs, filling: memory, by: work) }
            _exit(0)
        }
        // In a group of its own, so that what it starts in turn can be ended with it.
        setpgid(process.id, process.id)
        self.memory = memory
        self.process = process
        self.onReport = onReport
        self.loop = loop
        socket = ours
        watch = try EventLoop.Watch(ours, on: loop) { [unowned(unsafe) self] _ in readReport() }
    }

    deinit {
        kill(-process.id, SIGKILL)
        Self.stragglers.removeAll { $0.takeEnding() != nil }
        // Its end of the socket closes as it dies.
        guard (try? socket.wait(for: .hungUp, timeout: Self.endTimeout))?.isEmpty == false else {
            Self.stragglers.append(process)
            return
        }
        // It can only fail if there is nothing left to wait for.
        _ = try? process.wait()
    }

    /// The last request must have been reported on.
    package func request(_ number: Int) {
        // If it has gone, the watch reports that.
        _ = withUnsafeBytes(of: number) { send(socket.number, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) }
        lastProgress = nil
        stallTimer.fire(after: Self.patience)
    }

    private func checkProgress() {
        let progress = process.processorTime
        guard progress == lastProgress else {
            lastProgress = progress
            return stallTimer.fire(after: Self.patience)
        }
        watch = nil
        onReport(Report(failure: SheenError("its decoder is stuck; does its storage answer?"), seconds: 0))
    }

    private func readReport() {
        stallTimer.deadline = nil
        guard let bytes = try? socket.read(upTo: Self.longestReport), bytes.count >= MemoryLayout<Double>.size else {
            watch = nil
            return onReport(Report(failure: SheenError("its decoder crashed or ran out of memory"), seconds: 0))
        }
        let problem = String(utf8: bytes.dropFirst(MemoryLayout<Double>.size))
        let seconds = bytes.withUnsafeBytes { $0.loadUnaligned(as: Double.self) }
        onReport(Report(failure: problem.isEmpty ? nil : SheenError(problem), seconds: seconds))
    }

    /// A report is the seconds, and then the error if there was one.
    private static func serve(_ socket: FileDescriptor, filling memory: Mapping, by work: Work) {
        ChildProcess.forgetSignalHandlers()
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
