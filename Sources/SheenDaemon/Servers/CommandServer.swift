import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import SheenSettings

/// Serves Sheen's own protocol, and keeps its clients within their limits.
final class CommandServer {
    /// The time budget for clients in one turn of the loop, so that no flood starves the frames or the watchdog.
    private static var turnSeconds: Double { 0.004 }
    /// The limit on unread replies, summed over all clients except the one with the most, whose reply may be a
    /// screenshot of any size.
    private static var backlogBytes: Int { 16 * 1_048_576 }

    let runner: SplashRunner
    /// Asked before each `theme` command. It returns true if that command is to wait for the next daemon.
    var defersTheme: (() -> Bool)?

    /// The group whose members may also ask for text.
    private let trustedGroup: String?
    private let problems: ProblemLog
    private var clients: [ClientSocket] = []
    /// The queue of clients that have work to do.
    private var readyQueue: [ClientSocket] = []
    private var processNames: PIDTranslator = PIDTranslator()
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        serveQueue()
    }

    init(for runner: SplashRunner, trustedGroup: String?) {
        self.trustedGroup = trustedGroup
        self.runner = runner
        problems = ProblemLog(runner.host.log)
    }

    /// - Parameter passed: How far the daemon before this one had come with the client.
    func admit(_ socket: FileDescriptor, resuming passed: PassedClient? = nil) {
        do {
            let peer = try socket.peer()
            // Some clients may have hung up, and need only their turn to be closed.
            if clients.count >= Limit.clients { serveQueue() }
            guard makeRoom(for: peer) else {
                return turnAway(socket, Refusal(.limit, "at most \(Limit.clients) clients can be connected"))
            }
            let client = try ClientSocket(socket, from: peer, of: self)
            clients.append(client)
            if let passed { client.resume(passed) }
        } catch {
            problems.report(error.description)
            turnAway(socket, Refusal(.unavailable, error.description))
        }
    }

    /// Lets go of the clients that the next daemon can go on with, and returns them.
    func passClients() -> [PassedClient] {
        var passed: [PassedClient] = []
        for client in clients where passed.count < FileDescriptor.mostPassed {
            guard let next = client.pass() else { continue }
            passed.append(next)
            client.leave()
            forget(client)
        }
        return passed
    }

    func stopDeferring() {
        defersTheme = nil
        for client in clients { client.stopDeferring() }
    }

    /// Sends the replies that are known, and hangs up on everyone.
    func disconnectAll() {
        for client in clients { client.leave() }
        clients = []
        readyQueue = []
    }

    func perform(_ command: Command, for client: Peer, on socket: FileDescriptor) throws(Refusal) -> PendingReply {
        let translated = try processNames.translate(
            command, from: client.process, running: runner.model.splash.stepProcesses)
        let needsGroup = command.access == .trustedGroup && !runner.model.isTrusted(client.user)
        let isMember = needsGroup && isInTrustedGroup(client, on: socket)
        return runner.perform(translated, by: client.user, isInTrustedGroup: isMember)
    }

    /// Queues a client for a turn, unless it is already queued.
    func enqueue(_ client: ClientSocket) {
        if !client.isQueued { readyQueue.append(client) }
        client.isQueued = true
        timer.fire(after: 0)
    }

    func forget(_ client: ClientSocket) {
        clients.removeAll { $0 === client }
        if client.isQueued { readyQueue.removeAll { $0 === client } }
    }

    /// If the unread replies exceed the limit, the client with the most loses its replies.
    func limitBacklog() {
        guard let greediest = clients.max(by: { $0.connection.backlog < $1.connection.backlog }) else { return }
        let total = clients.reduce(0) { $0 + $1.connection.backlog }
        if total - greediest.connection.backlog > Self.backlogBytes { greediest.tell(.muted) }
    }

    /// If too many clients are sending long lines, the oldest of them loses its line. Trusted users are chosen last.
    func limitLongLines() {
        let senders = clients.filter { $0.connection.hasLongLine }
        guard senders.count > Limit.longLines else { return }
        (senders.first { !runner.model.isTrusted($0.peer.user) } ?? senders[0]).tell(.crowdedOut)
    }

    /// Serves the queue until the time budget is spent. Each client gets a full time slice, or a later client could
    /// overtake it.
    func serveQueue() {
        let end = monotonicTime() + Self.turnSeconds
        while !readyQueue.isEmpty && monotonicTime() < end {
            let client = readyQueue.removeFirst()
            client.isQueued = false
            client.proceed(until: monotonicTime() + Self.turnSeconds)
        }
        timer.deadline = readyQueue.isEmpty ? nil : runner.host.loop.now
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

    /// Whether there is room for a new client. Neither other users' clients nor clients that have hung up can keep root
    /// out.
    private func makeRoom(for peer: Peer) -> Bool {
        let isTrusted = runner.model.isTrusted(peer.user)
        let rivals = clients.filter { !isTrusted || runner.model.isTrusted($0.peer.user) }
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
