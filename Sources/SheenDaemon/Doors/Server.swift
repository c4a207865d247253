import Sheen
import SheenProtocol

/// Accepts clients and joins them to the splash.
package final class Server {
    /// For all clients together.
    private static var backlogBytes: Int { 16 * 1_048_576 }

    let splash: Splash

    private let listener: Listener
    private var acceptor: Acceptor?
    private var connections: [Connection] = []
    private var processNames: ProcessNames = ProcessNames()

    package init(_ listener: Listener, to splash: Splash, log: Log) throws(SheenError) {
        (self.listener, self.splash) = (listener, splash)
        acceptor = try Acceptor(listener.socket, on: splash.application.loop, log: log) { [unowned(unsafe) self] in
            admit($0)
        }
    }

    /// Frees the path, so that whoever hears of the exit can start a new daemon at once.
    package func stopListening(removingFile: Bool) {
        acceptor = nil
        listener.close(removingFile: removingFile)
    }

    /// Sends the last replies.
    package func finish() {
        for connection in connections { connection.flush() }
        connections = []
    }

    func perform(_ command: Command, for client: Peer) throws(Refusal) -> Ticket {
        let translated: Command = try processNames.translate(command, from: client.process, running: splash.state.steps)
        return splash.perform(translated, by: client.user)
    }

    func forget(_ connection: Connection) { connections.removeAll { $0 === connection } }

    /// If all the unread replies are too many, the client with the most loses them.
    func limitBacklog() {
        guard connections.reduce(0, { $0 + $1.backlog }) > Self.backlogBytes else { return }
        connections.max { $0.backlog < $1.backlog }?.mute()
    }

    private func admit(_ socket: FileDescriptor) {
        do throws(Refusal) {
            guard connections.count < Limit.clients else {
                throw Refusal(.limit, "at most \(Limit.clients) clients can be connected")
            }
            do throws(SheenError) {
                connections.append(try Connection(socket, of: self))
            } catch { throw Refusal(.unavailable, error.description) }
        } catch {
            try? Ticket(.error(error)).bytes?.send(to: socket)
        }
    }
}
