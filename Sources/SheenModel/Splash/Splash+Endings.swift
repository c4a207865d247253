import SheenBase
import SheenProtocol
import SheenValues

// The results that the work can have. After a failure, the bar stays where the work failed, and after a success it
// stays full.
extension Splash {
    mutating func fail(_ text: String, now: Double) -> [Effect] {
        // A script may follow a failed job with a `fail` of its own, which does not count as a second failure.
        let failedJob = job ?? (failure != nil ? setbacks.entries.last?.job : nil)
        setbacks.add(UnretriedFailures.Entry(step: checklist.running, job: failedJob), text: text)
        if stepProcesses.isEmpty { job = nil }
        return showFailure(now: now)
    }

    mutating func showFailure(now: Double) -> [Effect] {
        forgetResult()
        failure = setbacks.text
        return stopBar(at: now)
    }

    mutating func succeed(_ text: String) throws(Refusal) -> [Effect] {
        if let setback = setbacks.entries.first {
            let (what, remedy) = setback.step > 0 ? ("step \(setback.step)", "run it") : ("the work", "try it")
            throw Refusal(.unavailable, "\(what) has failed; \(remedy) again, or start afresh with `mode`")
        }
        conclude(with: text)
        isDone = true
        checklist.current = checklist.steps.count + 1
        progress = Progress(isHidden: progress.isHidden, reported: 1)
        return [.moveBar(BarMove(timing: Timing(duration: 0.5)))]
    }

    mutating func giveNotice(_ text: String, now: Double) -> [Effect] {
        conclude(with: text)
        isNotice = true
        return stopBar(at: now)
    }

    /// Marks the update as unattended, when no process is left to report its result.
    mutating func abandon(now: Double) -> [Effect] {
        guard isUpdating else { return [] }
        isUnattended = true
        note = nil
        estimate = TimeEstimate()
        return stopBar(at: now)
    }

    /// Clears a success, a notice or a failure, with its text.
    mutating func forgetResult() {
        if isDone || isNotice { message = "" }
        isDone = false
        isNotice = false
        isUnattended = false
        failure = nil
        transferReport = nil
    }

    private mutating func conclude(with text: String) {
        forgetResult()
        message = text
        note = nil
        stepProcesses = []
        checklist.detail = ""
        estimate = TimeEstimate()
    }

    private mutating func stopBar(at now: Double) -> [Effect] {
        progress.freeze(at: now)
        return [.moveBar(BarMove(timing: Timing(duration: 0.3)))]
    }
}
