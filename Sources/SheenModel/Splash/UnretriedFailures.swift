import SheenValues

/// The failures that have not been retried. While any remains, the work as a whole has not succeeded, whatever has run
/// since.
struct UnretriedFailures: Equatable {
    struct Entry: Equatable {
        /// The checklist's step, from 1. It is 0 if none was running.
        let step: Int
        /// The name of the job that has failed. With nil, any job counts as a retry.
        let job: String?
    }

    var entries: [Entry] = []
    /// What the last failure said.
    var text: String = ""

    var isEmpty: Bool { entries.isEmpty }

    func includes(step: Int) -> Bool { entries.contains { $0.step == step } }

    mutating func add(_ entry: Entry, text: String) {
        self.text = text
        if !entries.contains(entry) { entries = entries.prefix(Limit.steps - 1) + [entry] }
    }

    /// - Parameter job: The job that is retried, or nil to clear every failure of that step.
    mutating func retry(step: Int, job: String?) {
        entries.removeAll { $0.step == step && (job == nil || $0.job == nil || $0.job == job) }
    }

    /// Called when the script has ended, so that the next script's first job counts as a retry.
    mutating func forgetJobs() { entries = entries.map { Entry(step: $0.step, job: nil) } }

    /// Called when the checklist has been replaced, which makes the step numbers meaningless.
    mutating func forgetSteps() { entries = entries.map { Entry(step: 0, job: $0.job) } }
}
