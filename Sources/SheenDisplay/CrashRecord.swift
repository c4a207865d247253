import SheenBase
import SheenSystem

/// A note of a change to the machine that would outlast this process, so that another can undo it after a crash.
struct CrashRecord {
    let path: String

    /// Nil if there is none.
    func read() -> String? { (try? Files.readWithoutWaiting(path, limit: 4096)).map { String(utf8: $0) } }

    func write(_ text: String) throws(SheenError) { try Files.write(Array(text.utf8), to: path, mode: 0o644) }

    /// It need not exist.
    func remove() { try? Files.remove(path) }
}
