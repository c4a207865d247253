internal import CPNG
internal import CSystem
internal import CZlib
import SheenBase
import SheenSystem
import SheenValues

/// Reads a PNG of any depth, palette or interlacing. Its errors start with the file's name.
struct PNGDecoder {
    static var signature: [UInt8] { [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A] }

    let size: PixelSize
    let chunks: [PNGChunk]
    private let file: UnsafeRawBufferPointer
    private let name: String

    /// Checks the picture's size, and that the file is not cut short. The bytes must outlive the decoder.
    init(unsafeBytes file: UnsafeRawBufferPointer, name: String) throws(SheenError) {
        guard file.starts(with: Self.signature) else { throw SheenError("\(name) is not a PNG") }
        let reader = ByteReader(unsafeBytes: file)
        self.file = file
        self.name = name
        size = PixelSize(width: reader.number(at: 16), height: reader.number(at: 20))
        guard file.count >= 24 else { throw SheenError("\(name) is cut short") }
        try size.checkAsPicture(name)
        chunks = try PNGChunk.all(in: file, name: name)
    }

    /// Checks the CRC of each critical chunk, which is much cheaper than decoding the file.
    func verifyChecksums() throws(SheenError) {
        // As in libpng, a chunk whose name starts in lower case can be done without.
        for chunk in chunks where file[chunk.body.lowerBound - 4] & 0x20 == 0 {
            let nameAndBody = file.baseAddress?.advanced(by: chunk.body.lowerBound - 4).assumingMemoryBound(
                to: UInt8.self)
            let stored = UInt32(bigEndian: file.loadUnaligned(fromByteOffset: chunk.body.upperBound, as: UInt32.self))
            guard crc32(0, nameAndBody, uInt(chunk.body.count + 4)) == stored else {
                throw SheenError("\(name) is damaged: a checksum is wrong")
            }
        }
    }

    /// Decodes the picture into premultiplied rows, with no gaps.
    func pixels(convertingBy colors: ColorConversion?) throws(SheenError) -> Mapping {
        try verifyChecksums()
        let memory = try Mapping(zeroedBytes: (is16BitInterlaced ? 8 : 4) * size.width * size.height)
        try decode(into: memory.bytes)
        if is16BitInterlaced { Self.narrow(memory.bytes) }
        memory.finishPixels(of: size, convertingBy: colors)
        return memory
    }

    /// Whether the file is 16-bit and interlaced. Some releases of libpng, Debian 12's among them, mix the passes up
    /// when they cut such a file to 8 bits.
    private var is16BitInterlaced: Bool { file.count > 28 && file[24] == 16 && file[28] != 0 }

    /// Converts libpng's linear, premultiplied 16-bit pixels to its 8-bit form, in the first half of the same memory.
    private static func narrow(_ memory: UnsafeMutableRawBufferPointer) {
        let levels: [UInt8] = (0...65_535).map { UInt8(255 * pow(Double($0) / 65_535, 1 / 2.2) + 0.5) }
        for index in 0..<memory.count / 8 {
            let deep: SIMD4<UInt32> = SIMD4(
                truncatingIfNeeded: memory.load(fromByteOffset: 8 * index, as: SIMD4<UInt16>.self))
            func level(_ channel: Int) -> UInt8 { levels[Int(min(65_535, deep[channel] * 65_535 / max(1, deep.w)))] }
            memory.storeBytes(
                of: SIMD4(level(0), level(1), level(2), UInt8(deep.w >> 8)), toByteOffset: 4 * index,
                as: SIMD4<UInt8>.self)
        }
    }

    private func decode(into pixels: UnsafeMutableRawBufferPointer) throws(SheenError) {
        // libpng keeps the header's address between calls.
        let header: UnsafeMutablePointer<png_image> = .allocate(capacity: 1)
        header.initialize(to: png_image())
        defer {
            png_image_free(header)
            header.deallocate()
        }
        header.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
        if png_image_begin_read_from_memory(header, file.baseAddress, file.count) != 0,
            header.pointee.width == size.width, header.pointee.height == size.height
        {
            header.pointee.format = SHEEN_PNG_FORMAT_BGRA | (is16BitInterlaced ? PNG_FORMAT_FLAG_LINEAR : 0)
            header.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
            if png_image_finish_read(header, nil, pixels.baseAddress, 0, nil) != 0 { return }
        }
        throw SheenError("\(name) is damaged: \(String(cArray: header.pointee.message))")
    }

}
