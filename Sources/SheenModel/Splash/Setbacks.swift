import SheenValues

/// The failures that have not been tried again. While there is one, the work as a whole has not succeeded, whatever
/// has run since.
struct Setbacks: Equatable {
    struct Entry: Equatable {
        /// The checklist's step, from 1. It is 0 if none was running.
        let step: Int
        /// The name of the job that has failed. With nil, any job is another try.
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

    /// - Parameter job: With nil, all of that step is tried again.
    mutating func retry(step: Int, job: String?) {
        entries.removeAll { $0.step == step && (job == nil || $0.job == nil || $0.job == job) }
    }

    /// For when the script has ended, so that the next one's first job is a new try.
    mutating func forgetJobs() { entries = entries.map { Entry(step: $0.step, job: nil) } }

    /// For when the checklist has been replaced.
    mutating func forgetSteps() { entries = entries.map { Entry(step: 0, job: $0.job) } }
}
