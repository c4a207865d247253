/// Reads the numbers in a binary file. Beyond its end there are zeros, so no offset can trap.
package struct ByteReader {
    private let bytes: UnsafeRawBufferPointer
    private let isLittleEndian: Bool

    /// The bytes must outlive the reader.
    package init(unsafeBytes bytes: UnsafeRawBufferPointer, isLittleEndian: Bool = false) {
        self.bytes = bytes
        self.isLittleEndian = isLittleEndian
    }

    package var count: Int { bytes.count }

    /// An unsigned number of up to four bytes. It is at most 2²⁹, so that the sum of a few fits any `Int`.
    package func number(at offset: Int, bytes width: Int = 4) -> Int {
        guard offset >= 0, offset <= count - width else { return 0 }
        var value: UInt32 = 0
        for index in 0..<width {
            value = value << 8 | UInt32(bytes[offset + (isLittleEndian ? width - 1 - index : index)])
        }
        return Int(min(value, 1 << 29))
    }

    package func has(_ mark: String, at offset: Int) -> Bool {
        offset >= 0 && bytes.dropFirst(offset).starts(with: mark.utf8)
    }
}
