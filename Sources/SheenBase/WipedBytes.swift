internal import CSystem

/// A queue of bytes that leaves no copy behind in memory, which an Array or a String cannot promise.
///
/// Whatever may hold a secret is kept in one. Bytes are wiped when they are removed, moved or freed.
/// Text that is no secret becomes a string by `String(decoding: bytes, as: UTF8.self)`.
public final class WipedBytes: RandomAccessCollection, Equatable {
    private var memory: UnsafeMutableBufferPointer<UInt8> = UnsafeMutableBufferPointer(start: nil, count: 0)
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
        return memory[index]
    }

    /// Whether both hold the same bytes.
    public static func == (a: WipedBytes, b: WipedBytes) -> Bool { a.elementsEqual(b) }

    package func append(_ byte: UInt8) {
        reserve(1)
        memory[endIndex] = byte
        endIndex += 1
    }

    package func append(contentsOf bytes: some Sequence<UInt8>) {
        for byte in bytes { append(byte) }
    }

    package func removeFirst(_ count: Int) {
        precondition(count >= 0 && count <= endIndex)
        guard count > 0, let base = memory.baseAddress else { return }
        memmove(base, base + count, endIndex - count)
        removeLast(count)
    }

    package func removeLast(_ count: Int) {
        precondition(count >= 0 && count <= endIndex)
        endIndex -= count
        if let base = memory.baseAddress { sheen_wipe(base + endIndex, count) }
    }

    /// Also gives the memory back.
    package func removeAll() {
        release()
        memory = UnsafeMutableBufferPointer(start: nil, count: 0)
        endIndex = 0
    }

    /// Lets a C call fill up to `limit` more bytes. It returns how many it has, or nil for none as yet.
    package func appendUnsafely(upTo limit: Int, _ fill: (UnsafeMutableRawPointer?) throws(SheenError) -> Int?)
        throws(SheenError) -> Int?
    {
        reserve(limit)
        let count = try fill(memory.baseAddress?.advanced(by: endIndex))
        precondition((0...limit).contains(count ?? 0))
        endIndex += count ?? 0
        return count
    }

    /// For a C call that reads the bytes. It is valid until they next change.
    package var unsafeBaseAddress: UnsafeRawPointer? { UnsafeRawPointer(memory.baseAddress) }

    private func reserve(_ extra: Int) {
        guard endIndex + extra > memory.count else { return }
        let larger: UnsafeMutableBufferPointer<UInt8> = .allocate(
            capacity: Swift.max(64, endIndex + extra, memory.count * 2))
        _ = larger.initialize(fromContentsOf: memory[..<endIndex])
        release()
        memory = larger
    }

    private func release() {
        guard let base = memory.baseAddress else { return }
        sheen_wipe(base, endIndex)
        memory.deallocate()
    }
}
