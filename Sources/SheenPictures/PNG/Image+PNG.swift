import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

extension Image {
    /// The picture as a PNG file's bytes. Where it is translucent, it is shown over black.
    /// - Throws: A ``SheenError`` if there is no memory for it.
    public func png() throws(SheenError) -> [UInt8] {
        let rows = try Surface(size: size, format: .bgr888)
        rows.draw(self)
        let encoder = try PNGEncoder(size: size, for: .size)
        encoder.add(size.height, rowsOf: rows)
        return encoder.finish()
    }

    /// A PNG that keeps the picture's alpha. It is made for speed and not for size.
    func pngWithAlpha() throws(SheenError) -> [UInt8] {
        let encoder = try PNGEncoder(size: size, hasAlpha: true, for: .speed)
        var row = [UInt8](repeating: 0, count: 4 * size.width)
        for y in 0..<size.height {
            for (x, pixel) in plane.row(y).enumerated() {
                let alpha = pixel >> 24
                func straight(_ level: UInt32) -> UInt8 { UInt8(clamping: (255 * level + alpha / 2) / max(1, alpha)) }
                row[4 * x] = straight(pixel >> 16 & 0xFF)
                row[4 * x + 1] = straight(pixel >> 8 & 0xFF)
                row[4 * x + 2] = straight(pixel & 0xFF)
                row[4 * x + 3] = UInt8(alpha)
            }
            encoder.add(row: &row)
        }
        return encoder.finish()
    }
}
