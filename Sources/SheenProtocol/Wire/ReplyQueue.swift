import SheenBase

/// One client's replies. They become known in any order, and go out in the order of their commands.
struct ReplyQueue {
    /// What a reply costs beyond its bytes, while it waits behind an earlier one.
    private static var overhead: Int { 200 }

    /// What is ready to be sent.
    let output: WipedBytes = WipedBytes()
    private(set) var unanswered: [Connection.Slot] = []
    private(set) var isMuted: Bool = false

    /// The replies from the first unknown one onwards, with nil for each that is not known yet.
    private var queued: [WipedBytes?] = []
    private var queuedBytes: Int = 0
    private var nextSlot: Connection.Slot = 0

    /// Roughly the memory that it takes.
    var byteCount: Int { output.count + queuedBytes }
    var isEmpty: Bool { output.isEmpty && unanswered.isEmpty }

    mutating func reserve() -> Connection.Slot {
        defer { nextSlot += 1 }
        unanswered.append(nextSlot)
        if !isMuted { queued.append(nil) }
        return nextSlot
    }

    mutating func fill(_ slot: Connection.Slot, with bytes: WipedBytes) {
        guard let index = unanswered.firstIndex(of: slot) else { return }
        unanswered.remove(at: index)
        guard !isMuted else { return }
        queued[queued.count - Int(nextSlot - slot)] = bytes
        queuedBytes += Self.overhead + bytes.count

        let ready = queued.prefix { $0 != nil }.count
        for case let reply? in queued.prefix(ready) {
            output.append(contentsOf: reply)
            queuedBytes -= Self.overhead + reply.count
        }
        queued.removeFirst(ready)
    }

    /// Stops replying for good, so that no later reply can be taken for a lost one.
    mutating func mute() {
        isMuted = true
        queued = []
        queuedBytes = 0
        output.removeAll()
    }
}
