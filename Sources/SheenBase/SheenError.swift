internal import CSystem

/// Something that could not be done, and why.
public struct SheenError: Error, Equatable, CustomStringConvertible {
    /// The step that failed and its cause, ready to be shown or logged.
    public let description: String
    /// The system's reason, if a system call failed.
    package let code: Errno?
    /// Whether the cause is that this machine has no decoder for a file's format. The file itself may be valid.
    package private(set) var isLackOfDecoder: Bool = false

    /// The value of `errno` behind it, if a system call failed.
    public var errorNumber: Int32? { code?.number }

    /// An error with the given explanation.
    public init(_ description: String) {
        self.description = description
        self.code = nil
    }

    package init(lackOfDecoder description: String) {
        self.init(description)
        isLackOfDecoder = true
    }

    package init(_ step: String, _ code: Errno) {
        self.description = "\(step): \(code.text)"
        self.code = code
    }
}

/// A value of `errno`.
package struct Errno: Equatable, Sendable {
    package let number: Int32

    package init(_ number: Int32) { self.number = number }

    package static var last: Errno { Errno(sheen_errno()) }
    package static var busy: Errno { Errno(EBUSY) }
    package static var brokenPipe: Errno { Errno(EPIPE) }
    package static var connectionRefused: Errno { Errno(ECONNREFUSED) }
    package static var connectionReset: Errno { Errno(ECONNRESET) }
    package static var exists: Errno { Errno(EEXIST) }
    package static var inputOutput: Errno { Errno(EIO) }
    package static var interrupted: Errno { Errno(EINTR) }
    package static var invalidArgument: Errno { Errno(EINVAL) }
    package static var noDevice: Errno { Errno(ENODEV) }
    package static var noMemory: Errno { Errno(ENOMEM) }
    package static var noProcess: Errno { Errno(ESRCH) }
    package static var noSpace: Errno { Errno(ENOSPC) }
    package static var notFound: Errno { Errno(ENOENT) }
    package static var notImplemented: Errno { Errno(ENOSYS) }
    package static var notSupported: Errno { Errno(EOPNOTSUPP) }
    package static var permissionDenied: Errno { Errno(EACCES) }
    package static var timedOut: Errno { Errno(ETIMEDOUT) }
    package static var wouldBlock: Errno { Errno(EAGAIN) }

    package var text: String { String(cString: strerror(number)) }
}
