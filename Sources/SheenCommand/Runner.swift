import Sheen
import SheenProtocol

/// `sheen run`: a program under the update screen. Its output, signals and status pass through as if this were not there.
final class Runner {
    /// One of the program's two outputs.
    private struct Stream {
        let source: FileDescriptor
        let destination: FileDescriptor
        var decoder: OutputDecoder
        var watch: EventLoop.Watch?
    }

    private static var linesInAFailure: Int { 3 }

    private let words: [[UInt8]]
    private let decoder: OutputDecoder
    private var streams: [Stream] = []
    private var lastLines: [String] = []

    init(_ arguments: Arguments) throws(Refusal) {
        // As they were given, which need not be UTF-8.
        words = ThisProcess.rawArguments.suffix(arguments.positional.count)
        decoder = try OutputDecoder(arguments)
    }

    func run(socket: String) throws(SheenError) -> Never {
        let loop: EventLoop = try EventLoop()
        let relay: Relay = Relay(to: socket, on: loop)
        relay.send([.watch(ThisProcess.id)])
        let status: Int32
        do { status = try supervise(on: loop, reportingTo: relay) } catch {
            Log.standardError.error(error.description)
            (status, lastLines) = (error.code == .notFound ? 127 : 126, [error.description])
        }
        relay.send([status == 0 ? .progress(100) : .fail(lastLines.joined(separator: "\n")), .unwatch(ThisProcess.id)])
        relay.finish()
        ThisProcess.exit(status)
    }

    private func supervise(on loop: EventLoop, reportingTo relay: Relay) throws(SheenError) -> Int32 {
        let signals: Signals = try Signals(catching: Signals.forwarded + [Signals.childEnded, Signals.brokenPipe])
        let child: ChildProcess = try start()
        for index in streams.indices {
            streams[index].watch = try EventLoop.Watch(streams[index].source, on: loop) { [unowned(unsafe) self] _ in
                pass(index, to: relay)
            }
        }
        var status: Int32?
        let watch: EventLoop.Watch = try EventLoop.Watch(signals.descriptor, on: loop) { _ in
            // A terminal sends its signals to the program too.
            while let (number, isFromTerminal) = signals.next() {
                if Signals.forwarded.contains(number) && !isFromTerminal { child.send(number) }
            }
            status = child.statusIfEnded()
            if status != nil { loop.stop() }
        }
        withExtendedLifetime(watch) { loop.run() }
        // What it left running may hold the pipes for ever, so only what they already have is read.
        for index in streams.indices {
            for _ in 0..<16 where streams[index].watch != nil { pass(index, to: relay) }
            report(streams[index].decoder.finish(), to: relay)
        }
        return status ?? 1
    }

    private func start() throws(SheenError) -> ChildProcess {
        let pipes: [(reader: FileDescriptor, writer: FileDescriptor)] = [
            try FileDescriptor.pipe(), try FileDescriptor.pipe(),
        ]
        streams = zip(pipes, [FileDescriptor.standardOutput, .standardError]).map {
            Stream(source: $0.reader, destination: $1, decoder: decoder)
        }
        return try ChildProcess(words: words, streams: [nil, pipes[0].writer, pipes[1].writer])
    }

    private func pass(_ index: Int, to relay: Relay) {
        guard let bytes = try? streams[index].source.read(upTo: 65_536) else { return }
        if bytes.isEmpty { streams[index].watch = nil }
        // The update goes on even if nobody reads its output any more.
        try? streams[index].destination.write(bytes)
        report(streams[index].decoder.decode(bytes), to: relay)
    }

    private func report(_ commands: [Command], to relay: Relay) {
        for case .log(let line) in commands {
            lastLines = lastLines.suffix(Self.linesInAFailure - 1) + [line.cut(toBytes: 200)]
        }
        relay.send(commands)
    }
}
