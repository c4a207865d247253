import SheenSystem

/// Keeps what is logged in an initramfs that has no journal, until there is one.
final class LogBacklog {
    private static var mostLines: Int { 32 }

    /// Nil once nothing more is to be kept.
    private var lines: [(level: Log.Level, text: String)]? = ThisProcess.environment("JOURNAL_STREAM") == nil ? [] : nil

    /// A log that writes to another, and keeps its lines here too.
    func recording(_ log: Log) -> Log {
        Log { [self] level, text in
            log.write(text, at: level)
            if let count = lines?.count, count < Self.mostLines { lines?.append((level, text)) }
        }
    }

    func replay(to log: Log) {
        for (level, text) in lines.take() ?? [] { log.write(text, at: level) }
    }
}
