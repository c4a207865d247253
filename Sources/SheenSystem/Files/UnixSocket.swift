internal import CSystem
import SheenBase

/// Who is at the other end of a socket, as the kernel vouches.
package struct Peer: Equatable, Sendable {
    package var process: Int32
    package var user: UInt32
    /// Its primary group.
    package var group: UInt32 = .max

    package init(process: Int32, user: UInt32) {
        self.process = process
        self.user = user
    }
}

/// Unix sockets. All are non-blocking, and a path that starts with `@` is in the abstract namespace.
extension FileDescriptor {
    package enum SocketKind {
        case stream, datagram
    }

    package static func listen(at path: String, mode: UInt32) throws(SheenError) -> FileDescriptor {
        let listener: FileDescriptor = try bound(to: path, .stream)
        // Nobody can connect until `listen`, so the file is never open to more people than `mode` allows.
        if !path.hasPrefix("@") { try systemCall("cannot set the mode of \(path)") { chmod(path, mode) } }
        try systemCall("cannot listen at \(path)") { CSystem.listen(listener.number, 1024) }
        return listener
    }

    package static func bound(to path: String, _ kind: SocketKind) throws(SheenError) -> FileDescriptor {
        try socket(kind, at: path, step: "cannot make the socket") { bind($0, $1, $2) }
    }

    package static func connect(to path: String, _ kind: SocketKind = .stream) throws(SheenError) -> FileDescriptor {
        try socket(kind, at: path, step: "cannot connect to") { CSystem.connect($0, $1, $2) }
    }

    /// The next waiting connection, if there is one.
    package func accept() throws(SheenError) -> FileDescriptor? {
        try unlessBlocked("cannot accept a client") { Int(sheen_accept(number)) }
            .map { FileDescriptor(owning: Int32($0), name: "a client") }
    }

    package func peer() throws(SheenError) -> Peer {
        var peer = Peer(process: 0, user: .max)
        var user: UInt32 = .max
        var group: UInt32 = .max
        try systemCall("cannot identify \(name)") { sheen_peer(number, &peer.process, &user, &group) }
        peer.user = user
        peer.group = group
        return peer
    }

    /// The supplementary groups that the other end had when it connected. Linux before 4.13 does not tell them.
    package func peerGroups() -> [UInt32] {
        var groups = [UInt32](repeating: 0, count: 1024)
        var size = socklen_t(4 * groups.count)
        guard getsockopt(number, SOL_SOCKET, SO_PEERGROUPS, &groups, &size) == 0 else { return [] }
        return Array(groups.prefix(Int(size) / 4))
    }

    /// The path that it is bound to. Nil if it has none in the file system.
    package var localPath: String? {
        var address = sockaddr_un()
        var length = socklen_t(MemoryLayout<sockaddr_un>.size)
        let result = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { getsockname(number, $0, &length) }
        }
        let path = String(cArray: address.sun_path)
        return result == 0 && !path.isEmpty ? path : nil
    }

    /// Takes over a descriptor that this process was started with, if it is a listening socket.
    package static func adoptListener(_ number: Int32) -> FileDescriptor? {
        var isListening: Int32 = 0
        var size: socklen_t = 4
        guard getsockopt(number, SOL_SOCKET, SO_ACCEPTCONN, &isListening, &size) == 0, isListening != 0 else {
            return nil
        }
        _ = (sheen_fcntl(number, F_SETFD, FD_CLOEXEC), sheen_fcntl(number, F_SETFL, O_NONBLOCK))
        return FileDescriptor(owning: number, name: "the socket from systemd")
    }

    /// Makes a listener look stale at once, however long it stays open.
    package func refuseConnections() { shutdown(number, Int32(SHUT_RD)) }

    /// Ends the connection for both sides, and wakes whoever is waiting on it.
    package func hangUp() { shutdown(number, Int32(SHUT_RDWR)) }

    /// Half-closes: the peer reads the end of the stream, and can still reply.
    package func finishSending() { shutdown(number, Int32(SHUT_WR)) }

    private static func socket(
        _ kind: SocketKind, at path: String, step: String, attach: (Int32, UnsafePointer<sockaddr>, socklen_t) -> Int32
    ) throws(SheenError) -> FileDescriptor {
        var address: sockaddr_un = sockaddr_un()
        var name: [UInt8] = Array(path.utf8)
        let limit: Int = MemoryLayout.size(ofValue: address.sun_path) - 1
        guard (1...limit).contains(name.count) else {
            throw SheenError("\(step) \(path): a socket's path must have 1 to \(limit) bytes")
        }
        if name[0] == UInt8(ascii: "@") { name[0] = 0 }
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: name) }
        let length: socklen_t = socklen_t(MemoryLayout<sa_family_t>.size + name.count)

        let type: UInt32 = (kind == .stream ? SOCK_STREAM : SOCK_DGRAM).rawValue
        let flags = Int32(type | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
        let number: Int32 = try systemCall("\(step) \(path)") { CSystem.socket(AF_UNIX, flags, 0) }
        let socket = FileDescriptor(owning: number, name: path)
        try systemCall("\(step) \(path)") {
            withUnsafePointer(to: address) {
                $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { attach(number, $0, length) }
            }
        }
        return socket
    }
}
