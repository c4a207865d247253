import SheenBase

/// The daemon's side of one client, as a state machine with no socket and no clock in it.
///
/// Its owner appends what arrives to ``input``, sends ``output``, tells it what has happened, and does what
/// ``nextAction()`` says until that gives nil. Commands run as they arrive, and their replies go back in order.
package struct Connection {
    /// A command's place in the order of replies.
    package typealias Slot = Int64

    package enum Event {
        /// More has been appended to ``Connection/input``.
        case received
        /// The client has half-closed, and may still read.
        case inputEnded
        /// The client has gone. All that it sent must be in ``Connection/input`` by now.
        case hungUp
        /// A command's reply is ready. The bytes include its line end, and any data that follows it.
        case replied(Slot, WipedBytes)
        /// A line that follows the reply to `events`, with its line end.
        case published(WipedBytes)
        /// Some of ``Connection/output`` has been sent and removed.
        case sent
        /// The client is to get no more replies. Its commands still run.
        case muted
        /// The client has gone, and its place is needed for another. Its commands run without waiting for `sync`.
        case hurried
        /// Too many long lines are arriving at once, and this client's is refused.
        case crowdedOut
    }

    package enum Action: Equatable {
        /// Carry out the command, and send ``Event/replied(_:_:)``, at once or later.
        case perform(Command, Slot)
        /// Send ``Event/replied(_:_:)`` with this refusal as the reply.
        case refuse(Refusal, Slot)
        /// Nobody will read the reply to that command.
        case withdraw(Slot)
        case finishSending
        case close
    }

    private enum Client {
        case sending, finishedSending, gone
    }

    private enum State: Equatable {
        /// Every whole line has been run.
        case awaitingInput
        case running
        /// Later commands wait for the reply to this `sync` or `theme`.
        case awaitingReply(Slot)
        /// The held command, and those behind it, wait for the screenshot that is being made.
        case awaitingScreenshot
        /// After `events`. What the client still sends is dropped, as a reply could be taken for an event.
        case subscribed
        case closed
    }

    /// With more than this many bytes unsent, commands wait for the client to read.
    private static var backlogBytes: Int { 1_048_576 }
    /// A client that is over ``backlogBytes`` and reads nothing for this many seconds loses its replies.
    private static var stallSeconds: Double { 1 }
    private static var waitingCommands: Int { 64 }

    /// When to send ``Event/muted``, unless the client has read something by then.
    package private(set) var stallDeadline: Double?

    private var client: Client = .sending
    private var state: State = .awaitingInput
    private var lines: LineSplitter = LineSplitter()
    private var replies: ReplyQueue = ReplyQueue()
    /// The slot of the screenshot that is being made.
    private var screenshot: Slot?
    private var heldCommand: Command?
    private var hasFinishedSending: Bool = false
    private var isHurried: Bool = false

    /// - Parameter isSubscribed: Whether the client has had its reply to `events` from an earlier daemon.
    package init(isSubscribed: Bool = false) { if isSubscribed { state = .subscribed } }

    package var input: WipedBytes { lines.buffer }
    package var output: WipedBytes { replies.output }
    /// The memory that its unsent replies take.
    package var backlog: Int { replies.byteCount }

    package var hasLongLine: Bool { lines.hasLongLine }
    package var wantsInput: Bool { (state == .awaitingInput || state == .subscribed) && client == .sending }
    /// Whether the client has gone, and only a `sync` keeps its last commands from running.
    package var canBeHurried: Bool { if case .awaitingReply = state { client == .gone && !isHurried } else { false } }

    package var isSubscribed: Bool { state == .subscribed }

    /// The input that has not been run. Nil if another daemon could not go on from here, as replies are still to be sent.
    package var remainingInput: [UInt8]? { backlog == 0 && screenshot == nil ? lines.remainder : nil }

    private var isBackedUp: Bool { backlog > Self.backlogBytes }

    package mutating func handle(_ event: Event, now: Double) {
        switch event {
        case .received: resume()
        case .inputEnded:
            if client == .sending { client = .finishedSending }
            resume()
        case .hungUp:
            client = .gone
            replies.mute()
            resume()
        case .replied(let slot, let bytes): fill(slot, with: bytes)
        case .published(let bytes): replies.fill(replies.reserve(), with: bytes)
        case .sent:
            stallDeadline = nil
            // A large reply must not keep its memory for as long as the client stays.
            if output.isEmpty { output.removeAll() }
        case .muted: replies.mute()
        case .hurried: isHurried = true
        case .crowdedOut:
            lines.skipLine()
            replies.fill(replies.reserve(), with: Reply.error(.tooManyLongLines).bytes)
            resume()
        }
        stallDeadline = isBackedUp ? stallDeadline ?? now + Self.stallSeconds : nil
    }

    /// Nil when it has to wait for an event.
    package mutating func nextAction() -> Action? {
        guard state != .closed else { return nil }
        if replies.isMuted && !hasFinishedSending {
            hasFinishedSending = true
            return .finishSending
        }
        if let action = runNextLine() { return action }
        if let slot = abandonedSlot {
            fill(slot, with: WipedBytes())
            return .withdraw(slot)
        }
        let isOver = state == .subscribed ? client == .gone : state == .awaitingInput && client != .sending
        guard isOver, replies.isEmpty else { return nil }
        state = .closed
        return .close
    }

    /// A command whose client has gone. A `sync` is still waited for if there are commands behind it.
    private var abandonedSlot: Slot? {
        guard client == .gone else { return nil }
        return replies.unanswered.first { state != .awaitingReply($0) || lines.isEmpty || isHurried }
    }

    private mutating func resume() {
        if state == .awaitingInput { state = .running }
        if state == .subscribed { lines.discard() }
    }

    private mutating func fill(_ slot: Slot, with bytes: WipedBytes) {
        replies.fill(slot, with: bytes)
        if slot == screenshot { screenshot = nil }
        if state == .awaitingReply(slot) || (state == .awaitingScreenshot && screenshot == nil) { state = .running }
    }

    private mutating func runNextLine() -> Action? {
        while state == .running && !isBackedUp {
            if let command = heldCommand.take(), let action = start(command) { return action }
            guard let line = lines.next(atEnd: client != .sending) else {
                state = .awaitingInput
                return nil
            }
            do {
                if let command = try command(on: line), let action = start(command) { return action }
            } catch {
                return .refuse(error, replies.reserve())
            }
        }
        return nil
    }

    /// Nil if the command has to wait, or would only give a reply that nobody reads.
    private mutating func start(_ command: Command) -> Action? {
        if replies.isMuted && (command == .screenshot || command == .status) { return nil }
        if screenshot != nil && command.waitsForScreenshot {
            heldCommand = command
            state = .awaitingScreenshot
            return nil
        }
        let slot = replies.reserve()
        if command.holdsBackLaterOnes { state = .awaitingReply(slot) }
        if command == .events { state = .subscribed }
        if command == .screenshot { screenshot = slot }
        return .perform(command, slot)
    }

    /// Nil for a blank line or a comment.
    private func command(on line: LineSplitter.Line) throws(Refusal) -> Command? {
        guard case .text(let range) = line else { throw .lineTooLong }
        guard let command = try Command.parse(line: lines.buffer.unsafeBytes(in: range)) else { return nil }
        guard replies.unanswered.count < Self.waitingCommands || command.replies == .atOnce else {
            throw Refusal(.limit, "at most \(Self.waitingCommands) commands can wait on one connection")
        }
        return command
    }
}

extension Command {
    fileprivate var holdsBackLaterOnes: Bool {
        switch self {
        case .sync, .theme: true
        default: false
        }
    }

    /// Whether the command waits for a screenshot in progress. A second screenshot would take more memory, and the end
    /// of the splash would cancel the first.
    fileprivate var waitsForScreenshot: Bool {
        switch self {
        case .screenshot, .quit, .handOver: true
        default: false
        }
    }
}
