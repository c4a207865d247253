import SheenBase
import SheenRaster
import SheenValues

/// The screen of a framebuffer device whose pixels are black or white.
///
/// Sheen draws in ordinary memory, and thresholds that at half brightness, as the kernel does for KMS drivers.
final class OneBitPage {
    /// How a device stores a pixel.
    enum Packing {
        /// Eight to a byte, from its lowest bit on.
        case bits(isSetWhite: Bool)
        /// 16 bits to a pixel, which is white if any bit is set.
        case words
    }

    /// The full-colour surface that the picture is drawn in.
    let surface: Surface

    private let page: FbdevPage
    private let pitch: Int
    private let packing: Packing

    /// The rows of that size and pitch must lie within the page.
    init(_ page: FbdevPage, size: PixelSize, pitch: Int, packing: Packing) throws(SheenError) {
        surface = try Surface(size: size, format: .xrgb8888)
        self.page = page
        self.pitch = pitch
        self.packing = packing
    }

    /// Copies a block to the device. Any write makes its driver resend the screen, so only changed bytes are written.
    func show(_ rect: PixelRect) {
        let block = rect.intersection(PixelRect(size: surface.size))
        guard !block.isEmpty else { return }
        surface.withUnsafeMutableBytes { picture in
            for y in block.minY..<block.maxY {
                for x in block.minX..<block.maxX {
                    let start = y * surface.pitch + 4 * x
                    let tenths = Int(picture[start]) + 6 * Int(picture[start + 1]) + 3 * Int(picture[start + 2])
                    store(isWhite: tenths / 10 >= 128, x: x, y: y)
                }
            }
        }
    }

    private func store(isWhite: Bool, x: Int, y: Int) {
        func set(_ mask: UInt8, at index: Int, _ isSet: Bool) {
            let old = page.bytes[index]
            let new = isSet ? old | mask : old & ~mask
            if new != old { page.bytes[index] = new }
        }
        switch packing {
        case .bits(let isSetWhite): set(1 << UInt8(x % 8), at: y * pitch + x / 8, isWhite == isSetWhite)
        case .words: for byte in 0..<2 { set(0xFF, at: y * pitch + 2 * x + byte, isWhite) }
        }
    }
}
