import Sheen

/// A shell in a folder of its own, with a daemon, `sheen` and the unpacked peers at hand.
struct Workbench {
    static let peers = Project.root + "/.build/peers"

    let daemon: RunningDaemon

    init(_ daemon: RunningDaemon? = nil) throws {
        guard Files.kind(of: Self.peers) != nil else {
            throw Failure("\(Self.peers) is missing; run the tests through make")
        }
        self.daemon = try daemon ?? RunningDaemon()
    }

    var path: String { daemon.directory.path }

    func start(_ script: String, prefix: [String] = []) throws -> Program {
        let search = [try Files.directory(of: Project.binary()), Self.peers + "/usr/bin", "/usr/sbin:/usr/bin"]
        // Whatever runs the tests may have left descriptors open, and signals ignored.
        let setUp = #"cd "$0"; for fd in $(ls /proc/self/fd); do [ $fd -lt 3 ] || exec {fd}>&-; done"#
        return try Program(
            prefix + ["env", "--default-signal", "bash", "-eo", "pipefail", "-c", setUp + "\n" + script, path],
            environment: [
                "SHEEN_SOCKET": daemon.socket, "PATH": search.joined(separator: ":"), "LC_ALL": "C",
                "LD_LIBRARY_PATH": Self.peers + "/usr/lib/" + Project.multiarch,
            ])
    }

    /// Runs a script, and keeps the daemon and the folder until it has ended.
    func attempt(_ script: String, prefix: [String] = []) throws -> Program.Result {
        try withExtendedLifetime(self) { try start(script, prefix: prefix).finish() }
    }

    /// Runs a script that must succeed, and gives its output.
    @discardableResult
    func run(_ script: String, prefix: [String] = []) throws -> String {
        let result = try attempt(script, prefix: prefix)
        guard result.status == 0 else {
            throw Failure("\(script) gave \(result.status): \(result.errors)\(result.output)")
        }
        return result.output.trimmed
    }

    func read(_ name: String) throws -> [UInt8] { try Files.read(path + "/" + name, limit: 1 << 24) }

    func expect(progress: Double) throws {
        try eventually("a bar at \(progress), not \((try? daemon.status().text) ?? "")") {
            try daemon.status()["progress"].number == progress
        }
    }
}
