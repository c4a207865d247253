internal import CSystem
import SheenBase

// Passing open files to another process.
extension FileDescriptor {
    /// The most files that can go with one message.
    package static var mostPassed: Int { Int(sheen_most_descriptors) }

    /// - Parameter bytes: At least one, for the files to go with.
    package func write(_ bytes: [UInt8], passing files: [FileDescriptor], timeout: Double) throws(SheenError) {
        let numbers = files.prefix(Self.mostPassed).map { $0.number }
        let count = try systemCall("cannot write to \(name)") {
            sheen_send_descriptors(number, bytes, bytes.count, numbers, numbers.count)
        }
        withExtendedLifetime(files) {}
        try write(Array(bytes.dropFirst(count)), timeout: timeout)
    }

    /// As ``read(upTo:)``, and adds the files that come with the bytes to `files`.
    package func read(upTo limit: Int, receiving files: inout [FileDescriptor]) throws(SheenError) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: limit)
        var numbers = [Int32](repeating: -1, count: Self.mostPassed)
        var fileCount = 0
        let count = try unlessBlocked("cannot read \(name)") {
            sheen_receive_descriptors(number, &bytes, limit, &numbers, &fileCount)
        }
        files += numbers.prefix(fileCount).map { FileDescriptor(owning: $0, name: "a file from \(name)") }
        return count.map { Array(bytes.prefix($0)) }
    }
}
