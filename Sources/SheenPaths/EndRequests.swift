import SheenBase
import SheenProtocol
import SheenSystem

/// Requests to end the splash that no daemon has taken yet, in a file beside the socket.
///
/// The end of a boot is announced once. A client writes its request here before it sends it, and a new daemon reads the
/// file once it is listening. So a request reaches one daemon or the next, whenever a crash, a hang or `--replace`
/// occurs.
package struct EndRequests {
    private let path: String

    package init(socket: String) { path = socket + ".end" }

    /// Records a request. Only a user who can write in the socket's directory can do so.
    package func add(_ command: Command) throws(SheenError) { try write(all.filter { $0 != command } + [command]) }

    package func remove(_ command: Command) throws(SheenError) { try write(all.filter { $0 != command }) }

    package func clear() throws(SheenError) { if Files.kind(of: path) != nil { try Files.removeIfPresent(path) } }

    /// The recorded requests. Usually there is no file. Lines that are not a form of `quit` are skipped.
    package var all: [Command] {
        let lines = ((try? Files.readWithoutWaiting(path, limit: 4096)) ?? []).split(separator: 0x0A)
        return lines.compactMap { try? Command.parse(line: $0) }.filter { $0.endsTheSplash }
    }

    private func write(_ commands: [Command]) throws(SheenError) {
        guard !commands.isEmpty else { return try clear() }
        try Files.replace(path, with: Array(commands.map { $0.line }.joined(separator: "\n").utf8), mode: 0o600)
    }
}
