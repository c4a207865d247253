import Sheen
import SheenProtocol

/// One client. Its commands run as they arrive, and their replies go back in order. Nothing here ever blocks.
final class Connection {
    /// A client that lets more replies than this pile up gets no more of them.
    private static var backlogBytes: Int { 1_048_576 }
    private static var backlogTickets: Int { 8192 }
    /// For one turn of the loop, so that a flood cannot starve frames or other clients.
    private static var readBytes: Int { 8192 }

    private let socket: FileDescriptor
    private let user: UInt32
    private let splash: Splash
    private let onClose: (Connection) -> Void
    private var watch: EventLoop.Watch?
    private var lines: LineSplitter = LineSplitter()
    private let output: WipedBytes = WipedBytes()
    /// From the first reply that is not known yet, on.
    private var tickets: [Ticket] = []
    /// A `sync` that later commands are waiting for.
    private var hold: Ticket?
    private var hasSentAll: Bool = false
    private var hasHungUp: Bool = false
    private var isMuted: Bool = false
    /// A reply may come in the middle of anything, so it is dealt with on the next turn.
    private lazy var wake: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        proceed()
    }

    init(_ socket: FileDescriptor, to splash: Splash, onClose: @escaping (Connection) -> Void) throws(SheenError) {
        (self.socket, self.user, self.splash, self.onClose) = (socket, try socket.peer().user, splash, onClose)
        try listen(for: .readable)
    }

    deinit { for ticket in tickets { ticket.onResolve = nil } }

    var backlog: Int { output.count }

    /// Sends the replies that are known, as far as they fit.
    func flush() {
        collectReplies()
        guard !output.isEmpty, (try? output.send(to: socket)) == nil else { return }
        mute()
    }

    /// Stops replying for good, so that no later reply can be taken for a lost one.
    func mute() {
        isMuted = true
        output.removeAll()
        socket.finishSending()
    }

    private func handle(_ events: Readiness) {
        if !events.isDisjoint(with: .hungUp) { hasHungUp = true }
        if hold == nil && !hasSentAll && (hasHungUp || events.contains(.readable)) {
            do { hasSentAll = try lines.buffer.append(from: socket, limit: Self.readBytes) == 0 } catch {
                hasSentAll = true
            }
        }
        proceed()
    }

    private func proceed() {
        if hold?.bytes != nil { hold = nil }
        while hold == nil, let line = lines.next(atEnd: hasSentAll) { run(line) }
        flush()
        if output.isEmpty { output.removeAll() }

        let isDone: Bool = hasSentAll && hold == nil && (hasHungUp || (tickets.isEmpty && output.isEmpty))
        var interest: Readiness = hold == nil && !hasSentAll ? .readable : []
        if !output.isEmpty { interest.insert(.writable) }
        if hasHungUp && hold != nil {
            // A hang-up is reported for as long as it is watched, and what is left to read has to wait.
            watch = nil
        } else if isDone || (try? listen(for: interest)) == nil {
            close()
        }
    }

    private func run(_ line: LineSplitter.Line) {
        let ticket: Ticket
        do throws(Refusal) {
            guard case .text(let range) = line else { throw .lineTooLong }
            guard let command = try Command.parse(line: lines.buffer[range]) else { return }
            guard !command.waitsByNature || tickets.count < Self.backlogTickets else {
                throw Refusal(.limit, "at most \(Self.backlogTickets) replies can queue on one connection")
            }
            ticket = splash.perform(command, by: user)
            if command == .sync && ticket.bytes == nil { hold = ticket }
        } catch {
            ticket = Ticket(.error(error))
        }
        if ticket.bytes == nil { ticket.onResolve = { [unowned(unsafe) self] in wake.fire(after: 0) } }
        if ticket.bytes == nil || !isMuted { tickets.append(ticket) }
        collectReplies()
    }

    private func collectReplies() {
        while let bytes = tickets.first?.bytes {
            tickets.removeFirst()
            if output.count > Self.backlogBytes
                && ((try? output.send(to: socket)) == nil || output.count > Self.backlogBytes)
            {
                mute()
            }
            if !isMuted { output.append(contentsOf: bytes) }
        }
        guard tickets.count > 2 * Self.backlogTickets else { return }
        mute()
        tickets.removeAll { $0.bytes != nil }
    }

    private func listen(for interest: Readiness) throws(SheenError) {
        if let watch {
            watch.interest = interest
            return
        }
        watch = try EventLoop.Watch(socket, for: interest, on: splash.application.loop) { [unowned(unsafe) self] in
            handle($0)
        }
    }

    private func close() {
        let abandoned: [Ticket] = tickets
        (watch, tickets, wake.deadline) = (nil, [], nil)
        for ticket in abandoned {
            ticket.onResolve = nil
            splash.withdraw(ticket)
        }
        onClose(self)
    }
}
