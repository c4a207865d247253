import Foundation
import Sheen
import SheenWire

/// A program that a test has started. It is killed when the test lets go of it.
final class Program {
    struct Result {
        let status: Int32
        let bytes: [UInt8]
        let errors: String

        var output: String { String(utf8: bytes) }
    }

    let id: Int32
    private let files: TemporaryDirectory
    private var status: Int32?

    init(_ words: [String], input: String = "", environment: [String: String] = [:]) throws {
        files = try TemporaryDirectory()
        for name in ["out", "err"] { try files.write([], to: name) }
        try files.write(input.utf8, to: "in")
        let redirect = #"d=$1; shift; exec env "$@" <"$d/in" >"$d/out" 2>"$d/err""#
        id = try ChildProcess(
            "sh", arguments: ["-c", redirect, "sh", files.path] + environment.map { "\($0)=\($1)" } + words
        ).id
    }

    deinit {
        guard isRunning else { return }
        kill(id, SIGKILL)
        waitpid(id, nil, 0)
    }

    var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil && waitpid(id, &raw, WNOHANG) == id { status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F }
        return status == nil
    }

    var errors: String { String(utf8: (try? Files.read(files.path + "/err", limit: 1 << 24)) ?? []) }

    func signal(_ number: Int32) { kill(id, number) }

    @discardableResult
    func finish(within seconds: Double = 60) throws -> Result {
        try eventually("the end of process \(id)", within: seconds) { !isRunning }
        return Result(status: status!, bytes: try Files.read(files.path + "/out", limit: 1 << 28), errors: errors)
    }
}

/// Runs a tool that must succeed.
@discardableResult
func run(_ words: String..., input: String = "", within seconds: Double = 60) throws -> Program.Result {
    let result = try Program(words, input: input).finish(within: seconds)
    guard result.status == 0 else {
        throw Failure("\(words.joined(separator: " ")) gave \(result.status): \(result.errors)\(result.output)")
    }
    return result
}

/// A stream socket that a test talks through by hand.
final class Wire {
    let socket: FileDescriptor
    private var pending: [UInt8] = []

    init(to path: String) throws {
        var connected: FileDescriptor?
        try eventually("a listener at \(path)") {
            connected = try? FileDescriptor.connect(to: path)
            return connected != nil
        }
        socket = connected!
    }

    func send(_ bytes: some Sequence<UInt8>) throws {
        let output = WipedBytes(bytes)
        while !output.isEmpty {
            guard !(try socket.wait(for: .writable, timeout: 30).isEmpty) else {
                throw Failure("the peer has stopped reading")
            }
            try output.send(to: socket)
        }
    }

    /// Nil at the end of the stream.
    func line(within seconds: Double = 30) throws -> String? {
        while !pending.contains(0x0A) {
            guard !(try socket.wait(for: .readable, timeout: seconds).isEmpty) else { throw Failure("no line came") }
            guard let more = try? socket.read(upTo: 4096), !more.isEmpty else { return nil }
            pending += more
        }
        let end = pending.firstIndex(of: 0x0A)!
        defer { pending.removeFirst(end + 1) }
        return String(utf8: pending[..<end])
    }

    @discardableResult
    func ask(_ command: String) throws -> String? {
        try send((command + "\n").utf8)
        return try line()
    }
}

/// Goes before a program that would use this machine's devices, settings or password requests, and hides them all.
let withoutHardware = [
    "unshare", "-rmn", "sh", "-ec",
    """
    null=$(mktemp); mount --bind /dev/null "$null"
    for folder in /dev /sys /run /etc/sheen /usr/lib/sheen; do [ ! -d $folder ] || mount -t tmpfs none $folder; done
    touch /dev/null; mount --bind "$null" /dev/null; umount "$null"; rm "$null"; exec "$@"
    """, "sh",
]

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
        try Program([Project.binary()] + words, environment: ["SHEEN_SOCKET": socket])
    }

    @discardableResult
    func sheen(_ words: String...) throws -> Program.Result { try start(words).finish() }

    func status() throws -> JSON {
        guard case .ok(let json?)? = try connect().ask("status").flatMap(Reply.init(line:)) else {
            throw Failure("no status")
        }
        return json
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
