internal import CPNG
import SheenKernels
import SheenSystem

extension Image {
    /// The picture as a PNG file's bytes. Where it is translucent, it is shown over black.
    /// - Throws: A ``SheenError`` if there is no memory for it.
    public func png() throws(SheenError) -> [UInt8] {
        let rows = try Surface(size: size, format: .bgr888)
        rows.write(plane, at: PixelRect(size: size), rotation: .upright, kernels: .best)

        var header: png_image = png_image()
        header.version = png_uint_32(PNG_IMAGE_VERSION)
        header.width = png_uint_32(size.width)
        header.height = png_uint_32(size.height)
        header.format = SHEEN_PNG_FORMAT_RGB
        var count: png_alloc_size_t = sheen_png_size_limit(header)
        let output = try Mapping(zeroedBytes: count)
        let result: Int32 = rows.withUnsafeMutableBytes {
            png_image_write_to_memory(&header, output.bytes.baseAddress, &count, 0, $0.baseAddress, 0, nil)
        }
        guard result != 0 else { throw SheenError("cannot encode a PNG: \(String(cArray: header.message))") }
        return withExtendedLifetime(output) { Array(output.bytes[..<count]) }
    }

    /// Made for speed and not for size.
    func pngWithAlpha() throws(SheenError) -> [UInt8] {
        var rows: [UInt8] = []
        rows.reserveCapacity((1 + 4 * size.width) * size.height)
        for y in 0..<size.height {
            let noFilter: UInt8 = 0
            rows.append(noFilter)
            for pixel in plane.row(y) {
                let alpha = pixel >> 24
                func add(_ level: UInt32) { rows.append(UInt8(clamping: (255 * level + alpha / 2) / max(1, alpha))) }
                add(pixel >> 16 & 0xFF)
                add(pixel >> 8 & 0xFF)
                add(pixel & 0xFF)
                rows.append(UInt8(alpha))
            }
        }
        guard let data = Compression.deflate(rows, level: 1) else { throw SheenError("cannot encode a PNG", .noMemory) }
        // Eight bits each of red, green, blue and alpha.
        let header = PNGChunk.words(size.width, size.height) + [8, 6, 0, 0, 0]
        return PNGDecoder.signature + PNGChunk.bytes("IHDR", header) + PNGChunk.bytes("IDAT", data)
            + PNGChunk.bytes("IEND", [])
    }
}
