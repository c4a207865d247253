import SheenBase
import SheenProtocol
import SheenValues

// The processes of an update, and what their ends mean.
extension Splash {
    /// The first caller stays, since a later one is most likely a script that it has started.
    mutating func announce(job name: String?, caller process: Int32?) {
        job = name ?? job
        if script == nil && caller == nil { caller = process }
    }

    mutating func beginStep(of process: Int32, now: Double) throws(Refusal) -> [Effect] {
        guard stepProcesses.count < Limit.steps else {
            throw Refusal(.limit, "at most \(Limit.steps) steps can be under way")
        }
        var effects = mode == .update ? [] : beginUpdate(now: now)
        // After a failure this is another try, and after a full bar another job.
        if failure != nil || isNotice || progress.isReportedFull {
            progress.report(0)
            effects.append(.moveBar(.jump(to: progress.target(at: now))))
        }
        if progress.phase == 0...1 && progress.creep == nil && progress.reported == 0 { progress.isPulsing = true }
        forgetResult()
        setbacks.retry(step: checklist.running, job: job)
        lastReport = now
        hasCallerWorked = caller != nil
        if process != Command.unseenProcess && !stepProcesses.contains(process) { stepProcesses.append(process) }
        return effects
    }

    /// - Parameter isLast: Whether the step's sender knows of nothing that is left to do.
    mutating func endStep(of process: Int32, isLast: Bool) -> [Effect] {
        stepProcesses.removeAll { $0 == process }
        if stepProcesses.isEmpty { job = nil }
        transferReport = nil
        guard isLast, isOpen, isFinished, stepProcesses.isEmpty, script == nil else { return [] }
        // It is refused after a failure of other work, which the end of that work's script shows.
        return (try? succeed("")) ?? []
    }

    mutating func noteEnd(_ end: ProcessEnd, of process: Int32, now: Double) -> [Effect] {
        guard watchedProcesses.contains(process) else { return [] }
        if end == .missed && isOpen {
            details.append("Process \(process) ended while the splash was not running, so its result is unknown.")
        }
        var effects: [Effect] = []
        if stepProcesses.contains(process) {
            if end != .missed && failure == nil { effects += fail("", now: now) }
            stepProcesses.removeAll { $0 == process }
            if stepProcesses.isEmpty { job = nil }
            if end == .missed && watchedProcesses.isEmpty { effects += abandon(now: now) }
        }
        if script == process {
            script = nil
            effects += endScript(hasFailed: end == .failed || (end == .seen && !isFinished), now: now)
        }
        if caller == process { effects += noteEndOfCaller(end, now: now) }
        return effects
    }

    /// A checklist's last step fills the bar before `done` says that it has worked.
    private var isFinished: Bool { progress.isReportedFull && checklist.running == 0 && stepProcesses.isEmpty }

    private mutating func noteEndOfCaller(_ end: ProcessEnd, now: Double) -> [Effect] {
        // A step that it has left running in the background takes its place.
        caller = stepProcesses.last
        guard caller == nil, mode == .update else { return [] }
        // A hook that only brings the screen up leaves the work to another program.
        if end == .seen && !hasCallerWorked && isOpen && !progress.isReportedFull && setbacks.isEmpty { return [] }
        return endScript(hasFailed: end == .failed && !isFinished, now: now)
    }

    private mutating func endScript(hasFailed: Bool, now: Double) -> [Effect] {
        defer {
            setbacks.forgetJobs()
            hasCallerWorked = false
        }
        guard isOpen else { return [] }
        note = nil
        if !setbacks.isEmpty { return showFailure(now: now) }
        return hasFailed ? fail("", now: now) : abandon(now: now)
    }

    /// With a checklist, the script has set the screen up already, and only the mode changes.
    private mutating func beginUpdate(now: Double) -> [Effect] {
        guard checklist.steps.isEmpty else {
            mode = .update
            return []
        }
        self = Splash(mode: .update, details: details, script: script, caller: caller, job: job, lastReport: now)
        return [.moveBar(.jump(to: 0))]
    }
}
