import Sheen
import SheenProtocol
import SheenRunner

/// Joins one client's socket to its ``Connection``, and that to the splash. Nothing here ever blocks.
final class ClientSocket {
    /// A subscriber that has more than this unread, beyond what its socket holds, gets no events until it reads.
    private static var eventBacklogBytes: Int { 4096 }

    let peer: Peer
    private(set) var connection: Connection = Connection()
    /// Whether this client is in the server's queue of clients that have work to do.
    var isQueued: Bool = false

    private let socket: FileDescriptor
    private let loop: EventLoop
    private unowned(unsafe) let server: CommandServer
    private var watch: EventLoop.Watch?
    private var pending: [(slot: Connection.Slot, command: Command, reply: PendingReply)] = []
    /// A command that waits for the next daemon. All that follows it waits too.
    private var deferred: (command: Command, slot: Connection.Slot)?
    private var eventStream: EventStream?
    private lazy var stallTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        server.enqueue(self)
    }

    init(_ socket: FileDescriptor, from peer: Peer, of server: CommandServer) throws(SheenError) {
        self.socket = socket
        self.peer = peer
        self.server = server
        loop = server.runner.host.loop
        watch = try EventLoop.Watch(socket, on: loop) { [unowned(unsafe) self] in handle($0) }
    }

    deinit { for (_, _, reply) in pending { reply.onResolve = nil } }

    /// Goes on with a client of the daemon before this one.
    func resume(_ client: PassedClient) {
        connection = Connection(isSubscribed: client.isSubscribed)
        if client.isSubscribed { subscribe() }
        connection.input.append(contentsOf: client.input)
        tell(.received)
    }

    /// What the next daemon needs to go on with this client. Nil if it cannot.
    func pass() -> PassedClient? {
        flush()
        guard let rest = connection.remainingInput else { return nil }
        let unanswered = pending.map { $0.command } + (deferred.map { [$0.command] } ?? [])
        return PassedClient(
            socket: socket, input: unanswered.flatMap { Array($0.line.utf8) + [0x0A] } + rest,
            isSubscribed: connection.isSubscribed)
    }

    /// Carries out the command that was waiting for a daemon which has not come.
    func stopDeferring() {
        guard let (command, slot) = deferred.take() else { return }
        carryOut(.perform(command, slot))
        server.enqueue(self)
    }

    /// Gives the connection an event from outside this client's turn. The resulting work is done in its next turn.
    func tell(_ event: Connection.Event) {
        connection.handle(event, now: loop.now)
        server.enqueue(self)
    }

    /// Does the connection's pending work until `end` on the monotonic clock. It takes at least one step.
    func proceed(until end: Double) {
        if let deadline = connection.stallDeadline, deadline <= loop.now { connection.handle(.muted, now: loop.now) }
        var hasTime = true
        while hasTime, let action = nextAction() {
            if action == .close { return close() }
            carryOut(action)
            hasTime = monotonicTime() < end
        }
        if !hasTime {
            flush()
            server.enqueue(self)
        }
        if eventStream?.isBehind == true { server.runner.updateSubscribers() }
        stallTimer.deadline = connection.stallDeadline

        var interest: Readiness = connection.wantsInput ? .readable : []
        if !connection.output.isEmpty { interest.insert(.writable) }
        watch?.interest = interest
        if connection.backlog > 0 { server.limitBacklog() }
        if connection.hasLongLine { server.limitLongLines() }
    }

    /// Sends what it can, as the daemon is about to hang up.
    func leave() {
        unsubscribe()
        flush()
    }

    /// Sends as much output as the socket takes.
    private func flush() {
        let before = connection.output.count
        guard before > 0 else { return }
        do {
            try connection.output.send(to: socket)
            if connection.output.count < before { connection.handle(.sent, now: loop.now) }
        } catch {
            // The client has stopped reading for good, which is allowed.
            connection.handle(.muted, now: loop.now)
        }
    }

    private func handle(_ events: Readiness) {
        if !events.isDisjoint(with: .hungUp) {
            // A hang-up is reported for as long as it is watched. What is left to read fits the socket's buffer.
            watch = nil
            while read() {}
            connection.handle(.hungUp, now: loop.now)
        } else if events.contains(.readable) && connection.wantsInput {
            read()
        }
        server.enqueue(self)
    }

    /// Reads from the socket, and returns whether any bytes came.
    @discardableResult
    private func read() -> Bool {
        let count: Int?
        do {
            count = try connection.input.append(from: socket, limit: 8192)
        } catch {
            // A client that leaves replies unread resets the connection.
            count = 0
        }
        guard let count else { return false }
        connection.handle(count > 0 ? .received : .inputEnded, now: loop.now)
        return count > 0
    }

    /// Flushes when there is no action, since sending may make room for more commands, or let the connection close.
    private func nextAction() -> Connection.Action? {
        if deferred == nil, let action = connection.nextAction() { return action }
        flush()
        return deferred == nil ? connection.nextAction() : nil
    }

    private func carryOut(_ action: Connection.Action) {
        switch action {
        case .perform(.theme(let choice), let slot) where server.defersTheme?() == true:
            deferred = (.theme(choice), slot)
        case .perform(let command, let slot):
            do {
                follow(try server.perform(command, for: peer, on: socket), to: command, for: slot)
                if command == .events { subscribe() }
            } catch {
                carryOut(.refuse(error, slot))
            }
        case .refuse(let refusal, let slot):
            connection.handle(.replied(slot, Reply.error(refusal).bytes), now: loop.now)
        case .withdraw(let slot): if let reply = takeReply(for: slot) { server.runner.withdraw(reply) }
        case .finishSending:
            unsubscribe()
            socket.finishSending()
        case .close: break
        }
    }

    private func follow(_ reply: PendingReply, to command: Command, for slot: Connection.Slot) {
        if let bytes = reply.bytes { return connection.handle(.replied(slot, bytes), now: loop.now) }
        pending.append((slot, command, reply))
        reply.onResolve = { [unowned(unsafe) self] in
            if let bytes = takeReply(for: slot)?.bytes { tell(.replied(slot, bytes)) }
        }
    }

    private func takeReply(for slot: Connection.Slot) -> PendingReply? {
        pending.firstIndex { $0.slot == slot }.map { pending.remove(at: $0).reply }
    }

    private func subscribe() {
        let stream = server.runner.subscribe(
            peer.user,
            hasRoom: { [unowned(unsafe) self] in connection.backlog < Self.eventBacklogBytes },
            send: { [unowned(unsafe) self] in
                tell(.published(WipedBytes($0)))
                // A burst of commands must not look like a subscriber that has stopped reading.
                if connection.backlog >= Self.eventBacklogBytes { flush() }
            })
        eventStream = stream
    }

    private func unsubscribe() {
        if let stream = eventStream.take() { server.runner.unsubscribe(stream) }
    }

    private func close() {
        unsubscribe()
        watch = nil
        stallTimer.deadline = nil
        server.forget(self)
    }
}
