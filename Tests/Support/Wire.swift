import Sheen

/// A stream socket that a test talks through by hand.
final class Wire {
    let socket: FileDescriptor
    private var pending: [UInt8] = []

    init(to path: String) throws {
        var connected: FileDescriptor?
        try eventually("a listener at \(path)") {
            connected = try? FileDescriptor.connect(to: path)
            return connected != nil
        }
        socket = connected!
    }

    func send(_ bytes: some Sequence<UInt8>) throws {
        let output = WipedBytes(bytes)
        while !output.isEmpty {
            guard !(try socket.wait(for: .writable, timeout: 30).isEmpty) else {
                throw Failure("the peer has stopped reading")
            }
            try output.send(to: socket)
        }
    }

    /// Nil at the end of the stream.
    func line(within seconds: Double = 30) throws -> String? {
        while !pending.contains(0x0A) {
            guard !(try socket.wait(for: .readable, timeout: seconds).isEmpty) else { throw Failure("no line came") }
            guard let more = try? socket.read(upTo: 4096), !more.isEmpty else { return nil }
            pending += more
        }
        let end = pending.firstIndex(of: 0x0A)!
        defer { pending.removeFirst(end + 1) }
        return String(utf8: pending[..<end])
    }

    @discardableResult
    func ask(_ command: String) throws -> String? {
        try send((command + "\n").utf8)
        return try line()
    }
}
