import SheenBase
import SheenSystem

/// Carries one output of a command to where it would have gone, and never holds the loop up for long.
final class OutputChannel {
    /// A pipe's default capacity.
    private static var bufferBytes: Int { 65_536 }
    /// The pipe's capacity for bulk output, which is the most that an unprivileged user may ask for.
    private static var pipeBytes: Int { 1_048_576 }
    /// A command whose log cannot be written goes on. After this many discarded bytes it is taken to be writing data,
    /// and might do so until the disk is full, so its pipe is closed.
    private static var discardedBytes: Int { 64 * 1_048_576 }

    /// Gets the command's output to decode, or only its newest part in a flood.
    var reader: OutputReader?
    /// Called when ``isClosed`` or ``isDrained`` may have changed.
    var onChange: (() -> Void)?
    /// Why output was lost. A reader that has gone does not count.
    private(set) var failure: SheenError?

    private let loop: EventLoop
    private let leadsToTerminal: Bool
    /// The pipe from the command. Nil once the last writer has closed it.
    private var source: (pipe: FileDescriptor, watch: EventLoop.Watch)?
    /// Where the output goes. Nil once a write has failed, or the channel has closed.
    private var destination: FileDescriptor?
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: bufferBytes)
    private var unwritten: Range<Int> = 0..<0
    private var isBulk: Bool = false
    private var canSplice: Bool
    private var lostBytes: Int = 0
    /// After the command's end, the most bytes that can still be its own. The limit is needed because a process that it
    /// has left running may write for ever.
    private var owedBytes: Int?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in proceed() }

    init(from pipe: FileDescriptor, to stream: FileDescriptor, on loop: EventLoop) throws(SheenError) {
        self.loop = loop
        leadsToTerminal = stream.isTerminal
        canSplice = stream.identity?.isPipe == true && pipe.identity?.isPipe == true
        destination = try stream.duplicate()
        source = (pipe, try EventLoop.Watch(pipe, on: loop) { [unowned(unsafe) self] _ in proceed() })
    }

    var isClosed: Bool { source == nil }

    /// Whether all that the command wrote before ``drain()`` has been passed on.
    var isDrained: Bool { isClosed || owedBytes == 0 }

    /// Passes on the rest of the command's output. Call this when the command has ended.
    func drain() {
        owedBytes = unwritten.count + Self.pipeBytes
        timer.fire(after: 0)
    }

    private func proceed() {
        if unwritten.isEmpty && !splice() { read() }
        if !unwritten.isEmpty { write() }
        if !unwritten.isEmpty || (owedBytes != nil && !isDrained) { timer.fire(after: 0) }
        onChange?()
    }

    /// Passes on, without a copy, the bytes that are too old for the reader to decode. False if there are none, or
    /// splicing fails.
    private func splice() -> Bool {
        guard isBulk, canSplice, let pipe = source?.pipe, let destination else { return false }
        let excess: Int = pipe.bytesWaiting - (reader?.capacity ?? 0)
        guard excess > 0 else { return false }
        guard let count = try? destination.moveBriefly(excess, from: pipe) else {
            // Writing will show whether anything is wrong with the file.
            canSplice = false
            return false
        }
        reader?.skip()
        didPass(count)
        return true
    }

    private func read() {
        guard let pipe = source?.pipe else { return }
        let count: Int?
        do { count = try pipe.read(into: &buffer) } catch { count = 0 }
        guard let count else {
            owedBytes = owedBytes.map { _ in 0 }
            return
        }
        guard count > 0 else { return close() }
        unwritten = 0..<count
        reader?.take(buffer[unwritten])
        guard count == buffer.count, !isBulk else { return }
        isBulk = true
        pipe.enlargePipe(to: Self.pipeBytes)
    }

    private func write() {
        var count: Int = unwritten.count
        do { count = try destination?.writeBriefly(buffer[unwritten]) ?? count } catch {
            let hasHungUp: Bool = leadsToTerminal && error.code == .inputOutput
            if !hasHungUp && error.code != .brokenPipe && error.code != .connectionReset { failure = error }
            destination = nil
        }
        unwritten.removeFirst(count)
        didPass(count)
        guard failure != nil else { return }
        lostBytes += count
        if lostBytes > Self.discardedBytes { close() }
    }

    private func didPass(_ count: Int) { owedBytes = owedBytes.map { max(0, $0 - count) } }

    private func close() {
        source = nil
        destination = nil
    }
}
