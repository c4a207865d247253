import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// Moves the bar through systemd's boot, for as long as there is a ``BootRecord``.
final class SystemdFollower {
    /// The bar takes a little longer than this to reach each estimate, so it never stands still.
    private static var interval: Double { 0.5 }
    /// Where nothing ends the splash, the following ends after so many seconds, and no timing is kept.
    private static var longestBoot: Double { 900 }

    private let runner: SplashRunner
    private let socket: String
    private let record: BootRecord
    private let units: SystemdUnits
    private var estimate: BootEstimate = BootEstimate()
    /// Nil while no boot is followed.
    private var start: BootRecord.Start?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        advance()
    }

    init(socket: String, on hardware: any Hardware, for runner: SplashRunner) {
        self.runner = runner
        self.socket = socket
        record = BootRecord(socket: socket)
        units = SystemdUnits(on: hardware)
    }

    func beginIfAsked() {
        guard start == nil, record.exists else { return }
        let first = record.start ?? BootRecord.Start(time: runner.now, progress: runner.model.reportedPercent)
        start = first
        runner.host.log.warnOfFailure { () throws(SheenError) in try record.save(first) }
        timer.fire(after: 0)
    }

    /// Ends the following, as the boot is over.
    func finish() {
        guard let start else { return }
        let timing = estimate.saved(afterBootOf: runner.now - start.time)
        runner.host.log.warnOfFailure { () throws(SheenError) in try BootTiming.leave(timing, socket: socket) }
        stop()
        _ = runner.perform(.bootProgress(100), by: 0)
    }

    private func stop() {
        (start, timer.deadline) = (nil, nil)
        runner.host.log.warnOfFailure(in: record.remove)
    }

    private func advance() {
        guard let start else { return }
        guard runner.now < start.time + Self.longestBoot else { return stop() }
        timer.fire(after: Self.interval)
        guard !runner.model.isHandOverTentative else { return }
        estimate.loadIfMissing()
        let report = units.poll(countingJobs: estimate.expectedSeconds == nil)
        for line in report.lines { _ = runner.perform(.log(line), by: 0) }
        let fraction = estimate.fraction(after: runner.now - start.time, jobsDone: report.jobsDone)
        let percent = start.progress + (100 - start.progress) * fraction
        guard let refusal = runner.perform(.bootProgress(percent), by: 0).refusal else { return }
        // If the splash has gone on to something else, this boot's length says nothing.
        if refusal.code == .cancelled { finish() } else { stop() }
    }
}
