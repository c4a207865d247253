import Sheen
import SheenModel

/// Serves Sheen's own protocol, and keeps its clients within their limits.
final class CommandServer {
    /// For all clients together.
    private static var backlogBytes: Int { 16 * 1_048_576 }

    let splash: Splash

    /// Its members may ask for text.
    private let trustedGroup: String?
    private let problems: ProblemLog
    private var clients: [ClientSocket] = []
    private var processNames: ProcessNames = ProcessNames()

    init(for splash: Splash, trustedGroup: String?) {
        self.trustedGroup = trustedGroup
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
        for client in clients { client.leave() }
        clients = []
    }

    func perform(_ command: Command, for client: Peer, on socket: FileDescriptor) throws(Refusal) -> PendingReply {
        let translated = try processNames.translate(command, from: client.process, running: splash.model.page.steps)
        let needsGroup = command.access == .trustedGroup && !splash.model.isTrusted(client.user)
        let isMember = needsGroup && isInTrustedGroup(client, on: socket)
        return splash.perform(translated, by: client.user, isInTrustedGroup: isMember)
    }

    func forget(_ client: ClientSocket) { clients.removeAll { $0 === client } }

    /// If all the unread replies are too many, the client with the most loses them.
    func limitBacklog() {
        guard clients.reduce(0, { $0 + $1.connection.backlog }) > Self.backlogBytes else { return }
        clients.max { $0.connection.backlog < $1.connection.backlog }?.tell(.muted)
    }

    /// The name is looked up each time, since the group may be made after the daemon has started.
    private func isInTrustedGroup(_ client: Peer, on socket: FileDescriptor) -> Bool {
        guard let trustedGroup else { return false }
        guard let id = Groups.id(of: trustedGroup) else {
            problems.report("the trusted-group \(trustedGroup.excerpt) is not in /etc/group")
            return false
        }
        return client.group == id || socket.peerGroups().contains(id)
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
