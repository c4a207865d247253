import Sheen
import SheenProtocol

/// Requests to end the splash that no daemon has taken yet, in a file beside the socket.
///
/// The end of a boot is announced once. A client writes its request here before it sends it, and a new daemon reads the
/// file once it is listening. So a request reaches one daemon or the next, whenever a crash, a hang or `--replace` falls.
package struct EndRequests {
    private let path: String

    package init(socket: String) { path = socket + ".end" }

    /// Only root can, and anyone else's request goes by the socket alone.
    package func add(_ command: Command) { write(all.filter { $0 != command } + [command]) }

    func remove(_ command: Command) { write(all.filter { $0 != command }) }

    /// The file need not exist.
    package func clear() { try? Files.remove(path) }

    var all: [Command] {
        ((try? Files.read(path, limit: 4096)) ?? []).split(separator: 0x0A).compactMap { Command(endRequest: $0) }
    }

    private func write(_ commands: [Command]) {
        guard !commands.isEmpty else { return clear() }
        try? Files.replace(path, with: Array(commands.map { $0.line }.joined(separator: "\n").utf8), mode: 0o600)
    }
}

extension Command {
    /// Nil unless the line is some form of `quit`.
    init?(endRequest line: some BidirectionalCollection<UInt8>) {
        guard let command = try? Command.parse(line: line), command.endsTheSplash else { return nil }
        self = command
    }
}
