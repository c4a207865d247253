import SheenBase
import SheenProtocol
import SheenSystem

/// A blocking connection to the daemon. Only a command that replies when it is done can hold its caller up for long.
package final class DaemonConnection {
    /// The seconds after which a daemon counts as hung. The default gives a caller its answer within two seconds.
    private static var timeout: Double {
        ThisProcess.environment("SHEEN_TIMEOUT").flatMap { Double(decimal: $0) }?.clamped(to: 0.1...3600) ?? 1.8
    }

    package let socket: FileDescriptor
    private let input: WipedBytes = WipedBytes()

    package init(to path: String) throws(ClientError) {
        let deadline: Double = monotonicTime() + Self.timeout
        while true {
            do {
                socket = try FileDescriptor.connect(to: path)
                return
            } catch {
                if error.code == .notFound || error.code == .connectionRefused {
                    throw .noDaemon("no daemon is running at \(path)")
                }
                if error.code == .permissionDenied { throw .refused(Refusal(.denied, error.description)) }
                // The daemon's queue of new clients is full.
                guard error.code == .wouldBlock, monotonicTime() < deadline else { throw .noAnswer(error.description) }
                ThisProcess.sleep(seconds: 0.01)
            }
        }
    }

    /// Sends a command, and gives the JSON of its reply.
    @discardableResult
    package func perform(_ command: Command) throws(ClientError) -> JSON? {
        // The daemon has a different working directory, so a theme's path must be absolute.
        if case .theme(let choice) = command, !choice.isThemeName {
            return try send(.theme(Files.absolute(choice)))
        }
        return try send(command)
    }

    package func screenshot() throws(ClientError) -> [UInt8] {
        let count = try perform(.screenshot)?["bytes"].integer ?? 0
        while input.count < count { try receive(until: monotonicTime() + Self.timeout) }
        defer { input.removeFirst(count) }
        return Array(input.prefix(count))
    }

    /// Blocks until the next event comes. Call it only after the `events` command.
    func nextEvent() throws(ClientError) -> JSON { JSON(parsing: try nextLine(until: nil).utf8) ?? .null }

    private func send(_ command: Command) throws(ClientError) -> JSON? {
        if case .open(.prompt) = command { ThisProcess.forbidCoreDumps() }
        let waits = command.replies == .whenDone
        // A hung daemon must not be mistaken for one that is still working, so it first has to answer `status`.
        if waits { try perform(.status) }
        return try exchange(command.line, waits: waits)
    }

    private func exchange(_ line: String, waits: Bool) throws(ClientError) -> JSON? {
        guard !LineSplitter.isTooLong(line.utf8) else { throw .refused(.lineTooLong) }
        let deadline: Double = monotonicTime() + Self.timeout
        let output = WipedBytes(line.utf8)
        output.append(0x0A)
        // If sending fails, the daemon may still have said why it hung up.
        while (try? output.send(to: socket)) != nil && !output.isEmpty { try wait(for: .writable, until: deadline) }

        let text = try nextLine(until: waits ? nil : deadline)
        switch Reply(line: text) {
        case .ok(let json)?: return json
        case .error(let refusal)?: throw .refused(refusal)
        case nil: throw .noAnswer("\(socket.name) answered \(text.excerpt), which is not Sheen's protocol")
        }
    }

    private func nextLine(until deadline: Double?) throws(ClientError) -> String {
        while true {
            if let end = input.firstIndex(of: 0x0A) {
                defer { input.removeFirst(end + 1) }
                return String(utf8: input[..<end])
            }
            try receive(until: deadline)
        }
    }

    private func receive(until deadline: Double?) throws(ClientError) {
        try wait(for: .readable, until: deadline)
        let count: Int?
        do { count = try input.append(from: socket, limit: 65_536) } catch { count = 0 }
        if count == 0 { throw .noDaemon("the daemon at \(socket.name) went away before it answered") }
    }

    private func wait(for events: Readiness, until deadline: Double?) throws(ClientError) {
        guard (try? socket.wait(for: events, timeout: deadline.map { $0 - monotonicTime() }))?.isEmpty == false else {
            throw .noAnswer("the daemon at \(socket.name) does not answer")
        }
    }
}
