internal import CSystem
import SheenBase

// What is needed to stand between a program and its standard streams.
extension FileDescriptor {
    /// Which file a descriptor leads to.
    package struct Identity: Equatable {
        package let device: UInt64
        let inode: UInt64
        fileprivate let type: mode_t
        fileprivate let major: UInt32

        /// Whether the file is a device, other than the memory devices such as /dev/null, whose major number is 1.
        package var isHardware: Bool { type == S_IFBLK || (type == S_IFCHR && major != 1) }
        package var isPipe: Bool { type == S_IFIFO }
        package var isRegularFile: Bool { type == S_IFREG }
    }

    package var identity: Identity? {
        var device: UInt64 = 0
        var inode: UInt64 = 0
        var major: UInt32 = 0
        let mode: Int32 = sheen_file_identity(number, &device, &inode, &major)
        guard mode >= 0 else { return nil }
        return Identity(device: device, inode: inode, type: mode_t(mode) & mode_t(S_IFMT), major: major)
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    package var isOpenForWriting: Bool { [O_WRONLY, O_RDWR].contains(sheen_fcntl(number, F_GETFL, 0) & 3) }

    /// Makes a pipe whose reading end is non-blocking.
    package static func pipe() throws(SheenError) -> (reader: FileDescriptor, writer: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        try systemCall("cannot make a pipe") { CSystem.pipe(&ends) }
        return pair(reader: ends[0], writer: ends[1], name: "a pipe")
    }

    /// Like ``pipe()``, with every byte unchanged, but the writer sees a terminal. The reader gets an I/O error at the
    /// end of the stream.
    /// - Parameter model: The terminal whose size to copy. If it is not a terminal or has no size, the size is 80 by
    ///   24, because tools draw no meter in 0 columns.
    package static func pseudoTerminal(sizedLike model: FileDescriptor? = nil) throws(SheenError) -> (
        reader: FileDescriptor, writer: FileDescriptor
    ) {
        var reader: Int32 = 0
        var writer: Int32 = 0
        try systemCall("cannot make a pseudo-terminal") { openpty(&reader, &writer, nil, nil, nil) }
        let ends: (reader: FileDescriptor, writer: FileDescriptor) = pair(
            reader: reader, writer: writer, name: "a pseudo-terminal")
        var modes: termios = termios()
        try systemCall("cannot read a pseudo-terminal's modes") { tcgetattr(writer, &modes) }
        cfmakeraw(&modes)
        try systemCall("cannot set a pseudo-terminal's modes") { tcsetattr(writer, TCSANOW, &modes) }
        // The kernel's `winsize`: rows, columns, and two lengths in pixels.
        var size: [UInt16] = [0, 0, 0, 0]
        if let model { _ = sheen_ioctl(model.number, UInt32(TIOCGWINSZ), &size) }
        if size[1] == 0 { size = [24, 80, 0, 0] }
        try systemCall("cannot set a pseudo-terminal's size") { sheen_ioctl(writer, UInt32(TIOCSWINSZ), &size) }
        return ends
    }

    /// Another descriptor for the same open file, which no other program inherits.
    package func duplicate() throws(SheenError) -> FileDescriptor {
        let copy: Int32 = try systemCall("cannot duplicate \(name)") { sheen_fcntl(number, F_DUPFD_CLOEXEC, 0) }
        return FileDescriptor(owning: copy, name: name)
    }

    /// Lets a process that holds this pipe open it anew as /dev/stdout, even after it has become another user.
    package func allowReopening() { fchmod(number, 0o666) }

    /// Makes a standard stream lead to this file.
    package func replace(_ stream: FileDescriptor) throws(SheenError) {
        try systemCall("cannot replace \(stream.name)") { dup2(number, stream.number) }
    }

    /// Writes what the file takes within a twentieth of a second, and says how much that was.
    ///
    /// Other processes share the file's flags, so it cannot be made non-blocking. SIGALRM cuts the call short instead.
    package func writeBriefly(_ bytes: ArraySlice<UInt8>) throws(SheenError) -> Int {
        sheen_set_interval_timer(Int32(Self.briefSeconds * 1e6))
        let count: Int = bytes.withUnsafeBytes { CSystem.write(number, $0.baseAddress, $0.count) }
        let code: Errno = .last
        sheen_set_interval_timer(0)
        guard count < 0 else { return count }
        guard code == .interrupted || code == .wouldBlock else { throw SheenError("cannot write to \(name)", code) }
        if code == .wouldBlock { _ = try wait(for: .writable, timeout: Self.briefSeconds) }
        return 0
    }

    /// How many bytes a pipe holds.
    package var bytesWaiting: Int { Int(max(0, sheen_bytes_waiting(number))) }

    /// Asks for a larger pipe buffer. If the user already has too many large pipes, it stays small, which only costs
    /// speed.
    package func enlargePipe(to bytes: Int) { sheen_fcntl(number, sheen_set_pipe_size, Int32(bytes)) }

    /// As ``writeBriefly(_:)``, for bytes that are in another pipe. They are not copied.
    package func moveBriefly(_ count: Int, from pipe: FileDescriptor) throws(SheenError) -> Int {
        let moved: Int? = try unlessBlocked("cannot write to \(name)") {
            sheen_splice_without_waiting(pipe.number, number, count)
        }
        if moved == nil { _ = try wait(for: .writable, timeout: Self.briefSeconds) }
        return moved ?? 0
    }

    private static var briefSeconds: Double { 0.05 }

    private static func pair(reader: Int32, writer: Int32, name: String) -> (
        reader: FileDescriptor, writer: FileDescriptor
    ) {
        for end in [reader, writer] { sheen_fcntl(end, F_SETFD, FD_CLOEXEC) }
        sheen_fcntl(reader, F_SETFL, O_NONBLOCK)
        return (FileDescriptor(owning: reader, name: name), FileDescriptor(owning: writer, name: name))
    }
}
