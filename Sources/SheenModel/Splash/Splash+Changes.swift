import SheenProtocol
import SheenValues

// What moves the bar. Amounts are percent, as in commands.
extension Splash {
    mutating func report(_ percent: Double, _ timing: Timing, now: Double) -> [Effect] {
        progress.isHidden = false
        guard isOpen else { return [] }
        progress.report(percent / 100)
        // A step's last report may come just after its end.
        if !progress.isReportedFull { isUnattended = false }
        let target = progress.target(at: now)
        estimate.add(target, at: now)
        lastReport = now
        return [.moveBar(timing.duration > 0 ? BarMove(timing: timing) : .jump(to: target))]
    }

    mutating func pulse() {
        progress.isHidden = false
        guard isOpen else { return }
        isUnattended = false
        progress.isPulsing = true
        estimate = TimeEstimate()
    }

    /// Applies an estimate of the boot's progress. It only moves the bar forward, so that it cannot undo an explicit
    /// report.
    mutating func advanceBoot(to percent: Double) throws(Refusal) -> [Effect] {
        guard mode == .boot, isOpen else { throw Refusal(.unavailable, "the splash is not showing a boot") }
        guard percent / 100 > progress.reported, !progress.isPulsing, checklist.steps.isEmpty else { return [] }
        progress.reported = percent / 100
        return [.moveBar(BarMove(timing: Timing(duration: 0.6, curve: .linear)))]
    }

    /// - Parameter phase: Fractions of the bar.
    mutating func beginPhase(_ phase: ClosedRange<Double>, seconds: Double?, now: Double) -> [Effect] {
        progress.isHidden = false
        guard isOpen else { return [] }
        isUnattended = false
        progress.phase = phase
        progress.creep = seconds.map { now...now + $0 }
        progress.report(0)
        estimate = TimeEstimate()
        transferReport = nil
        lastReport = now
        return [.moveBar(BarMove(timing: Timing(duration: 1, curve: .easeInOut)))]
    }

    /// Resets the splash for a mode. Only the details log is kept.
    mutating func begin(_ mode: SplashMode, watching process: Int32?, now: Double) -> [Effect] {
        self = Splash(mode: mode, details: details, script: process, lastReport: now)
        return [.moveBar(.jump(to: 0))]
    }
}
