// Moves channels between lanes, with masks, shifts and shuffles that any CPU has.

#if !canImport(SheenKernelsNEON)
    import Builtin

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

        /// Transposes the low halves of four vectors, and their high halves.
        ///
        /// Single lanes are moved by shifts. Of shuffles alone, the optimiser makes three times as many instructions.
        @inlinable @_transparent
        static func transposingHalves(_ a: Pixels, _ b: Pixels, _ c: Pixels, _ d: Pixels) -> (
            Pixels, Pixels, Pixels, Pixels
        ) {
            let (even, odd) = a.exchangingOddLanes(withEvenOf: b)
            let (otherEven, otherOdd) = c.exchangingOddLanes(withEvenOf: d)
            @_transparent func pairs(_ index: Int, of left: SIMD4<Double>, _ right: SIMD4<Double>) -> Pixels {
                let joined = SIMD4<Double>(left[index], right[index], left[index &+ 2], right[index &+ 2])
                return Pixels(Builtin.reinterpretCast(joined) as Builtin.Vec8xInt32)
            }
            return (
                pairs(0, of: even, otherEven), pairs(0, of: odd, otherOdd), pairs(1, of: even, otherEven),
                pairs(1, of: odd, otherOdd)
            )
        }

        /// The even lanes of both vectors in pairs, and their odd lanes in pairs.
        @inlinable @_transparent
        func exchangingOddLanes(withEvenOf other: Pixels) -> (SIMD4<Double>, SIMD4<Double>) {
            let (own, others) = (
                Builtin.bitcast_Vec8xInt32_Vec4xInt64(vector), Builtin.bitcast_Vec8xInt32_Vec4xInt64(other.vector)
            )
            let lane: Builtin.Vec4xInt64 = Builtin.reinterpretCast(SIMD4<UInt64>(repeating: 32))
            let low: Builtin.Vec4xInt64 = Builtin.reinterpretCast(SIMD4<UInt64>(repeating: 0xFFFF_FFFF))
            let high: Builtin.Vec4xInt64 = Builtin.shl_Vec4xInt64(low, lane)
            return (
                Builtin.reinterpretCast(
                    Builtin.or_Vec4xInt64(Builtin.and_Vec4xInt64(own, low), Builtin.shl_Vec4xInt64(others, lane))),
                Builtin.reinterpretCast(
                    Builtin.or_Vec4xInt64(Builtin.lshr_Vec4xInt64(own, lane), Builtin.and_Vec4xInt64(others, high)))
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
