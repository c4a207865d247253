import Sheen
import SheenProtocol

/// Decodes one output of a command in a small share of the time, so that bulk output is not slowed down.
///
/// What comes faster than that is left out, but for its newest part.
final class OutputReader {
    /// Enough to fill the details.
    private static var textBytes: Int { 65_536 }
    private static var dataBytes: Int { 1024 }
    /// How many times as long as it has worked, it then rests.
    private static var rest: Double { 30 }

    private let loop: EventLoop
    private let mayBeData: Bool
    private let onCommands: ([Command]) -> Void
    private var decoder: OutputDecoder
    private var unread: [UInt8] = []
    private var hasSkipped: Bool = false
    /// Whether it has had a NUL, as an image or an archive has. Its lines are then not for people.
    private var isData: Bool = false
    private var restsUntil: Double = 0
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in decode() }

    /// - Parameter mayBeData: Whether it is a standard output with no errors mixed in.
    init(_ decoder: OutputDecoder, mayBeData: Bool, on loop: EventLoop, onCommands: @escaping ([Command]) -> Void) {
        self.decoder = decoder
        self.mayBeData = mayBeData
        self.loop = loop
        self.onCommands = onCommands
    }

    func take(_ bytes: ArraySlice<UInt8>) {
        isData = isData || (mayBeData && bytes.prefix(Self.dataBytes).contains(0))
        let limit: Int = isData ? Self.dataBytes : Self.textBytes
        let excess: Int = unread.count + bytes.count - limit
        if excess > 0 {
            hasSkipped = true
            unread.removeFirst(min(excess, unread.count))
        }
        unread += bytes.suffix(limit)
        if loop.now >= restsUntil { decode() } else { timer.deadline = restsUntil }
    }

    func finish() {
        decode()
        pass(decoder.finish())
    }

    private func decode() {
        let start: Double = loop.now
        if hasSkipped {
            // The end of a line can read as another number.
            decoder.abandonLine()
            unread = Array(unread.drop { $0 != 0x0A && $0 != 0x0D && $0 != 0 })
            hasSkipped = unread.isEmpty
        }
        pass(decoder.decode(unread) + decoder.unfinishedProgress)
        unread.removeAll(keepingCapacity: true)
        timer.deadline = nil
        restsUntil = loop.now + min(1, (loop.now - start) * Self.rest)
    }

    private func pass(_ commands: [Command]) {
        onCommands(isData ? commands.filter { if case .log = $0 { false } else { true } } : commands)
    }
}
