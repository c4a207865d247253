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
}
