import SheenBase
import SheenSystem
import SheenValues

/// The file beside the socket that carries the state over a crash.
package struct StateFile {
    /// The most bytes in the file, which is more than all users' questions and answers can come to.
    package static var sizeLimit: Int { 128 * Limit.fileBytes }

    package let path: String

    package init(socket: String) { path = socket + ".state" }

    /// Whether the splash has begun and not ended, even if no daemon is running at this moment.
    package var exists: Bool { Files.kind(of: path) != nil }

    /// Nil if there is none.
    package func read() throws(SheenError) -> [UInt8]? {
        exists ? try Files.readWithoutWaiting(path, limit: Self.sizeLimit) : nil
    }

    /// If the new state cannot be saved, the old one goes too, since it must not come back after a crash.
    package func save(_ bytes: [UInt8]) throws(SheenError) {
        do {
            try Files.replace(path, with: bytes, mode: 0o600)
        } catch {
            // An empty file takes no space and still says that the splash is under way. Freeing the old file's space
            // may be enough for a second try to succeed.
            try Files.write([], to: path, mode: 0o600)
            try Files.replace(path, with: bytes, mode: 0o600)
        }
    }

    package func remove() throws(SheenError) { try Files.removeIfPresent(path) }
}
