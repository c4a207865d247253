import Sheen
import SheenProtocol
import SheenRunner

/// Takes psplash's and fbsplash's commands from a FIFO.
package final class FIFOServer {
    /// A shell writes a text a line at a time, so the NUL that ends a message may come a moment after its lines.
    private static var holdSeconds: Double { 0.1 }

    private let path: String
    private let runner: SplashRunner
    /// What `QUIT` stands for.
    private let quit: Command
    private var decoder: FIFODecoder = FIFODecoder()
    private var watch: EventLoop.Watch?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        perform(decoder.releaseLines())
    }

    package init(at path: String, to runner: SplashRunner, endsOnlyABoot: Bool) throws(SheenError) {
        self.path = path
        self.runner = runner
        quit = .quit(ifBooting: endsOnlyABoot)
        if Files.kind(of: path) == nil { try Files.makeFIFO(path, mode: 0o660) }
        try open()
    }

    func removeFile() throws(SheenError) { try Files.removeIfPresent(path) }

    private func open() throws(SheenError) {
        guard Files.kind(of: path) == .fifo else { throw SheenError("\(path) exists and is not a FIFO") }
        let fifo: FileDescriptor = try FileDescriptor.open(path, for: .readWithoutWaiting)
        watch = try EventLoop.Watch(fifo, on: runner.host.loop) { [unowned(unsafe) self] _ in read(fifo) }
    }

    private func read(_ fifo: FileDescriptor) {
        do {
            guard let bytes = try fifo.read(upTo: 4096) else { return }
            guard bytes.isEmpty else { return perform(decoder.decode(bytes)) }
            // The last writer has left. The FIFO is opened anew before it is closed, so that it always has a reader.
            try open()
        } catch {
            watch = nil
            runner.host.log.warning("\(error.description); no more commands are taken from it")
        }
        perform(decoder.finish())
    }

    private func perform(_ commands: [Command]) {
        if !commands.isEmpty || !decoder.isHoldingLines { timer.deadline = nil }
        for command in commands { _ = runner.perform(command == .quit() ? quit : command, by: ThisProcess.user) }
        if decoder.isHoldingLines && timer.deadline == nil { timer.fire(after: Self.holdSeconds) }
    }
}
