// Moves channels between lanes, with masks, shifts and shuffles that any CPU has.

#if !canImport(SheenKernelsNEON)
    extension Channels {
        /// The channels of sixteen pixels.
        @inlinable @_transparent
        static func levels(ofPixelsAt source: UnsafeRawPointer) -> (blue: Channels, green: Channels, red: Channels) {
            let (blueGreen, redAlpha) = halves(ofPixelsAt: source)
            return (blueGreen.pixels.blueRed, blueGreen >> 8, redAlpha.pixels.blueRed)
        }

        /// Packs the top bits of the three channels into words of RGB565.
        @inlinable @_transparent
        init(topBitsOfBlue blue: Channels, green: Channels, red: Channels) {
            self = ((red.pixels & 0xF800_F800) | ((green >> 5).pixels & 0x07E0_07E0) | (blue >> 11).pixels).channels
        }
    }

    extension Pixels {
        /// Loads four lanes from each address.
        @inlinable @_transparent
        init(halves low: UnsafeRawPointer, _ high: UnsafeRawPointer) {
            let a: SIMD4<UInt32> = low.loadUnaligned(as: SIMD4<UInt32>.self)
            let b: SIMD4<UInt32> = high.loadUnaligned(as: SIMD4<UInt32>.self)
            self.init(SIMD8<UInt32>(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]))
        }

        /// Interleaves the lanes of two vectors within each half, which is one instruction for each result.
        @inlinable @_transparent
        func zippedInHalves(with other: Pixels) -> (Pixels, Pixels) {
            let a: SIMD8<UInt32> = lanes
            let b: SIMD8<UInt32> = other.lanes
            return (
                Pixels(SIMD8<UInt32>(a[0], b[0], a[1], b[1], a[4], b[4], a[5], b[5])),
                Pixels(SIMD8<UInt32>(a[2], b[2], a[3], b[3], a[6], b[6], a[7], b[7]))
            )
        }

        @inlinable @_transparent
        init(topBytesOfBlue blue: Pixels, green: Pixels, red: Pixels, alpha: Pixels) {
            let blueRed: Pixels = (blue >> 16) | (red & 0xFFFF_0000)
            let greenAlpha: Pixels = (green >> 16) | (alpha & 0xFFFF_0000)
            self = (blueRed.channels >> 8).pixels | (greenAlpha & 0xFF00_FF00)
        }
    }
#endif
