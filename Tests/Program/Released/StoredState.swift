@testable import SheenTestSupport

/// A state that the release's daemon saved, with what it showed and what it did next.
enum StoredState: String, CaseIterable {
    case boot
    case failedUpdate = "failed-update"

    /// They were recorded with this flag, as a shimmer would make each picture a different one.
    static let daemonFlag = "--reduced-motion"

    private var folder: String { "stored/states/" + rawValue }

    /// As a daemon that crashed would have left it.
    /// - Parameter release: The way to another release's folder.
    func leave(in sandbox: Sandbox, from release: String = "") throws {
        try sandbox.directory.write(Release.bytes(release + folder + "/sheen.sock.state"), to: "sheen.sock.state")
    }

    func expectWhole(in sandbox: Sandbox, from release: String = "") throws {
        try sandbox.expectShowing(release + folder)
        for section in try Transcript(release + folder + "/afterwards.txt").sections {
            try sandbox.expectAsRecorded(section)
        }
    }
}
