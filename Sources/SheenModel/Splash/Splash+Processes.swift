import SheenBase
import SheenProtocol
import SheenValues

// The processes of an update, and what their ends mean.
extension Splash {
    /// Records a job's name and its caller. The first caller is kept, since a later caller is most likely a script that
    /// the first has started.
    mutating func announce(job name: String?, caller process: Int32?) {
        job = name ?? job
        if script == nil && caller == nil { caller = process }
    }

    mutating func beginStep(of process: Int32, now: Double) throws(Refusal) -> [Effect] {
        guard stepProcesses.count < Limit.steps else {
            throw Refusal(.limit, "at most \(Limit.steps) steps can be under way")
        }
        var effects = mode == .update ? [] : beginUpdate(now: now)
        // After a failure this step is a retry, and after a full bar it is a new job. Either way the phase starts
        // again.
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
        // `succeed` is refused if other work has failed. That failure shows when its script ends.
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
        // A step that the caller has left running in the background takes the caller's place.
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
