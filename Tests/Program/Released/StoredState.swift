@testable import SheenTestSupport

/// A state that a release's daemon saved, with what that daemon showed and what it did next.
enum StoredState: String, CaseIterable {
    case boot
    case failedUpdate = "failed-update"

    /// The states were recorded with this flag, as a shimmer would make each picture a different one.
    static let daemonFlag = "--reduced-motion"

    private var folder: String { "stored/states/" + rawValue }

    /// Puts the state where a daemon that crashed would have left it.
    func leave(in sandbox: Sandbox, from release: Release) throws {
        try sandbox.directory.write(release.bytes(folder + "/sheen.sock.state"), to: "sheen.sock.state")
    }

    func expectWhole(in sandbox: Sandbox, from release: Release) throws {
        try sandbox.expectShowing(release.path(folder))
        for section in try Transcript(at: release.path(folder + "/afterwards.txt")).sections {
            try sandbox.expectAsRecorded(section)
        }
    }
}
