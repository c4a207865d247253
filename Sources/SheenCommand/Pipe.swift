import Sheen
import SheenProtocol

/// `sheen pipe`. It reads to the end whatever the daemon does, so it can neither break nor stall its writer.
struct Pipe {
    private let decoder: OutputDecoder
    private let endsComplete: Bool

    init(_ arguments: Arguments) throws(Refusal) {
        guard let format = try arguments.progressFormat() else { throw arguments.misuse("--format is missing") }
        (decoder, endsComplete) = (try OutputDecoder(arguments), format == .zenity)
    }

    func run(socket: String) throws(SheenError) {
        let (loop, input): (EventLoop, FileDescriptor) = (try EventLoop(), .standardInput)
        let relay: Relay = Relay(to: socket, on: loop)
        var (decoder, isOpen): (OutputDecoder, Bool) = (decoder, true)
        func read() {
            let bytes: [UInt8]?
            do { bytes = try input.read(upTo: 65_536) } catch { bytes = [] }
            isOpen = bytes != []
            relay.send(isOpen ? decoder.decode(bytes ?? []) : decoder.finish() + (endsComplete ? [.progress(100)] : []))
            if !isOpen { loop.stop() }
        }
        // A file cannot be watched, and need not be.
        if let watch = try? EventLoop.Watch(input, on: loop, handler: { _ in read() }) {
            withExtendedLifetime(watch) { loop.run() }
        }
        while isOpen { read() }
        relay.finish()
    }
}

extension Arguments {
    fileprivate func progressFormat() throws(Refusal) -> ProgressFormat? {
        guard let name = self["format"] else { return nil }
        return try Self.choice(name, for: "--format", among: ProgressFormat.allCases.map { ($0.rawValue, $0) })
    }

    /// As dd takes sizes: K is 1,024 and KB is 1,000.
    fileprivate func totalBytes() throws(Refusal) -> Double? {
        guard let text = self["total"]?.asciiLowercased else { return nil }
        var units: [(suffix: String, size: Double)] = []
        var (binary, decimal): (Double, Double) = (1, 1)
        for prefix in ["k", "m", "g", "t"] {
            (binary, decimal) = (binary * 1024, decimal * 1000)
            units += [(prefix, binary), (prefix + "ib", binary), (prefix + "b", decimal)]
        }
        let (suffix, size): (String, Double) = units.first { text.hasSuffix($0.suffix) } ?? ("", 1)
        guard let count = Double(decimal: String(utf8: text.utf8.dropLast(suffix.utf8.count))), count > 0 else {
            throw Refusal(
                .badArgument, "--total must be a number of bytes, such as 1048576 or 512M, not \(text.excerpt)")
        }
        return count * size
    }
}

extension OutputDecoder {
    init(_ arguments: Arguments) throws(Refusal) {
        self.init(try arguments.progressFormat(), totalBytes: try arguments.totalBytes())
    }
}
