internal import CSystem
import SheenBase

/// A file that is held open. It can be read again after it has been deleted, and takes no memory meanwhile.
package final class KeptFile: Equatable, @unchecked Sendable {
    package let path: String
    let descriptor: FileDescriptor?

    package init(_ path: String) throws(SheenError) {
        self.path = path
        descriptor = try Self.open(path)
    }

    /// A file that is opened anew for each read, for when there are more files than a process can hold open.
    package init(unopened path: String) {
        self.path = path
        descriptor = nil
    }

    /// A copy of the file's contents. A mapping of the file itself would trap if someone overwrote it.
    package func contents(limit: Int) throws(SheenError) -> Mapping {
        let file = try opened()
        let size = try length(of: file)
        guard size > 0, size <= limit else {
            throw SheenError(size == 0 ? "\(path) is empty" : "\(path) is over the limit of \(limit >> 20) MiB")
        }
        let copy = try Mapping(zeroedBytes: size)
        guard try read(file, into: copy.bytes, at: 0) == size else {
            throw SheenError("\(path) changed while it was read")
        }
        return copy
    }

    /// Its size in bytes.
    package func length() throws(SheenError) -> Int { try length(of: opened()) }

    private func length(of file: FileDescriptor) throws(SheenError) -> Int {
        Int(try systemCall("cannot measure \(path)") { lseek(file.number, 0, SEEK_END) })
    }

    /// Reads `count` bytes at an offset, or fewer at the file's end.
    package func bytes(_ count: Int, at offset: Int = 0) throws(SheenError) -> [UInt8] {
        let file = try opened()
        return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled throws(SheenError) in
            filled = try read(
                file, into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count), at: offset)
        }
    }

    package static func == (a: KeptFile, b: KeptFile) -> Bool { a === b }

    private static func open(_ path: String) throws(SheenError) -> FileDescriptor {
        guard !Files.isDirectory(path) else { throw SheenError("\(path) is a folder, not a file") }
        return try FileDescriptor.open(path, for: .readWithoutWaiting)
    }

    private func opened() throws(SheenError) -> FileDescriptor {
        if let descriptor { descriptor } else { try Self.open(path) }
    }

    private func read(_ file: FileDescriptor, into buffer: UnsafeMutableRawBufferPointer, at offset: Int)
        throws(SheenError) -> Int
    {
        defer { withExtendedLifetime(file) {} }
        return try systemCall("cannot read \(path)") {
            pread(file.number, buffer.baseAddress, buffer.count, off_t(offset))
        }
    }
}
