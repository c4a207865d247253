internal import CSystem
import SheenBase

/// An open file, socket or device, closed when the last reference to it goes.
package final class FileDescriptor {
    package let number: Int32
    /// What error messages call it.
    package let name: String
    private let isOwned: Bool

    package init(owning number: Int32, name: String) {
        self.number = number
        self.name = name
        self.isOwned = true
    }

    private init(borrowing number: Int32, name: String) {
        self.number = number
        self.name = name
        self.isOwned = false
    }

    deinit { if isOwned { close(number) } }

    package static var standardInput: FileDescriptor { FileDescriptor(borrowing: 0, name: "standard input") }
    package static var standardOutput: FileDescriptor { FileDescriptor(borrowing: 1, name: "standard output") }
    package static var standardError: FileDescriptor { FileDescriptor(borrowing: 2, name: "standard error") }
    /// A descriptor that this process was started with. It is not closed when the object is released.
    package static func inherited(_ number: Int32) -> FileDescriptor {
        FileDescriptor(borrowing: number, name: "descriptor \(number)")
    }

    package enum Access {
        case read
        /// Creates the file or empties it.
        case replace(mode: UInt32)
        /// For reading and writing, without blocking.
        case device
        /// For the two ends of a FIFO, and for attributes in /sys. Neither creates the file.
        case readWithoutWaiting, writeWithoutWaiting
    }

    /// - Parameter anchor: An open directory. A path below its name is looked up in it, wherever it is mounted now.
    package static func open(_ path: String, for access: Access, anchor: FileDescriptor? = nil) throws(SheenError)
        -> FileDescriptor
    {
        let (flags, mode): (Int32, UInt32) =
            switch access {
            case .read: (O_RDONLY, 0)
            case .replace(let mode): (O_WRONLY | O_CREAT | O_TRUNC, mode)
            case .device: (O_RDWR | O_NONBLOCK, 0)
            case .readWithoutWaiting: (O_RDONLY | O_NONBLOCK, 0)
            case .writeWithoutWaiting: (O_WRONLY | O_NONBLOCK, 0)
            }
        let (directory, name) = locate(path, from: anchor)
        let number: Int32 = try systemCall("cannot open \(path)") {
            sheen_open(directory, name, flags | O_CLOEXEC | O_NOCTTY, mode)
        }
        return FileDescriptor(owning: number, name: path)
    }

    static func locate(_ path: String, from anchor: FileDescriptor?) -> (directory: Int32, name: String) {
        guard let anchor, let rest = (path + "/").after(anchor.name + "/") else { return (AT_FDCWD, path) }
        return (anchor.number, rest.isEmpty ? "." : String(utf8: rest.utf8.dropLast()))
    }

    /// Up to `limit` bytes: none at the end of the stream, and nil if reading would block.
    package func read(upTo limit: Int) throws(SheenError) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: limit)
        guard let count = try read(into: &bytes) else { return nil }
        bytes.removeLast(limit - count)
        return bytes
    }

    /// How many bytes came: 0 at the end of the stream, and nil if reading would block.
    package func read(into buffer: inout [UInt8]) throws(SheenError) -> Int? {
        let count: Int = buffer.count
        return try unlessBlocked("cannot read \(name)") { CSystem.read(number, &buffer, count) }
    }

    package func readToEnd(limit: Int) throws(SheenError) -> [UInt8] {
        var bytes: [UInt8] = []
        while let more = try read(upTo: 16_384), !more.isEmpty {
            bytes += more
            if bytes.count > limit { throw SheenError("\(name) is over the limit of \(limit / 1024) KiB") }
        }
        return bytes
    }

    /// - Parameter timeout: How long to wait for room each time, if the descriptor does not wait by itself.
    package func write(_ bytes: [UInt8], timeout: Double? = nil) throws(SheenError) {
        var rest: ArraySlice<UInt8> = bytes[...]
        while !rest.isEmpty {
            let count: Int? = try unlessBlocked("cannot write to \(name)") {
                rest.withUnsafeBytes { CSystem.write(number, $0.baseAddress, $0.count) }
            }
            if count == nil, try wait(for: .writable, timeout: timeout).isEmpty {
                throw SheenError("cannot write to \(name)", .timedOut)
            }
            rest = rest.dropFirst(count ?? 0)
        }
    }

    package func writeLine(_ line: String) throws(SheenError) { try write(Array(line.utf8) + [0x0A]) }

    /// Waits until what was written has reached the device, where the driver can tell.
    package func flush() { fsync(number) }

    /// Takes an advisory lock that lasts until the file is closed. False if another open file has it.
    package func tryLock() throws(SheenError) -> Bool {
        try unlessBlocked("cannot lock \(name)") { Int(flock(number, LOCK_EX | LOCK_NB)) } != nil
    }

    /// Blocks until one of the events happens. An empty result means that it timed out; with no timeout it never does.
    package func wait(for events: Readiness, timeout: Double?) throws(SheenError) -> Readiness {
        var request: pollfd = pollfd(fd: number, events: Int16(events.rawValue), revents: 0)
        try systemCall("cannot wait for \(name)") { poll(&request, 1, milliseconds(roundingUp: timeout)) }
        return Readiness(rawValue: UInt32(truncatingIfNeeded: request.revents))
    }

    func unlessBlocked(_ step: @autoclosure () -> String, _ call: () -> Int) throws(SheenError) -> Int? {
        while true {
            let result: Int = call()
            if result >= 0 { return result }
            let code: Errno = .last
            if code == .wouldBlock { return nil }
            if code != .interrupted { throw SheenError(step(), code) }
        }
    }
}

/// A timeout for poll or epoll, where -1 is for ever.
func milliseconds(roundingUp seconds: Double?) -> Int32 {
    guard let seconds else { return -1 }
    return Int32((seconds * 1000).clamped(to: 0...2e9).rounded(.up))
}
