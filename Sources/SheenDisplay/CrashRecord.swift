import SheenBase
import SheenSystem

/// A file that records a change which would outlast this process, so that another process can undo it after a crash.
struct CrashRecord {
    let path: String

    /// The record's text, or nil if there is no record.
    func read() -> String? { (try? Files.readWithoutWaiting(path, limit: 4096)).map { String(utf8: $0) } }

    func write(_ text: String) throws(SheenError) { try Files.write(Array(text.utf8), to: path, mode: 0o644) }

    /// Deletes the record, if it exists.
    func remove() { try? Files.remove(path) }
}
