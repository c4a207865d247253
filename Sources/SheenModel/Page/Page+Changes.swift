// Amounts are percent, as in commands. After a failure, the bar stays where the work failed, and after
// a success it stays full.
extension Page {
    mutating func report(_ percent: Double, _ timing: Timing, now: Double) -> [Effect] {
        progress.isHidden = false
        guard isOpen else { return [] }
        progress.report(percent / 100)
        let target = progress.target(at: now)
        estimate.add(target, at: now)
        lastReport = now
        return [.moveBar(timing.duration > 0 ? BarMove(timing: timing) : .jump(to: target))]
    }

    mutating func pulse() {
        progress.isHidden = false
        guard isOpen else { return }
        progress.isPulsing = true
        estimate = TimeEstimate()
    }

    /// For a stream of estimates, which must not undo what someone has reported.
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
        progress.phase = phase
        progress.creep = seconds.map { now...now + $0 }
        progress.report(0)
        estimate = TimeEstimate()
        lastReport = now
        return [.moveBar(BarMove(timing: Timing(duration: 1, curve: .easeInOut)))]
    }

    mutating func fail(_ text: String, now: Double) -> [Effect] {
        forgetResult()
        failure = text
        progress.freeze(at: now)
        return [.moveBar(BarMove(timing: Timing(duration: 0.3)))]
    }

    mutating func succeed(_ text: String) -> [Effect] {
        isDone = true
        failure = nil
        message = text
        note = nil
        watchedProcess = nil
        steps = []
        checklist.current = checklist.steps.count + 1
        checklist.detail = ""
        progress = Progress(isHidden: progress.isHidden, reported: 1)
        estimate = TimeEstimate()
        return [.moveBar(BarMove(timing: Timing(duration: 0.5)))]
    }

    /// Takes a failure or a success away, with its text.
    mutating func forgetResult() {
        if isDone { message = "" }
        isDone = false
        failure = nil
    }

    /// Only the details are kept.
    mutating func begin(_ mode: SplashMode, watching process: Int32?, now: Double) -> [Effect] {
        self = Page(mode: mode, details: details, watchedProcess: process, lastReport: now)
        return [.moveBar(.jump(to: 0))]
    }

    mutating func beginStep(of process: Int32, now: Double) throws(Refusal) -> [Effect] {
        guard steps.count < Limit.steps else { throw Refusal(.limit, "at most \(Limit.steps) steps can be under way") }
        var effects = mode == .update ? [] : beginUpdate(now: now)
        // After a failure this is another try, and after a full bar another job.
        if failure != nil || progress.isReportedFull {
            progress.report(0)
            effects.append(.moveBar(.jump(to: progress.target(at: now))))
        }
        if progress.phase == 0...1 && progress.creep == nil && progress.reported == 0 { progress.isPulsing = true }
        forgetResult()
        lastReport = now
        if process != Command.unseenProcess && !steps.contains(process) { steps.append(process) }
        return effects
    }

    /// With a checklist, the script has set the screen up already, and only the mode changes.
    private mutating func beginUpdate(now: Double) -> [Effect] {
        guard !checklist.steps.isEmpty else { return begin(.update, watching: nil, now: now) }
        mode = .update
        return []
    }

    mutating func endStep(of process: Int32) { steps.removeAll { $0 == process } }

    mutating func noteEnd(_ end: ProcessEnd, of process: Int32, now: Double) -> [Effect] {
        // A checklist's last step fills the bar before `done` says that it has worked.
        let isFinished = progress.isReportedFull && checklist.phase == nil
        let isEarly = steps.contains(process) || (watchedProcess == process && !isFinished)
        endStep(of: process)
        if watchedProcess == process { watchedProcess = nil }
        guard isEarly, failure == nil else { return [] }
        switch end {
        case .seen: return fail("", now: now)
        case .missed:
            details.append("Process \(process) ended while the splash was not running, so its result is unknown.")
            return []
        }
    }
}
