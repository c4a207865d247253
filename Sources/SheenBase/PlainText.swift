internal import CSystem

// Embedded Swift copies and searches bytes one at a time. These helpers work in bulk, for texts of up to megabytes.
//
// A byte is *plain* unless it is a quote or a backslash, or may be part of a control character.

extension UnsafeBufferPointer<UInt8> {
    /// The index of the next byte that is not plain, or else the count.
    @_optimize(speed)
    func endOfPlainText(from start: Int) -> Int {
        let ones = UInt.max / 255
        func hasByte(under limit: UInt, in word: UInt) -> UInt { (word &- limit &* ones) & ~word & (ones << 7) }
        func hasByte(_ byte: UInt, in word: UInt) -> UInt { hasByte(under: 1, in: word ^ (byte &* ones)) }
        var index = start
        while index <= count &- MemoryLayout<UInt>.size {
            let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: index, as: UInt.self).littleEndian
            let controls = hasByte(under: 0x20, in: word) | hasByte(0x7F, in: word) | hasByte(0xC2, in: word)
            let marks = controls | hasByte(0x22, in: word) | hasByte(0x5C, in: word)
            // A borrow may mark plain bytes too, but only after one that is rightly marked.
            guard marks == 0 else { return index &+ marks.trailingZeroBitCount / 8 }
            index &+= MemoryLayout<UInt>.size
        }
        while index < count && self[index].isPlain { index &+= 1 }
        return index
    }

    /// The index of the next occurrence of `byte`, or else the count.
    func index(of byte: UInt8, from start: Int) -> Int {
        guard let base = baseAddress, let found = memchr(base + start, Int32(byte), count - start) else { return count }
        return UnsafeRawPointer(found) - UnsafeRawPointer(base)
    }

    func copy(to target: UnsafeMutablePointer<UInt8>?) {
        if let baseAddress, let target { memcpy(target, baseAddress, count) }
    }
}

extension UInt8 {
    /// 0xC2 is not plain because, in UTF-8, the control characters from U+0080 on start with it.
    fileprivate var isPlain: Bool { self >= 0x20 && self != 0x7F && self != 0xC2 && self != 0x22 && self != 0x5C }
}

extension String {
    init(unsafeUTF8 bytes: UnsafeBufferPointer<UInt8>) {
        self.init(unsafeUninitializedCapacity: bytes.count) { room in
            bytes.copy(to: room.baseAddress)
            return bytes.count
        }
    }

    /// Goes through its UTF-8: each run of plain bytes, and then the byte that ends it.
    func forEachRun(_ visit: (_ plain: UnsafeBufferPointer<UInt8>, _ next: UInt8?) -> Void) {
        var text = self
        text.withUTF8 { bytes in
            var start = 0
            while start < bytes.count {
                let end = bytes.endOfPlainText(from: start)
                visit(UnsafeBufferPointer(rebasing: bytes[start..<end]), end < bytes.count ? bytes[end] : nil)
                start = end + 1
            }
        }
    }
}

extension ByteBuffer {
    /// Appends the plain bytes that a text starts with, and says how many they are.
    func appendPlainStart(of text: ArraySlice<UInt8>) -> Int {
        text.withUnsafeBufferPointer { bytes in
            let end = bytes.endOfPlainText(from: 0)
            append(contentsOf: UnsafeBufferPointer(rebasing: bytes[..<end]))
            return end
        }
    }

    /// Appends a text, and leaves each byte that is not plain to `escape`.
    package func append(_ text: String, escapingWith escape: (UInt8) -> Void) {
        text.forEachRun { plain, next in
            append(contentsOf: plain)
            if let next { escape(next) }
        }
    }
}

extension String {
    /// Compares byte by byte. `==` would normalise both strings, which in a very long run of combining marks takes a
    /// thousand instructions for each mark.
    package func hasSameBytes(as other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        return withCString { first in other.withCString { second in memcmp(first, second, utf8.count) == 0 } }
    }
}
