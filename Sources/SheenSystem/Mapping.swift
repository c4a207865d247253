internal import CSystem

/// Memory mapped from a file or device, or fresh from the kernel, and unmapped when the last reference goes.
package final class Mapping {
    package let bytes: UnsafeMutableRawBufferPointer

    package static var pageSize: Int { Int(getpagesize()) }

    /// Zeroed pages, which cost nothing until they are touched.
    package convenience init(zeroedBytes count: Int) throws(SheenError) {
        try self.init(count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, file: nil, offset: 0)
    }

    /// A copy of a file, which outlives the file and never waits for its disk.
    package convenience init(contentsOf path: String, limit: Int) throws(SheenError) {
        let file: FileDescriptor = try FileDescriptor.open(path, for: .read)
        let size: Int = Int(try systemCall("cannot measure \(path)") { lseek(file.number, 0, SEEK_END) })
        guard size > 0, size <= limit else {
            throw SheenError(size == 0 ? "\(path) is empty" : "\(path) is over the limit of \(limit / 1024) KiB")
        }
        try self.init(zeroedBytes: size)
        let count: Int = try systemCall("cannot read \(path)") { pread(file.number, bytes.baseAddress, size, 0) }
        guard count == size else { throw SheenError("\(path) changed while it was read") }
    }

    /// Shared, so that writes reach the device.
    package convenience init(_ device: FileDescriptor, count: Int, offset: Int64) throws(SheenError) {
        try self.init(count, PROT_READ | PROT_WRITE, MAP_SHARED, file: device, offset: offset)
    }

    private init(_ count: Int, _ protection: Int32, _ flags: Int32, file: FileDescriptor?, offset: Int64)
        throws(SheenError)
    {
        guard let address = sheen_mmap(count, protection, flags, file?.number ?? -1, offset) else {
            let code: Errno = .last
            throw SheenError("cannot map \(count) bytes of \(file?.name ?? "memory")", code)
        }
        bytes = UnsafeMutableRawBufferPointer(start: address, count: count)
    }

    deinit { munmap(bytes.baseAddress, bytes.count) }
}
