import Sheen

/// One client's replies, on their way out in order.
struct ReplyQueue {
    /// From the first reply that is not known yet, on.
    private var tickets: [Ticket] = []
    /// Of the replies that were known when they joined `tickets`.
    private var queuedBytes: [Int] = []
    private var queuedTotal: Int = 0
    private let output: WipedBytes = WipedBytes()
    private(set) var unanswered: [Ticket] = []
    private(set) var isMuted: Bool = false

    /// Roughly the memory that it takes.
    var byteCount: Int { output.count + queuedTotal }
    var hasOutput: Bool { !output.isEmpty }
    var isEmpty: Bool { output.isEmpty && unanswered.isEmpty }

    mutating func append(_ ticket: Ticket) {
        if ticket.bytes == nil { unanswered.append(ticket) }
        guard !isMuted else { return }
        if tickets.isEmpty, let bytes = ticket.bytes { return output.append(contentsOf: bytes) }
        let size: Int = 200 + (ticket.bytes?.count ?? 0)
        tickets.append(ticket)
        queuedBytes.append(size)
        queuedTotal += size
    }

    /// Sends as much as is known and fits, and says whether that was anything.
    @discardableResult
    mutating func send(to socket: FileDescriptor) -> Bool {
        unanswered.removeAll { $0.bytes != nil }
        let known: [WipedBytes] = tickets.prefix { $0.bytes != nil }.compactMap { $0.bytes }
        for bytes in known { output.append(contentsOf: bytes) }
        queuedTotal -= queuedBytes.prefix(known.count).reduce(0, +)
        tickets.removeFirst(known.count)
        queuedBytes.removeFirst(known.count)

        let before: Int = output.count
        if before > 0 && (try? output.send(to: socket)) == nil { mute(socket) }
        if output.isEmpty { output.removeAll() }
        return output.count < before
    }

    /// Stops replying for good, so that no later reply can be taken for a lost one.
    mutating func mute(_ socket: FileDescriptor) {
        (isMuted, tickets, queuedBytes, queuedTotal) = (true, [], [], 0)
        output.removeAll()
        socket.finishSending()
    }
}
