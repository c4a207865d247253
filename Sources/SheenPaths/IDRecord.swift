import SheenBase
import SheenSystem

/// An empty file beside the socket, which says that a splash has ended whose scripts may still hold ids.
///
/// A daemon normally numbers its overlays from 1. After such a splash, or after a crash that may have lost the last
/// numbers, it must add a prefix, or a script would get the answer to another script's question.
package struct IDRecord {
    private let path: String

    package init(socket: String) { path = socket + ".ids" }

    package func write() throws(SheenError) { try Files.write([], to: path, mode: 0o600) }

    package func remove() throws(SheenError) { try Files.removeIfPresent(path) }

    /// What a new daemon starts its ids with. No two daemons of one boot start in the same millisecond.
    package func prefix(afterCrash: Bool) -> String {
        afterCrash || Files.kind(of: path) != nil ? "\(Int64(monotonicTime() * 1000))-" : ""
    }
}
