internal import CPNG
import SheenKernels
import SheenSystem

extension Image {
    /// Decodes a PNG file's bytes.
    public convenience init(png bytes: [UInt8]) throws(SheenError) {
        let decoded: (size: PixelSize, pixels: [UInt32]) = try bytes.withUnsafeBufferPointer(Image.decode)
        self.init(validSize: decoded.size) { plane in
            for y in 0..<plane.height {
                for x in 0..<plane.width { plane[x, y] = Image.premultiplied(decoded.pixels[y * plane.width + x]) }
            }
        }
    }

    /// The picture as a PNG file's bytes. Where it is translucent, it is shown over black.
    public func png() throws(SheenError) -> [UInt8] { try png(quickly: false) }

    /// - Parameter quickly: Gives a larger file in a fraction of the time.
    package func png(quickly: Bool) throws(SheenError) -> [UInt8] {
        let rows: Surface = try Surface(size: size, format: .bgr888)
        rows.write(plane, at: PixelRect(size: size), rotation: .upright, kernels: .best)

        var header: png_image = png_image()
        header.version = png_uint_32(PNG_IMAGE_VERSION)
        (header.width, header.height) = (png_uint_32(size.width), png_uint_32(size.height))
        header.format = SHEEN_PNG_FORMAT_RGB
        header.flags = quickly ? png_uint_32(PNG_IMAGE_FLAG_FAST) : 0
        var count: png_alloc_size_t = sheen_png_size_limit(header)
        let output: Mapping = try Mapping(zeroedBytes: count)
        let result: Int32 = rows.withUnsafeMutableBytes {
            png_image_write_to_memory(&header, output.bytes.baseAddress, &count, 0, $0.baseAddress, 0, nil)
        }
        guard result != 0 else { throw SheenError("cannot encode a PNG: \(String(cArray: header.message))") }
        return withExtendedLifetime(output) { Array(output.bytes[..<count]) }
    }

    private static func decode(_ file: UnsafeBufferPointer<UInt8>) throws(SheenError) -> (PixelSize, [UInt32]) {
        // libpng keeps the header's address between calls.
        let header: UnsafeMutablePointer<png_image> = .allocate(capacity: 1)
        header.initialize(to: png_image())
        defer {
            png_image_free(header)
            header.deallocate()
        }
        header.pointee.version = png_uint_32(PNG_IMAGE_VERSION)
        guard png_image_begin_read_from_memory(header, file.baseAddress, file.count) != 0 else {
            throw SheenError("cannot decode the PNG: \(String(cArray: header.pointee.message))")
        }
        let size: PixelSize = PixelSize(
            width: Int(clamping: header.pointee.width), height: Int(clamping: header.pointee.height))
        try check(size)
        header.pointee.format = SHEEN_PNG_FORMAT_BGRA
        header.pointee.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
        var pixels: [UInt32] = [UInt32](repeating: 0, count: size.width * size.height)
        guard png_image_finish_read(header, nil, &pixels, 0, nil) != 0 else {
            throw SheenError("cannot decode the PNG: \(String(cArray: header.pointee.message))")
        }
        return (size, pixels)
    }

    private static func premultiplied(_ pixel: UInt32) -> UInt32 {
        func channel(_ shift: UInt32) -> UInt32 { ((((pixel >> shift) & 0xFF) * (pixel >> 24) + 127) / 255) << shift }
        return pixel & 0xFF00_0000 | channel(16) | channel(8) | channel(0)
    }
}
