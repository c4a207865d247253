internal import CSystem
import SheenBase

/// A ``HelperProcess`` that works while the loop goes on.
package final class Helper {
    /// A helper that has work and has not run at all for so many seconds is stuck, as on storage that does not answer.
    /// Going by its processor time leaves a slow board as long as it needs.
    private static var patience: Double { 7 }
    /// The helpers that did not die in time, and are still to be waited for.
    nonisolated(unsafe) private static var stragglers: [ChildProcess] = []

    private let helper: HelperProcess
    private let onReport: (HelperProcess.Report) -> Void
    private let loop: EventLoop
    private var watch: EventLoop.Watch?
    /// The helper's processor time at the last check.
    private var lastProgress: Int64?
    private lazy var stallTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        checkProgress()
    }

    /// - Parameter files: The only files that the helper keeps open.
    package init(
        bytes count: Int, reading files: [KeptFile], on loop: EventLoop, work: HelperProcess.Work,
        onReport: @escaping (HelperProcess.Report) -> Void
    ) throws(SheenError) {
        // If SIGCHLD were ignored, the helper's id could be another process group's by the time that it is killed.
        signal(SIGCHLD, nil)
        helper = try HelperProcess(bytes: count, reading: files, work: work)
        helper.onLinger = { Self.stragglers.append($0) }
        // The helper gets its own process group, so that any process that it starts can be killed with it.
        setpgid(helper.process.id, helper.process.id)
        self.onReport = onReport
        self.loop = loop
        watch = try EventLoop.Watch(helper.socket, on: loop) { [unowned(unsafe) self] _ in readReport() }
    }

    deinit {
        kill(-helper.process.id, SIGKILL)
        Self.stragglers.removeAll { $0.takeEnding() != nil }
    }

    package var memory: Mapping { helper.memory }

    /// Sends the helper a request. The report for the previous request must have arrived.
    package func request(_ number: Int) {
        helper.request(number)
        lastProgress = nil
        stallTimer.fire(after: Self.patience)
    }

    private func checkProgress() {
        let progress = helper.process.processorTime
        guard progress != lastProgress else { return giveUp("its decoder is stuck; does its storage answer?") }
        lastProgress = progress
        stallTimer.fire(after: Self.patience)
    }

    private func readReport() {
        stallTimer.deadline = nil
        if let report = helper.readReport() {
            onReport(report)
        } else {
            giveUp("its decoder crashed or ran out of memory")
        }
    }

    private func giveUp(_ reason: String) {
        watch = nil
        onReport(HelperProcess.Report(failure: SheenError(reason), seconds: 0))
    }
}
