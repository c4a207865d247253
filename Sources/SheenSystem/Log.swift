/// Where Sheen reports what it does and what goes wrong, a line at a time.
public struct Log {
    /// How much a line matters. The raw values are syslog's.
    public enum Level: Int, Sendable {
        case error = 3
        case warning = 4
        case info = 6
    }

    private let sink: (Level, String) -> Void

    /// A log that hands each line to `sink`. Lines hold no control characters.
    public init(_ sink: @escaping (Level, String) -> Void) { self.sink = sink }

    /// Standard error, with the level in front if that leads to the journal.
    public static var standardError: Log {
        let isJournal: Bool = ThisProcess.environment("JOURNAL_STREAM") != nil
        return Log { level, line in
            // There is nowhere left to report a failure to log.
            try? FileDescriptor.standardError.writeLine((isJournal ? "<\(level.rawValue)>" : "sheen: ") + line)
        }
    }

    package func error(_ line: String) { sink(.error, line.printableLine) }
    package func warning(_ line: String) { sink(.warning, line.printableLine) }
    package func info(_ line: String) { sink(.info, line.printableLine) }
}

/// Logs a problem that may keep coming up only once, until it is forgotten.
package final class ProblemLog {
    private static var capacity: Int { 64 }

    package let log: Log
    private var reported: [String] = []

    package init(_ log: Log) { self.log = log }

    package func report(_ problem: String, level: Log.Level = .warning) {
        guard !reported.contains(problem) else { return }
        reported = reported.suffix(Self.capacity - 1) + [problem]
        if level == .info { log.info(problem) } else { log.warning(problem) }
    }

    package func forget(_ problem: String) { reported.removeAll { $0 == problem } }
}
