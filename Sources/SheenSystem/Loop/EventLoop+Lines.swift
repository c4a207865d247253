internal import CSystem
import SheenBase

extension EventLoop {
    /// A Unix socket over which lines of UTF-8 go both ways, as to a service that knows the networks or a scanner.
    ///
    /// It never makes the loop wait. The loop keeps it until either side closes it.
    ///
    /// ```swift
    /// let service = try application.loop.connect(to: "/run/scanner.sock") { line in code.string = line }
    /// try service.send("scan")
    /// ```
    public final class LineSocket {
        /// Called once if the other side closes the socket, with nil, or if it fails, with the cause.
        public var onClose: ((SheenError?) -> Void)?

        /// The most bytes in an incoming line, and in all unsent output.
        private static var limit: Int { 1 << 20 }

        private let socket: FileDescriptor
        private let received: WipedBytes = WipedBytes()
        private let unsent: WipedBytes = WipedBytes()
        fileprivate var subscription: Subscription?

        fileprivate init(_ socket: FileDescriptor) { self.socket = socket }

        /// Sends a line, to which it adds the line feed.
        /// - Throws: A ``SheenError`` if the text holds a line feed, the socket is closed, or over 1 MiB is waiting.
        public func send(_ line: String) throws(SheenError) {
            guard subscription?.isActive == true else {
                throw SheenError("cannot write to \(socket.name)", .brokenPipe)
            }
            guard !line.utf8.contains(0x0A) else { throw SheenError("a line for \(socket.name) holds a line feed") }
            guard unsent.count + line.utf8.count < Self.limit else {
                throw SheenError("over the limit of 1 MiB is waiting for \(socket.name) to read it")
            }
            unsent.append(contentsOf: line.utf8)
            unsent.append(0x0A)
            flush()
        }

        /// Closes it, and does not call ``onClose``. What the other side has had no room for is dropped.
        public func close() {
            subscription?.cancel()
            socket.hangUp()
            onClose = nil
        }

        fileprivate func proceed(_ onLine: (String) -> Void) {
            flush()
            do {
                var scanned = received.count
                guard let count = try received.append(from: socket, limit: 16_384) else { return }
                if count == 0 && !received.isEmpty { received.append(0x0A) }
                while subscription?.isActive == true, let end = received[scanned...].firstIndex(of: 0x0A) {
                    let line = String(utf8: received[..<end].dropLast(received[..<end].last == 0x0D ? 1 : 0))
                    received.removeFirst(end + 1)
                    scanned = 0
                    onLine(line)
                }
                if count == 0 { end(nil) }
                if received.count > Self.limit {
                    end(SheenError("a line from \(socket.name) is over the limit of 1 MiB"))
                }
            } catch {
                end(error)
            }
        }

        private func flush() {
            // The other side has gone. Reading reports that, once its last lines have been delivered.
            do { try unsent.send(to: socket) } catch { unsent.removeAll() }
            subscription?.watch?.interest = unsent.isEmpty ? .readable : [.readable, .writable]
        }

        private func end(_ error: SheenError?) {
            let handler = onClose
            close()
            handler?(error)
        }
    }

    /// Connects to a Unix stream socket, and calls a handler with each line that comes, without its LF or CRLF.
    /// - Parameters:
    ///   - path: The socket's path. A path that starts with `@` is in the abstract namespace.
    ///   - onLine: Bytes that are not UTF-8 become U+FFFD. A line of over 1 MiB closes the socket.
    /// - Throws: A ``SheenError`` that names the path, if nothing listens there or access is denied.
    @discardableResult
    public func connect(to path: String, onLine: @escaping (String) -> Void) throws(SheenError) -> LineSocket {
        let descriptor = try FileDescriptor.connect(to: path)
        let socket = LineSocket(descriptor)
        socket.subscription = try watch(descriptor) { _, _ in socket.proceed(onLine) }
        return socket
    }
}
