import Builtin

// Shifts and conversions on the standard SIMD types are loops over lanes, which the optimiser turns back into vector
// code only some of the time. These types ask for the vector instruction outright, on every CPU. All arithmetic wraps.

/// Eight 32-bit lanes: one AVX2 register, or two of SSE2 or NEON.
@usableFromInline
struct Pixels {
    @usableFromInline var vector: Builtin.Vec8xInt32

    @inlinable @_transparent init(_ vector: Builtin.Vec8xInt32) { self.vector = vector }
    @inlinable @_transparent init(_ lanes: SIMD8<UInt32>) { vector = Builtin.reinterpretCast(lanes) }
    @inlinable @_transparent init(all value: UInt32) { self.init(SIMD8<UInt32>(repeating: value)) }

    @inlinable @_transparent
    init(loading source: UnsafeRawPointer) { self.init(source.loadUnaligned(as: SIMD8<UInt32>.self)) }

    @inlinable @_transparent
    init(gathering lane: (Int) -> UInt32) {
        self.init(SIMD8<UInt32>(lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)))
    }

    @inlinable @_transparent
    init(gathering words: UnsafeMutablePointer<UInt32>, at indices: Pixels) {
        @_transparent func word(_ lane: Int) -> UInt32 { words[Int(truncatingIfNeeded: indices.lanes[lane])] }
        self.init(gathering: word)
    }

    /// The words at the indices, and the words after those. Each pair is one load.
    @inlinable @_transparent
    static func pairs(gathering words: UnsafeMutablePointer<UInt32>, at indices: UnsafeMutablePointer<UInt32>) -> (
        Pixels, Pixels
    ) {
        // As integers, the optimiser would take the pairs apart before they are in a vector.
        @_transparent func pair(_ lane: Int) -> Double {
            UnsafeRawPointer(words + Int(truncatingIfNeeded: indices[lane])).loadUnaligned(as: Double.self)
        }
        // In this order, parting the pairs moves no lane between the halves of a register.
        let a: SIMD8<UInt32> = Builtin.reinterpretCast(SIMD4<Double>(pair(0), pair(1), pair(4), pair(5)))
        let b: SIMD8<UInt32> = Builtin.reinterpretCast(SIMD4<Double>(pair(2), pair(3), pair(6), pair(7)))
        return (
            Pixels(SIMD8<UInt32>(a[0], a[2], b[0], b[2], a[4], a[6], b[4], b[6])),
            Pixels(SIMD8<UInt32>(a[1], a[3], b[1], b[3], a[5], a[7], b[5], b[7]))
        )
    }

    /// The low halves of both vectors as one, and their high halves as another.
    @inlinable @_transparent
    func exchangingHalves(with other: Pixels) -> (Pixels, Pixels) {
        #if canImport(SheenKernelsNEON)
            return (Pixels(low: low, high: other.low), Pixels(low: high, high: other.high))
        #else
            let (a, b) = (lanes, other.lanes)
            return (
                Pixels(SIMD8<UInt32>(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3])),
                Pixels(SIMD8<UInt32>(a[4], a[5], a[6], a[7], b[4], b[5], b[6], b[7]))
            )
        #endif
    }

    /// The even lanes of both vectors as one, and their odd lanes as another.
    @inlinable @_transparent
    func unzipped(with other: Pixels) -> (even: Pixels, odd: Pixels) {
        let (a, b) = (lanes, other.lanes)
        return (
            Pixels(SIMD8<UInt32>(a[0], a[2], a[4], a[6], b[0], b[2], b[4], b[6])),
            Pixels(SIMD8<UInt32>(a[1], a[3], a[5], a[7], b[1], b[3], b[5], b[7]))
        )
    }

    /// Eight bytes, one to a lane.
    @inlinable @_transparent
    init(widening source: UnsafeRawPointer) {
        vector = Builtin.zext_Vec8xInt8_Vec8xInt32(Builtin.reinterpretCast(source.loadUnaligned(as: SIMD8<UInt8>.self)))
    }

    @inlinable @_transparent var lanes: SIMD8<UInt32> { Builtin.reinterpretCast(vector) }
    @inlinable @_transparent var channels: Channels { Channels(Builtin.bitcast_Vec8xInt32_Vec16xInt16(vector)) }
    @inlinable @_transparent
    var lowBytes: SIMD8<UInt8> { Builtin.reinterpretCast(Builtin.trunc_Vec8xInt32_Vec8xInt8(vector)) }
    @inlinable @_transparent
    var lowHalves: SIMD8<UInt16> { Builtin.reinterpretCast(Builtin.trunc_Vec8xInt32_Vec8xInt16(vector)) }

    /// All ones in the lanes whose top bit is set.
    @inlinable @_transparent
    var signs: Pixels { Pixels(Builtin.ashr_Vec8xInt32(vector, Pixels(all: 31).vector)) }
    @inlinable @_transparent
    var areAllOpaque: Bool {
        let isTranslucent = Builtin.cmp_ult_Vec8xInt32(vector, Pixels(all: 0xFF00_0000).vector)
        return UInt8(Builtin.bitcast_Vec8xInt1_Int8(isTranslucent)) == 0
    }
    /// The absolute values of the lanes, taken as signed numbers.
    @inlinable @_transparent var magnitudes: Pixels { (self ^ signs) - signs }

    /// The lesser of each two lanes, which must have their top bits clear.
    @inlinable @_transparent
    func limited(to limit: Pixels) -> Pixels { limit + ((self - limit) & (self - limit).signs) }

    @inlinable @_transparent
    static func + (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.add_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func - (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.sub_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func * (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.mul_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func & (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.and_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func | (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.or_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func ^ (a: Pixels, b: Pixels) -> Pixels { Pixels(Builtin.xor_Vec8xInt32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func & (a: Pixels, mask: UInt32) -> Pixels { a & Pixels(all: mask) }
    @inlinable @_transparent
    static func << (a: Pixels, bits: UInt32) -> Pixels {
        Pixels(Builtin.shl_Vec8xInt32(a.vector, Pixels(all: bits).vector))
    }
    @inlinable @_transparent
    static func >> (a: Pixels, bits: UInt32) -> Pixels {
        Pixels(Builtin.lshr_Vec8xInt32(a.vector, Pixels(all: bits).vector))
    }
}

/// Sixteen 16-bit lanes: two channels of each of eight pixels, with room for the product of two bytes.
@usableFromInline
struct Channels {
    @usableFromInline var vector: Builtin.Vec16xInt16

    @inlinable @_transparent init(_ vector: Builtin.Vec16xInt16) { self.vector = vector }
    @inlinable @_transparent
    init(_ lanes: SIMD16<UInt16>) { vector = Builtin.reinterpretCast(lanes) }
    @inlinable @_transparent init(all value: UInt16) { self.init(SIMD16<UInt16>(repeating: value)) }

    /// The low and the high halves of sixteen pixels.
    @inlinable @_transparent
    static func halves(ofPixelsAt source: UnsafeRawPointer) -> (low: Channels, high: Channels) {
        let pixels: Builtin.Vec16xInt32 = Builtin.reinterpretCast(source.loadUnaligned(as: SIMD16<UInt32>.self))
        let half: Builtin.Vec16xInt32 = Builtin.reinterpretCast(SIMD16<UInt32>(repeating: 16))
        return (
            Channels(Builtin.trunc_Vec16xInt32_Vec16xInt16(pixels)),
            Channels(Builtin.trunc_Vec16xInt32_Vec16xInt16(Builtin.lshr_Vec16xInt32(pixels, half)))
        )
    }

    @inlinable @_transparent var lanes: SIMD16<UInt16> { Builtin.reinterpretCast(vector) }
    @inlinable @_transparent var pixels: Pixels { Pixels(Builtin.bitcast_Vec16xInt16_Vec8xInt32(vector)) }

    /// `(x - 1) / 255`, rounded down, for x from 1 to 65,280.
    @inlinable @_transparent
    var predecessorOver255: Channels {
        #if arch(x86_64)
            // The top half of x × 257, which x86 has one instruction for.
            let factor: Builtin.Vec16xInt32 = Builtin.reinterpretCast(SIMD16<UInt32>(repeating: 257))
            let half: Builtin.Vec16xInt32 = Builtin.reinterpretCast(SIMD16<UInt32>(repeating: 16))
            let product: Builtin.Vec16xInt32 = Builtin.mul_Vec16xInt32(
                Builtin.zext_Vec16xInt16_Vec16xInt32(vector), factor)
            return Channels(Builtin.trunc_Vec16xInt32_Vec16xInt16(Builtin.lshr_Vec16xInt32(product, half)))
        #else
            return (self + (self >> 8)) >> 8
        #endif
    }

    @inlinable @_transparent
    static func + (a: Channels, b: Channels) -> Channels { Channels(Builtin.add_Vec16xInt16(a.vector, b.vector)) }
    @inlinable @_transparent
    static func - (a: Channels, b: Channels) -> Channels { Channels(Builtin.sub_Vec16xInt16(a.vector, b.vector)) }
    @inlinable @_transparent
    static func * (a: Channels, b: Channels) -> Channels { Channels(Builtin.mul_Vec16xInt16(a.vector, b.vector)) }
    @inlinable @_transparent
    static func << (a: Channels, bits: UInt16) -> Channels {
        Channels(Builtin.shl_Vec16xInt16(a.vector, Channels(all: bits).vector))
    }
    @inlinable @_transparent
    static func >> (a: Channels, bits: UInt16) -> Channels {
        Channels(Builtin.lshr_Vec16xInt16(a.vector, Channels(all: bits).vector))
    }
}

/// Starts to fetch an address into the cache. It need not be valid.
@inlinable @_transparent
func prefetch(_ address: UnsafeRawPointer) {
    Builtin.int_prefetch_RawPointer(address._rawValue, Int32(0)._value, Int32(3)._value, Int32(1)._value)
}
