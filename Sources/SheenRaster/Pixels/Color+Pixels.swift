import SheenValues

extension Color {
    /// From an image's `0xAARRGGBB`.
    package init(premultiplied pixel: UInt32) {
        self.init(
            levels: SIMD4(
                Double(pixel & 0xFF), Double(pixel >> 8 & 0xFF), Double(pixel >> 16 & 0xFF), Double(pixel >> 24)))
    }

    /// The greatest difference in red, green or blue.
    package func distance(to other: Color) -> Double {
        max(abs(red - other.red), abs(green - other.green), abs(blue - other.blue))
    }
}
