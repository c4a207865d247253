import Foundation
import Sheen

/// A program that a test has started. It is killed when the test lets go of it.
final class Program {
    struct Result {
        let status: Int32
        let bytes: [UInt8]
        let errors: String

        var output: String { String(utf8: bytes) }
    }

    let id: Int32
    private(set) var isStopped = false
    private let files: TemporaryDirectory
    private var status: Int32?

    init(_ words: [String], input: String = "", environment: [String: String] = [:]) throws {
        files = try TemporaryDirectory()
        for name in ["out", "err"] { try files.write([], to: name) }
        try files.write(input.utf8, to: "in")
        let redirect = #"d=$1; shift; exec env "$@" <"$d/in" >"$d/out" 2>"$d/err""#
        // Tools decode their arguments and choose their words by the locale, so it must not be the developer's.
        // Sheen looks past a C locale for a language.
        let locale = ["LC_ALL=C.UTF-8", "LC_MESSAGES=en_US.UTF-8", "LANGUAGE="]
        // Tests run side by side, and a client must not give up on a daemon that the busy machine holds up.
        let variables = locale + ["SHEEN_TIMEOUT=60"] + environment.map { "\($0)=\($1)" }
        id = try ChildProcess("sh", arguments: ["-c", redirect, "sh", files.path] + variables + words).id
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

    func signal(_ number: Int32) {
        kill(id, number)
        isStopped = number == SIGSTOP
    }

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

/// Goes before a program that would use this machine's devices, settings or password requests, and hides them all.
let withoutHardware = [
    "unshare", "-rmn", "sh", "-ec",
    """
    null=$(mktemp); mount --bind /dev/null "$null"
    for folder in /dev /sys /run /etc/sheen /usr/lib/sheen; do [ ! -d $folder ] || mount -t tmpfs none $folder; done
    touch /dev/null; mount --bind "$null" /dev/null; umount "$null"; rm "$null"; exec "$@"
    """, "sh",
]
