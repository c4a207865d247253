import SheenBase
import SheenProtocol
import SheenSystem

/// `sheen pipe`. It reads to the end whatever the daemon does, so it can neither break nor stall its writer.
package struct Pipe {
    private let options: ProgressOptions

    package init(options: ProgressOptions) { self.options = options }

    /// - Returns: The failure that the stream shows, in the tool's own words. Nil if it shows none.
    @discardableResult
    package func run(socket: String) throws(SheenError) -> String? {
        let loop = try EventLoop()
        let relay = Relay(to: socket, on: loop)
        var decoder: OutputDecoder = options.decoder
        var isOpen = true
        var failure: String?
        func send(_ commands: [Command]) {
            relay.send(
                commands.flatMap { command -> [Command] in
                    guard case .fail(let text) = command else { return [command] }
                    failure = text
                    // Naming the job keeps the failure from being cleared by whatever the script runs next.
                    return [.job(name: "pipe", caller: nil), .fail(options.failureText ?? text)]
                })
        }
        let bar = BarDriver(options.format, on: loop, send: send)
        func read() {
            let bytes: [UInt8]?
            do { bytes = try FileDescriptor.standardInput.read(upTo: 65_536) } catch { bytes = [] }
            isOpen = bytes != []
            guard isOpen else { return loop.stop() }
            bar.add(decoder.decode(bytes ?? []) + decoder.unfinishedProgress)
        }
        // A file cannot be watched, and need not be.
        if let watch = try? EventLoop.Watch(.standardInput, on: loop, handler: { _ in read() }) {
            withExtendedLifetime(watch) { loop.run() }
        }
        while isOpen { read() }
        bar.add(decoder.finish())
        bar.finish(mayFill: failure == nil && decoder.error == nil)
        if options.format == .zenity { send([.progress(100)]) }
        if failure == nil, let error = decoder.error { send([.fail(error)]) }
        relay.finish()
        return failure
    }

    /// Reads and discards the input when the tool cannot run, as after wrong usage, since closing the pipe would kill
    /// its writer.
    package static func discardInput() {
        guard FileDescriptor.standardInput.identity?.isPipe == true else { return }
        // A failure to read ends it, as the end of the input does.
        while (try? FileDescriptor.standardInput.read(upTo: 65_536))?.isEmpty == false {}
    }
}
