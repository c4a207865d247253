@testable import SheenTestSupport

/// A state that the release's daemon saved, with what it showed and what it did next.
enum StoredState: String, CaseIterable {
    case boot
    case failedUpdate = "failed-update"

    /// They were recorded with this flag, as a shimmer would make each picture a different one.
    static let daemonFlag = "--reduced-motion"

    private var folder: String { "stored/states/" + rawValue }

    /// As a daemon that crashed would have left it.
    func leave(in sandbox: Sandbox) throws {
        try sandbox.directory.write(Release.bytes(folder + "/sheen.sock.state"), to: "sheen.sock.state")
    }

    func expectWhole(in sandbox: Sandbox) throws {
        try sandbox.expectShowing(folder)
        for section in try Transcript(folder + "/afterwards.txt").sections {
            try sandbox.expectAsRecorded(section)
        }
    }
}
