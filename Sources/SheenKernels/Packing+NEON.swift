// Moves channels between lanes, with the instructions that NEON has for it.

#if canImport(SheenKernelsNEON)
    import Builtin
    import SheenKernelsNEON

    extension Channels {
        /// The channels of sixteen pixels. The widening becomes part of the multiplication that follows.
        @inlinable @_transparent
        static func levels(ofPixelsAt source: UnsafeRawPointer) -> (blue: Channels, green: Channels, red: Channels) {
            let (blue, green, red, _) = sheen_vld4q(source).val
            return (Channels(widening: blue), Channels(widening: green), Channels(widening: red))
        }

        @inlinable @_transparent
        init(widening bytes: SIMD16<UInt8>) {
            self.init(Builtin.zext_Vec16xInt8_Vec16xInt16(Builtin.reinterpretCast(bytes)))
        }

        /// Packs the top bits of the three channels into words of RGB565.
        @inlinable @_transparent
        init(topBitsOfBlue blue: Channels, green: Channels, red: Channels) {
            let low = sheen_vsri16_11(sheen_vsri16_5(red.pixels.low, green.pixels.low), blue.pixels.low)
            let high = sheen_vsri16_11(sheen_vsri16_5(red.pixels.high, green.pixels.high), blue.pixels.high)
            self = Pixels(low: low, high: high).channels
        }
    }

    extension Pixels {
        @usableFromInline typealias Register = SIMD4<UInt32>

        @inlinable @_transparent init(low: Register, high: Register) { self.init(sheen_join(low, high)) }
        @inlinable @_transparent var low: Register { sheen_low_half(lanes) }
        @inlinable @_transparent var high: Register { sheen_high_half(lanes) }

        /// Loads four lanes from each address.
        @inlinable @_transparent
        init(halves low: UnsafeRawPointer, _ high: UnsafeRawPointer) {
            self.init(low: low.loadUnaligned(as: Register.self), high: high.loadUnaligned(as: Register.self))
        }

        /// Transposes the low halves of four vectors, and their high halves.
        @inlinable @_transparent
        static func transposingHalves(_ a: Pixels, _ b: Pixels, _ c: Pixels, _ d: Pixels) -> (
            Pixels, Pixels, Pixels, Pixels
        ) {
            let (early, late) = a.zippedInHalves(with: c)
            let (otherEarly, otherLate) = b.zippedInHalves(with: d)
            let (first, second) = early.zippedInHalves(with: otherEarly)
            let (third, fourth) = late.zippedInHalves(with: otherLate)
            return (first, second, third, fourth)
        }

        /// Interleaves the lanes of two vectors within each half.
        @inlinable @_transparent
        func zippedInHalves(with other: Pixels) -> (Pixels, Pixels) {
            let lows: (Register, Register) = sheen_vzip32(low, other.low).val
            let highs: (Register, Register) = sheen_vzip32(high, other.high).val
            return (Pixels(low: lows.0, high: highs.0), Pixels(low: lows.1, high: highs.1))
        }

        @inlinable @_transparent
        init(topBytesOfBlue blue: Pixels, green: Pixels, red: Pixels, alpha: Pixels) {
            self.init(
                low: sheen_vsri32_24(sheen_vsri32_16(sheen_vsri32_8(alpha.low, red.low), green.low), blue.low),
                high: sheen_vsri32_24(sheen_vsri32_16(sheen_vsri32_8(alpha.high, red.high), green.high), blue.high))
        }
    }
#endif
