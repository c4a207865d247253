internal import CSystem

/// A queue of bytes that leaves no copy behind in memory, which an Array or a String cannot promise.
///
/// Whatever may hold a secret is kept in one. Bytes are wiped when they are removed, moved or freed.
/// Text that is no secret becomes a string by `String(decoding: bytes, as: UTF8.self)`.
public final class WipedBytes: RandomAccessCollection, Equatable {
    private var memory: UnsafeMutableBufferPointer<UInt8> = UnsafeMutableBufferPointer(start: nil, count: 0)
    /// The offset of the first byte in `memory`. Bytes before it have been removed, and the rest move only when room is
    /// needed.
    private var head: Int = 0
    /// The number of bytes.
    public private(set) var endIndex: Int = 0

    /// The index of the first byte, which is always 0.
    public var startIndex: Int { 0 }

    /// No bytes yet.
    public init() {}

    package convenience init(_ bytes: some Sequence<UInt8>) {
        self.init()
        append(contentsOf: bytes)
    }

    deinit { release() }

    /// One of the bytes.
    @inline(__always)
    public subscript(index: Int) -> UInt8 {
        precondition(index >= 0 && index < endIndex)
        return memory[head &+ index]
    }

    /// Whether both hold the same bytes.
    public static func == (a: WipedBytes, b: WipedBytes) -> Bool { a.elementsEqual(b) }

    package func append(_ byte: UInt8) {
        reserve(1)
        memory[head + endIndex] = byte
        endIndex += 1
    }

    package func append(contentsOf bytes: some Sequence<UInt8>) {
        guard bytes.withContiguousStorageIfAvailable({ append(unsafeBytes: $0) }) == nil else { return }
        for byte in bytes { append(byte) }
    }

    package func append(contentsOf other: WipedBytes) {
        precondition(other !== self)
        append(unsafeBytes: UnsafeBufferPointer(other.contents))
    }

    package func removeFirst(_ count: Int) {
        precondition(count >= 0 && count <= endIndex)
        if let first = contents.baseAddress { sheen_wipe(first, count) }
        endIndex -= count
        head = endIndex == 0 ? 0 : head + count
    }

    package func removeLast(_ count: Int) {
        precondition(count >= 0 && count <= endIndex)
        endIndex -= count
        if let first = contents.baseAddress { sheen_wipe(first + endIndex, count) }
    }

    /// Also gives the memory back.
    package func removeAll() {
        release()
        memory = UnsafeMutableBufferPointer(start: nil, count: 0)
        head = 0
        endIndex = 0
    }

    /// Lets a C call append up to `limit` bytes. `fill` returns how many it wrote, or nil if none are available yet.
    package func appendUnsafely(upTo limit: Int, _ fill: (UnsafeMutableRawPointer?) throws(SheenError) -> Int?)
        throws(SheenError) -> Int?
    {
        reserve(limit)
        let count = try fill(contents.baseAddress?.advanced(by: endIndex))
        precondition((0...limit).contains(count ?? 0))
        endIndex += count ?? 0
        return count
    }

    /// A copy that is not wiped, for bytes that are no secret.
    package var array: [UInt8] {
        [UInt8](unsafeUninitializedCapacity: count) { room, filled in
            UnsafeBufferPointer(contents).copy(to: room.baseAddress)
            filled = count
        }
    }

    /// A copy as text, which is not wiped either. Invalid sequences become U+FFFD.
    package var string: String { String(unsafeUTF8: UnsafeBufferPointer(contents)) }

    /// For a C call that reads the bytes. It is valid until they next change.
    package var unsafeBaseAddress: UnsafeRawPointer? { UnsafeRawPointer(contents.baseAddress) }

    /// For reading many bytes quickly. The pointer is valid until the bytes next change.
    package func unsafeBytes(in range: Range<Int>) -> UnsafeBufferPointer<UInt8> {
        precondition(range.lowerBound >= 0 && range.upperBound <= endIndex)
        return UnsafeBufferPointer(rebasing: contents[range])
    }

    private var contents: UnsafeMutableBufferPointer<UInt8> {
        UnsafeMutableBufferPointer(start: memory.baseAddress?.advanced(by: head), count: endIndex)
    }

    private func append(unsafeBytes bytes: UnsafeBufferPointer<UInt8>) {
        reserve(bytes.count)
        bytes.copy(to: contents.baseAddress?.advanced(by: endIndex))
        endIndex += bytes.count
    }

    private func reserve(_ extra: Int) {
        guard head + endIndex + extra > memory.count else { return }
        let fresh: UnsafeMutableBufferPointer<UInt8> = .allocate(
            capacity: Swift.max(64, endIndex + extra, 2 * endIndex))
        UnsafeBufferPointer(contents).copy(to: fresh.baseAddress)
        release()
        memory = fresh
        head = 0
    }

    private func release() {
        guard let first = contents.baseAddress else { return }
        sheen_wipe(first, endIndex)
        memory.deallocate()
    }
}
