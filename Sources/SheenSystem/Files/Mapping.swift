internal import CSystem
import SheenBase

/// Memory mapped from a file or device, or fresh from the kernel, and unmapped when the last reference goes.
package final class Mapping {
    package let bytes: UnsafeMutableRawBufferPointer

    /// Whether forked children are denied mappings of devices, which would keep a device open in a helper process. It
    /// is set once, at the start.
    package nonisolated(unsafe) static var excludesDevicesFromForks: Bool = false

    package static var pageSize: Int { Int(getpagesize()) }

    /// Zeroed pages, which cost nothing until they are touched.
    package convenience init(zeroedBytes count: Int) throws(SheenError) {
        try self.init(count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, file: nil, offset: 0)
    }

    /// Zeroed pages that are shared with the children that this process forks.
    package convenience init(sharedBytes count: Int) throws(SheenError) {
        try self.init(count, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, file: nil, offset: 0)
    }

    /// Shared, so that writes reach the device.
    package convenience init(_ device: FileDescriptor, count: Int, offset: Int64) throws(SheenError) {
        try self.init(count, PROT_READ | PROT_WRITE, MAP_SHARED, file: device, offset: offset)
        if Self.excludesDevicesFromForks { madvise(bytes.baseAddress, count, MADV_DONTFORK) }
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

    /// Has the kernel bring in the pages of some of its bytes at once, which is several times faster than a fault for
    /// each.
    package func populate(_ range: Range<Int>) {
        let start = range.lowerBound & -Self.pageSize
        let count = min(range.upperBound, bytes.count) - start
        madvise(bytes.baseAddress?.advanced(by: start), count, sheen_populate_for_writing)
    }

    deinit { munmap(bytes.baseAddress, bytes.count) }
}
