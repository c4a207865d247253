import SheenBase
import SheenSystem

/// A file beside the socket, which says that the bar is to follow systemd's boot. Once a daemon has begun to, it holds
/// where from, so that the next daemon goes on alike.
package struct BootRecord {
    struct Start {
        /// On the monotonic clock.
        let time: Double
        /// Where the bar stood, in percent.
        let progress: Double
    }

    private let path: String

    package init(socket: String) { path = socket + ".boot" }

    var exists: Bool { Files.kind(of: path) != nil }

    /// Nil if no daemon has begun to follow.
    var start: Start? {
        let json = (try? Files.readWithoutWaiting(path, limit: 4096)).flatMap { JSON(parsing: $0) } ?? .null
        guard let time = json["time"].number, let progress = json["progress"].number else { return nil }
        return Start(time: time, progress: progress.clamped(to: 0...100))
    }

    /// Asks the daemon to follow.
    package func create() throws(SheenError) { if !exists { try Files.write([], to: path, mode: 0o644) } }

    func save(_ start: Start) throws(SheenError) {
        let json = JSON(["time": JSON(start.time), "progress": JSON(start.progress)])
        try Files.replace(path, with: Array(json.text.utf8), mode: 0o644)
    }

    func remove() throws(SheenError) { if exists { try Files.removeIfPresent(path) } }
}
