import Sheen
import SheenProtocol

/// The built daemon, on a memory display.
final class RunningDaemon {
    let directory: TemporaryDirectory
    let process: Program

    var socket: String { directory.path + "/sheen.sock" }

    init(
        _ flags: String..., prefix: [String] = [], environment: [String: String] = [:],
        in place: TemporaryDirectory? = nil
    ) throws {
        directory = try place ?? TemporaryDirectory()
        let words = [
            try Project.binary(), "daemon", "--socket", directory.path + "/sheen.sock", "--display", "memory:480x300",
        ]
        process = try Program(prefix + words + flags, environment: environment)
        try connect().ask("status")
    }

    func connect() throws -> Wire { try Wire(to: socket) }

    func start(_ words: String...) throws -> Program { try start(words) }
    func start(_ words: [String]) throws -> Program {
        // A daemon that the test has stopped is given up on after the usual time.
        let timeout = process.isStopped ? ["SHEEN_TIMEOUT": ""] : [:]
        return try Program([Project.binary()] + words, environment: timeout.merging(["SHEEN_SOCKET": socket]) { $1 })
    }

    /// Runs a client that may fail.
    func attempt(_ words: String...) throws -> Program.Result { try start(words).finish() }

    /// Runs a client that must succeed.
    @discardableResult
    func sheen(_ words: String...) throws -> Program.Result {
        let result = try start(words).finish()
        guard result.status == 0 else { throw Failure("sheen \(words) gave \(result.status): \(result.errors)") }
        return result
    }

    func status() throws -> JSON {
        guard case .ok(let json?)? = try connect().ask("status").flatMap(Reply.init(line:)) else {
            throw Failure("no status")
        }
        return json
    }

    /// Waits until the daemon has dealt with the end of every process that it was watching.
    func awaitEndOfWatching() throws {
        // The saved state may be from before the watching began, unless it has this line.
        let marker = "marker \(monotonicTime())"
        try sheen("log", marker)
        try eventually("the end of the watching") {
            let state = JSON(parsing: (try? Files.read(socket + ".state", limit: 1 << 24)) ?? [])?["state"] ?? .null
            let isCurrent = state["details"].elements.contains(JSON(marker))
            return isCurrent && state["watch"] == .null && state["steps"].elements.isEmpty
        }
    }

    /// Waits for a question, scrolls to a row if it has to, and taps it or a button.
    func tap(_ title: String) throws {
        var hasGoneToTheTop = false
        try eventually("a button \(title)") {
            guard try !status()["overlays"].elements.isEmpty else { return false }
            try sheen("sync")
            let status = try status()
            if let point = try? status.button(title) { return try sheen("tap", "\(point.x)", "\(point.y)").status == 0 }
            guard let list = status["overlays"].elements.last, list["kind"].string == "list" else { return false }
            // To the top in one long drag, and then down by a row or two at a time.
            let y = list["buttons"].elements[1]["y"].integer! + 5
            try sheen("drag", "240", "\(y)", "240", "\(hasGoneToTheTop ? y - 40 : 9000)", "--seconds", "0.3")
            hasGoneToTheTop = true
            return false
        }
    }

    func awaitOverlays(_ count: Int) throws {
        try eventually("\(count) overlays") { try status()["overlays"].elements.count == count }
    }
}

extension JSON {
    /// The middle of the top overlay's button with that title, in a status.
    func button(_ title: String) throws -> Point {
        guard
            let button = self["overlays"].elements.last?["buttons"].elements.last(where: { $0["title"].string == title }
            )
        else {
            throw Failure("no button \(title) in \(text)")
        }
        return Point(
            x: button["x"].number! + button["width"].number! / 2, y: button["y"].number! + button["height"].number! / 2)
    }
}
