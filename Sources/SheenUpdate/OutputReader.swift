import SheenProtocol
import SheenSystem

/// Decodes one output of a command in a small fraction of the time, so that bulk output is not slowed down.
///
/// If output comes faster than that allows, only its newest part is decoded.
final class OutputReader {
    /// After decoding, the reader rests for this many times as long as the decoding took.
    private static var rest: Double { 30 }
    /// How far to look for a NUL. In compressed data, one kilobyte in fifty has none.
    private static var sampleBytes: Int { 8192 }

    private let loop: EventLoop
    private let mayBeData: Bool
    private let onEvents: ([OutputEvent]) -> Void
    private var decoder: OutputDecoder
    private var unread: [UInt8] = []
    private var hasSkipped: Bool = false
    private var isFlooded: Bool = false
    /// Whether the output has had a NUL, as an image or an archive has. Its lines are then not for people.
    private var isData: Bool = false
    private var restsUntil: Double = 0
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in decode() }

    /// - Parameter mayBeData: Whether it is a standard output with no errors mixed in.
    init(_ decoder: OutputDecoder, mayBeData: Bool, on loop: EventLoop, onEvents: @escaping ([OutputEvent]) -> Void) {
        self.decoder = decoder
        self.mayBeData = mayBeData
        self.loop = loop
        self.onEvents = onEvents
    }

    /// How many of the newest bytes are kept: for text, enough to fill the details, or in a flood a few screens of
    /// them.
    var capacity: Int { isData ? 1024 : isFlooded ? 8192 : 65_536 }

    func take(_ bytes: ArraySlice<UInt8>) {
        isData = isData || (mayBeData && bytes.prefix(Self.sampleBytes).contains(0))
        let excess: Int = unread.count + bytes.count - capacity
        if excess > 0 {
            hasSkipped = true
            unread.removeFirst(min(excess, unread.count))
        }
        // Without its type, this would be Sequence's suffix, which walks through every byte.
        let newest: ArraySlice<UInt8> = bytes.suffix(capacity)
        unread += newest
        if loop.now >= restsUntil { decode() } else { timer.deadline = restsUntil }
    }

    /// Notes that some output has bypassed this reader.
    func skip() {
        hasSkipped = true
        isFlooded = true
        unread.removeAll(keepingCapacity: true)
    }

    func finish() {
        decode()
        pass(decoder.finish())
    }

    private func decode() {
        let start: Double = loop.now
        isFlooded = hasSkipped
        if hasSkipped {
            // The rest of a cut line is dropped, since it could read as a different number.
            decoder.abandonLine()
            unread = Array(unread.drop { $0 != 0x0A && $0 != 0x0D && $0 != 0 })
            hasSkipped = unread.isEmpty
        }
        pass(decoder.decode(unread) + decoder.unfinishedProgress)
        unread.removeAll(keepingCapacity: true)
        timer.deadline = nil
        restsUntil = loop.now + min(1, (loop.now - start) * Self.rest)
    }

    private func pass(_ events: [OutputEvent]) {
        // Binary data is bound to hold what looks like a percentage sooner or later, and the bar would never recover
        // from that false reading.
        onEvents(isData ? events.filter { $0.isInAToolsOwnFormat } : events)
    }
}

extension OutputEvent {
    fileprivate var isInAToolsOwnFormat: Bool {
        switch self {
        case .reading, .wasMeter, .command(.log): false
        case .command: true
        }
    }
}
