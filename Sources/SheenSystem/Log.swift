import SheenBase

/// Where Sheen reports what it does and what goes wrong, a line at a time.
public struct Log {
    /// How much a line matters. The raw values are syslog's.
    public enum Level: Int, Sendable {
        /// Something has failed.
        case error = 3
        /// Something has failed, and Sheen goes on without it.
        case warning = 4
        /// Something usual has happened, such as a display that has come.
        case info = 6
    }

    private let sink: (Level, String) -> Void

    /// A log that hands each line to `sink`. Lines hold no control characters.
    public init(_ sink: @escaping (Level, String) -> Void) { self.sink = sink }

    /// Standard error, with the level in front if that leads to the journal.
    public static var standardError: Log {
        Log { level, line in
            // There is nowhere left to report a failure to log.
            try? FileDescriptor.standardError.write(format(line, level))
        }
    }

    /// As ``standardError``, but lines that would block are dropped and counted. It installs a handler for SIGALRM.
    package static var standardErrorWithoutWaiting: Log {
        Signals.interruptOnAlarm()
        var dropped = 0
        return Log { level, line in
            let notice = dropped == 0 ? [] : format("the log was full, and lost \(dropped) lines", .warning)
            let bytes = notice + format(line, level)
            let stream = FileDescriptor.standardError
            // A failure counts as a dropped line. A terminal with room for only part of a line would still block the
            // write.
            let hasRoom = (try? stream.wait(for: .writable, timeout: 0))?.contains(.writable) == true
            let written = hasRoom ? try? stream.writeBriefly(bytes[...]) : 0
            dropped = written == bytes.count ? 0 : dropped + 1
        }
    }

    /// The kernel's log, which `dmesg` shows, for a system with no journal. If it cannot be written, standard error.
    package static func kernel(on hardware: any Hardware) -> Log {
        let daemonFacility = 3 << 3
        return Log { level, line in
            // The kernel takes ten lines in five seconds from one open file, and none that is over a kilobyte.
            let record = "<\(daemonFacility | level.rawValue)>sheen: \(line.cut(toBytes: 900))\n"
            do throws(SheenError) { try hardware.write(record, to: "/dev/kmsg") } catch {
                standardError.sink(level, line)
            }
        }
    }

    private static func format(_ line: String, _ level: Level) -> [UInt8] {
        let isJournal = ThisProcess.environment("JOURNAL_STREAM") != nil
        return Array(((isJournal ? "<\(level.rawValue)>" : "sheen: ") + line + "\n").utf8)
    }

    /// Runs a step that the program can go on without, and logs its failure as a warning.
    package func warnOfFailure(in step: () throws(SheenError) -> Void) {
        do { try step() } catch { warning(error.description) }
    }

    package func write(_ line: String, at level: Level) { sink(level, line.printableLine) }
    package func error(_ line: String) { sink(.error, line.printableLine) }
    package func warning(_ line: String) { sink(.warning, line.printableLine) }
    package func info(_ line: String) { sink(.info, line.printableLine) }
}

extension SheenError {
    /// Writes the error to standard error, and ends the process with status 1. Embedded Swift has no `exit` to call.
    public func reportAndExit() -> Never {
        Log.standardError.error(description)
        ThisProcess.exit(1)
    }
}
