import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

// The picture in the forms that are shown before Linux has started any program.
extension Image {
    /// The Raspberry Pi's kernel has a palette of 224 colours, and complains if the last is used.
    private static var mostKernelColors: Int { 223 }
    /// That kernel takes a byte for each pixel, in one block of at most 4 MiB.
    private static var mostKernelPixels: Int { 1 << 22 }

    /// A BMP for U-Boot: 24 bits a pixel, which it shows on a display of 16 or 32, uncompressed and from the bottom up.
    package func bmp() -> [UInt8] {
        let headerBytes = 54
        let padding = [UInt8](repeating: 0, count: size.width % 4)
        var rows: [UInt8] = []
        for y in (0..<size.height).reversed() { rows += blueGreenRed(ofRow: y) { $0 } + padding }
        let (planesAndDepth, perMetre) = (24 << 16 | 1, 2835)
        let fields = [
            headerBytes + rows.count, 0, headerBytes, 40, size.width, size.height, planesAndDepth, 0, rows.count,
            perMetre,
            perMetre, 0, 0,
        ]
        return Array("BM".utf8) + fields.flatMap { $0.littleEndianBytes(4) } + rows
    }

    /// A TGA for the Raspberry Pi's kernel: 24 bits a pixel, uncompressed, and with few enough colours for its palette.
    package func tga() throws(SheenError) -> [UInt8] {
        guard size.width * size.height <= Self.mostKernelPixels else {
            throw SheenError("\(size.text) is too large for the Raspberry Pi's kernel; give a size up to 2560x1600")
        }
        let palette = Palette(of: self, limit: Self.mostKernelColors)
        let (trueColor, depth, fromTheTop): (UInt8, UInt8, UInt8) = (2, 24, 0x20)
        var file: [UInt8] = [0, 0, trueColor] + [UInt8](repeating: 0, count: 9)
        file += size.width.littleEndianBytes(2) + size.height.littleEndianBytes(2) + [depth, fromTheTop]
        for y in 0..<size.height { file += blueGreenRed(ofRow: y, changedBy: palette.nearest) }
        return file
    }

    private func blueGreenRed(ofRow y: Int, changedBy change: (UInt32) -> UInt32) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: 3 * size.width)
        for (x, pixel) in plane.row(y).enumerated() {
            let color = change(pixel)
            for channel in 0..<3 { bytes[3 * x + channel] = UInt8(truncatingIfNeeded: color >> (8 * channel)) }
        }
        return bytes
    }
}

extension Int {
    fileprivate func littleEndianBytes(_ count: Int) -> [UInt8] {
        (0..<count).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
    }
}
