import Sheen
import SheenProtocol

/// Accepts clients and joins them to the splash.
package final class Server {
    /// For all clients together.
    private static var backlogBytes: Int { 16 * 1_048_576 }

    private let listener: Listener
    private let splash: Splash
    private let problems: ProblemLog
    private var watch: EventLoop.Watch?
    private var connections: [Connection] = []
    private lazy var pause: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        watch?.interest = .readable
    }

    package init(_ listener: Listener, to splash: Splash, log: Log) throws(SheenError) {
        (self.listener, self.splash, self.problems) = (listener, splash, ProblemLog(log))
        watch = try EventLoop.Watch(listener.socket, on: splash.application.loop) { [unowned(unsafe) self] _ in accept()
        }
    }

    /// Frees the path, so that whoever hears of the exit can start a new daemon at once.
    package func stopListening(removingFile: Bool) {
        watch = nil
        listener.close(removingFile: removingFile)
    }

    /// Sends the last replies.
    package func finish() {
        for connection in connections { connection.flush() }
        connections = []
    }

    /// One a turn, which keeps the commands of clients that come one after another in their order.
    private func accept() {
        do throws(SheenError) {
            guard let socket = try listener.socket.accept() else { return }
            guard connections.count < Limit.clients else {
                let refusal: Refusal = Refusal(.limit, "at most \(Limit.clients) clients can be connected")
                try? Ticket(.error(refusal)).bytes?.send(to: socket)
                return
            }
            connections.append(
                try Connection(socket, to: splash) { [unowned(unsafe) self] closed in
                    connections.removeAll { $0 === closed }
                })
            if connections.reduce(0, { $0 + $1.backlog }) > Self.backlogBytes {
                connections.max { $0.backlog < $1.backlog }?.mute()
            }
        } catch {
            // With no descriptors left, the client stays in the queue and would be reported for ever.
            problems.report(error.description)
            watch?.interest = []
            pause.fire(after: 0.1)
        }
    }
}
