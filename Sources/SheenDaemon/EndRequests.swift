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
    package func add(_ command: Command) {
        let lines: [String] = all.filter { $0 != command }.map { $0.line } + [command.line]
        try? Files.replace(path, with: Array(lines.joined(separator: "\n").utf8), mode: 0o600)
    }

    /// The file need not exist.
    package func clear() { try? Files.remove(path) }

    var all: [Command] {
        ((try? Files.read(path, limit: 4096)) ?? []).split(separator: 0x0A).compactMap { Command(endRequest: $0) }
    }
}

extension Command {
    /// Nil unless the line is some form of `quit`.
    init?(endRequest line: some BidirectionalCollection<UInt8>) {
        guard let command = try? Command.parse(line: line), command.endsTheSplash else { return nil }
        self = command
    }
}
