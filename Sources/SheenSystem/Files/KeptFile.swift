internal import CSystem

/// A file that is held open. It can be read again after it has been deleted, and takes no memory meanwhile.
package final class KeptFile: Equatable, @unchecked Sendable {
    private let descriptor: FileDescriptor

    package init(_ path: String) throws(SheenError) {
        guard !Files.isDirectory(path) else { throw SheenError("\(path) is a folder, not a file") }
        descriptor = try FileDescriptor.open(path, for: .readWithoutWaiting)
    }

    package var path: String { descriptor.name }

    /// A copy. A mapping of the file itself would trap if someone overwrote it.
    package func contents(limit: Int) throws(SheenError) -> Mapping {
        let size = Int(try systemCall("cannot measure \(path)") { lseek(descriptor.number, 0, SEEK_END) })
        guard size > 0, size <= limit else {
            throw SheenError(size == 0 ? "\(path) is empty" : "\(path) is over the limit of \(limit >> 20) MiB")
        }
        let copy = try Mapping(zeroedBytes: size)
        let count: Int = try systemCall("cannot read \(path)") {
            pread(descriptor.number, copy.bytes.baseAddress, size, 0)
        }
        guard count == size else { throw SheenError("\(path) changed while it was read") }
        return copy
    }

    package static func == (a: KeptFile, b: KeptFile) -> Bool { a === b }
}
