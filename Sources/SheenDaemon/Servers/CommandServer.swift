import Sheen
import SheenModel

/// Serves Sheen's own protocol, and keeps its clients within their limits.
final class CommandServer {
    /// For all clients together.
    private static var backlogBytes: Int { 16 * 1_048_576 }

    let splash: Splash

    private let problems: ProblemLog
    private var clients: [ClientSocket] = []
    private var processNames: ProcessNames = ProcessNames()

    init(for splash: Splash) {
        self.splash = splash
        problems = ProblemLog(splash.application.log)
    }

    func admit(_ socket: FileDescriptor) {
        do {
            let peer = try socket.peer()
            guard makeRoom(for: peer) else {
                return turnAway(socket, Refusal(.limit, "at most \(Limit.clients) clients can be connected"))
            }
            clients.append(try ClientSocket(socket, from: peer, of: self))
        } catch {
            problems.report(error.description)
            turnAway(socket, Refusal(.unavailable, error.description))
        }
    }

    /// Sends the replies that are known, and hangs up on everyone.
    func disconnectAll() {
        for client in clients { client.flush() }
        clients = []
    }

    func perform(_ command: Command, for client: Peer) throws(Refusal) -> PendingReply {
        let translated = try processNames.translate(command, from: client.process, running: splash.model.page.steps)
        return splash.perform(translated, by: client.user)
    }

    func forget(_ client: ClientSocket) { clients.removeAll { $0 === client } }

    /// If all the unread replies are too many, the client with the most loses them.
    func limitBacklog() {
        guard clients.reduce(0, { $0 + $1.connection.backlog }) > Self.backlogBytes else { return }
        clients.max { $0.connection.backlog < $1.connection.backlog }?.tell(.muted)
    }

    /// Neither other users' clients nor those that have gone can keep root out.
    private func makeRoom(for peer: Peer) -> Bool {
        let isTrusted = splash.model.isTrusted(peer.user)
        let rivals = clients.filter { !isTrusted || splash.model.isTrusted($0.peer.user) }
        guard rivals.count >= Limit.clients else { return true }
        let departed = rivals.first { $0.connection.canBeHurried }
        departed?.tell(.hurried)
        return departed != nil
    }

    private func turnAway(_ socket: FileDescriptor, _ refusal: Refusal) {
        // A client that has already left needs no reason.
        try? Reply.error(refusal).bytes.send(to: socket)
    }
}
