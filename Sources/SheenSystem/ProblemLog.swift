import SheenBase

/// Logs a recurring problem only once, until ``forget(_:)`` is called for it.
package final class ProblemLog {
    private static var capacity: Int { 64 }

    package let log: Log
    /// Called for each problem that is logged.
    package var onReport: (() -> Void)?
    package private(set) var reported: [String] = []

    package init(_ log: Log) { self.log = log }

    package func report(_ problem: String, level: Log.Level = .warning) {
        guard !reported.contains(problem) else { return }
        reported = reported.suffix(Self.capacity - 1) + [problem]
        if level == .info { log.info(problem) } else { log.warning(problem) }
        onReport?()
    }

    /// Runs a step that the program can go on without, and reports its failure.
    package func reportFailure(in step: () throws(SheenError) -> Void) {
        do { try step() } catch { report(error.description) }
    }

    package func forget(_ problem: String) { reported.removeAll { $0 == problem } }

    package func forgetAll() { reported = [] }
}
