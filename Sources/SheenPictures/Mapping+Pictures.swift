import SheenBase
import SheenSystem
import SheenValues

extension Mapping {
    /// A mapping with a copy of the bytes. A mapping cannot be empty, so an empty array becomes one zero byte.
    convenience init(copying source: [UInt8]) throws(SheenError) {
        try self.init(zeroedBytes: max(1, source.count))
        source.withUnsafeBytes { bytes.copyMemory(from: $0) }
    }

    /// A reader over all the bytes. The mapping must outlive the reader.
    var unsafeReader: ByteReader { ByteReader(unsafeBytes: UnsafeRawBufferPointer(bytes)) }

    /// The bytes in a range, clamped to the mapping. The mapping must outlive the result.
    func unsafeBytes(in range: Range<Int>) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: bytes[range.clamped(to: bytes.indices)])
    }

    /// A copy of the bytes in a range, clamped to the mapping.
    func copy(of range: Range<Int>) -> [UInt8] {
        defer { withExtendedLifetime(self) {} }
        let part = unsafeBytes(in: range)
        return [UInt8](unsafeUninitializedCapacity: part.count) { room, count in
            UnsafeMutableRawBufferPointer(room).copyMemory(from: part)
            count = part.count
        }
    }

    /// Converts the pixels at the mapping's start from a file's colours and straight alpha to premultiplied sRGB.
    func finishPixels(of size: PixelSize, convertingBy colors: ColorConversion?) {
        defer { withExtendedLifetime(self) {} }
        let pixels = UnsafeMutableBufferPointer(
            rebasing: bytes.bindMemory(to: UInt32.self)[..<(size.width * size.height)])
        colors?.apply(to: pixels)
        for index in pixels.indices where pixels[index] < 0xFF00_0000 {
            let pixel = pixels[index]
            func channel(_ shift: UInt32) -> UInt32 {
                ((((pixel >> shift) & 0xFF) * (pixel >> 24) + 127) / 255) << shift
            }
            pixels[index] = pixel & 0xFF00_0000 | channel(16) | channel(8) | channel(0)
        }
    }
}
