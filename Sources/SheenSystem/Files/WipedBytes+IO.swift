internal import CSystem
import SheenBase

extension WipedBytes {
    /// Appends up to `limit` bytes and says how many: 0 at the end of the stream, and nil if reading would block.
    package func append(from descriptor: FileDescriptor, limit: Int) throws(SheenError) -> Int? {
        try appendUnsafely(upTo: limit) { room throws(SheenError) in
            try descriptor.unlessBlocked("cannot read \(descriptor.name)") { read(descriptor.number, room, limit) }
        }
    }

    /// Sends and removes as much as fits. A closed peer is an error, not a signal.
    package func send(to socket: FileDescriptor) throws(SheenError) {
        let sent = try socket.unlessBlocked("cannot send to \(socket.name)") {
            CSystem.send(socket.number, unsafeBaseAddress, endIndex, Int32(MSG_NOSIGNAL))
        }
        removeFirst(sent ?? 0)
    }

    /// For a few bytes, to a file or a pipe.
    package func write(to descriptor: FileDescriptor) throws(SheenError) {
        try systemCall("cannot write to \(descriptor.name)") {
            CSystem.write(descriptor.number, unsafeBaseAddress, endIndex)
        }
    }
}
