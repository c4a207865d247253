import Foundation

@testable import SheenTestSupport

/// An empty folder with a socket of its own, in which shell lines find `sheen`.
final class Sandbox {
    /// The limit only keeps a failing test from hanging. It also ends what a line has left in the background.
    private static let shell = ["timeout", "60", "sh", "-c"]
    private static let functions = #"showing() { until sheen status | grep -qF -- "$1"; do sleep 0.02; done; }"#

    let directory: TemporaryDirectory
    private var daemons: [Program] = []

    var socket: String { directory.path + "/sheen.sock" }
    private var programs: String { directory.path + "/bin" }

    init() throws {
        directory = try TemporaryDirectory()
        try FileManager.default.createDirectory(atPath: programs, withIntermediateDirectories: false)
        try FileManager.default.createSymbolicLink(atPath: programs + "/sheen", withDestinationPath: Project.binary())
    }

    /// Returns at once. It ends with the sandbox at the latest.
    @discardableResult
    func startDaemon(_ flags: [String]) throws -> Program {
        let words = [try Project.binary(), "daemon", "--display", "memory:480x300", "--socket", socket]
        let daemon = try Program(["env", "-C", directory.path] + words + flags)
        daemons.append(daemon)
        return daemon
    }

    func awaitDaemon() throws { try Wire(to: socket).ask("status") }

    func run(_ line: String) throws -> Program.Result {
        let searchPath = programs + ":" + ProcessInfo.processInfo.environment["PATH", default: "/usr/bin:/bin"]
        let words = ["env", "-C", directory.path] + Self.shell + [Self.functions + "\n" + line]
        return try Program(words, environment: ["PATH": searchPath, "SHEEN_SOCKET": socket]).finish(within: 90)
    }

    /// For a line that must succeed.
    @discardableResult
    func perform(_ line: String) throws -> Program.Result {
        let result = try run(line)
        guard result.status == 0 else { throw Failure("\(line) gave \(result.status): \(result.errors)") }
        return result
    }
}
