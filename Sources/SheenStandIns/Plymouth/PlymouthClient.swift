import SheenBase
import SheenProtocol
import SheenSystem
import SheenValues

/// A blocking connection to Plymouth's socket.
struct PlymouthClient {
    /// A splash that hangs must not hold up a rescue shell.
    private static var timeout: Double { 5 }

    private let socket: FileDescriptor
    private let input: WipedBytes = WipedBytes()

    /// Nil unless root or this process's own user is listening. Anyone can take an abstract name, and could then make
    /// up passwords.
    init?() {
        guard let socket = try? FileDescriptor.connect(to: PlymouthRequest.socketPath), let peer = try? socket.peer(),
            peer.user == 0 || peer.user == ThisProcess.user
        else { return nil }
        self.socket = socket
    }

    /// Nil if no reply comes.
    func send(_ request: PlymouthRequest, waits: Bool) -> (reply: PlymouthReply, payload: WipedBytes)? {
        guard (try? WipedBytes(request.bytes).send(to: socket)) != nil, let first = take(1, waits: waits),
            let reply = PlymouthReply(rawValue: first[0])
        else { return nil }
        guard reply.hasPayload else { return (reply, WipedBytes()) }
        guard let length = take(4, waits: false)?.reversed().reduce(UInt32(0), { $0 << 8 | UInt32($1) }),
            length <= Limit.fileBytes
        else { return nil }
        return take(Int(length), waits: false).map { (reply, $0) }
    }

    func awaitExit() { while take(1, waits: true) != nil {} }

    private func take(_ count: Int, waits: Bool) -> WipedBytes? {
        while input.count < count {
            guard (try? socket.wait(for: .readable, timeout: waits ? nil : Self.timeout))?.isEmpty == false,
                let received = try? input.append(from: socket, limit: 4096), received > 0
            else { return nil }
        }
        defer { input.removeFirst(count) }
        return WipedBytes(input.prefix(count))
    }
}
