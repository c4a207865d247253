import Sheen
import SheenProtocol

/// One client. Its commands run as they arrive, and their replies go back in order. Nothing here ever blocks.
final class Connection {
    /// With more than this unsent, commands wait for the client to read. If it does not, it loses its replies.
    private static var backlogBytes: Int { 1_048_576 }
    private static var patience: Double { 1 }
    private static var openQuestions: Int { 64 }
    /// For one turn of the loop, so that a flood cannot starve frames or other clients.
    private static var turnSeconds: Double { 0.004 }

    private let socket: FileDescriptor
    private let peer: Peer
    private let splash: Splash
    private unowned(unsafe) let server: Server
    private var watch: EventLoop.Watch?
    private var lines: LineSplitter = LineSplitter()
    private var replies: ReplyQueue = ReplyQueue()
    /// A `sync` that later commands are waiting for.
    private var hold: Ticket?
    /// Whether everything that has been read has been run.
    private var isCaughtUp: Bool = true
    private var hasSentAll: Bool = false
    private var hasHungUp: Bool = false
    private lazy var wake: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        proceed()
    }
    private lazy var stall: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        mute()
    }

    init(_ socket: FileDescriptor, of server: Server) throws(SheenError) {
        (self.socket, self.peer, self.splash, self.server) = (socket, try socket.peer(), server.splash, server)
        watch = try EventLoop.Watch(socket, on: splash.application.loop) { [unowned(unsafe) self] in handle($0) }
    }

    deinit { for ticket in replies.unanswered { ticket.onResolve = nil } }

    var backlog: Int { replies.byteCount }

    func flush() { replies.send(to: socket) }

    func mute() {
        replies.mute(socket)
        wake.fire(after: 0)
    }

    private func handle(_ events: Readiness) {
        if !events.isDisjoint(with: .hungUp) {
            // A hang-up is reported for as long as it is watched. What is left to read fits the socket's buffer.
            (hasHungUp, watch) = (true, nil)
            while !hasSentAll && read() {}
            hasSentAll = true
            replies.mute(socket)
        } else if events.contains(.readable) && isCaughtUp {
            _ = read()
        }
        proceed()
    }

    /// False if there was nothing.
    private func read() -> Bool {
        let count: Int?
        do { count = try lines.buffer.append(from: socket, limit: 8192) } catch { count = 0 }
        (hasSentAll, isCaughtUp) = (count == 0, false)
        return count != nil
    }

    private func proceed() {
        if hold?.bytes != nil { hold = nil }
        let end: Double = monotonicTime() + Self.turnSeconds
        while !isCaughtUp && hold == nil && backlog <= Self.backlogBytes && monotonicTime() < end {
            if let line = lines.next(atEnd: hasSentAll) { run(line) } else { isCaughtUp = true }
        }
        let hasDrained: Bool = replies.send(to: socket)
        if backlog > 0 { server.limitBacklog() }
        if backlog <= Self.backlogBytes {
            stall.deadline = nil
            if !isCaughtUp && hold == nil { wake.fire(after: 0) }
        } else if hasDrained || stall.deadline == nil {
            stall.fire(after: Self.patience)
        }

        let hasRunAll: Bool = hasSentAll && (isCaughtUp || lines.isEmpty)
        if hasHungUp {
            for ticket in replies.unanswered where ticket !== hold || hasRunAll { splash.withdraw(ticket) }
        }
        guard !hasRunAll || !(hasHungUp || replies.isEmpty) else {
            (watch, wake.deadline, stall.deadline) = (nil, nil, nil)
            return server.forget(self)
        }
        watch?.interest = Readiness().union(isCaughtUp && !hasSentAll ? .readable : []).union(
            replies.hasOutput ? .writable : [])
    }

    private func run(_ line: LineSplitter.Line) {
        let ticket: Ticket
        do throws(Refusal) {
            guard case .text(let range) = line else { throw .lineTooLong }
            guard let command = try Command.parse(line: lines.buffer[range]) else { return }
            if replies.isMuted && (command == .screenshot || command == .status) { return }
            guard !command.waitsByNature || replies.unanswered.count < Self.openQuestions else {
                throw Refusal(.limit, "at most \(Self.openQuestions) commands can wait on one connection")
            }
            ticket = try server.perform(command, for: peer)
            if command == .sync && ticket.bytes == nil { hold = ticket }
        } catch {
            ticket = Ticket(.error(error))
        }
        // A reply may come in the middle of anything, so it is dealt with on the next turn.
        if ticket.bytes == nil { ticket.onResolve = { [unowned(unsafe) self] in wake.fire(after: 0) } }
        replies.append(ticket)
    }
}
