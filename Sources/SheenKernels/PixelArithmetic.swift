// Pixels are premultiplied ARGB words. Every division by 255 is exactly rounded, so all CPUs give the same bytes.

extension Pixels {
    @inlinable @_transparent static var laneNumbers: Pixels { Pixels(SIMD8<UInt32>(0, 1, 2, 3, 4, 5, 6, 7)) }

    @inlinable @_transparent
    init(blueRed: Channels, greenAlpha: Channels) {
        #if arch(x86_64)
            // The optimiser would merge a 16-bit shift with the division before it, which is otherwise one instruction.
            self = blueRed.pixels | (greenAlpha.pixels << 8)
        #else
            self = blueRed.pixels | (greenAlpha << 8).pixels
        #endif
    }

    // Taking alternate bytes needs no shuffle.
    @inlinable @_transparent var blueRed: Channels { (self & 0x00FF_00FF).channels }
    @inlinable @_transparent var greenAlpha: Channels { channels >> 8 }

    /// For lanes below 65,536: each lane's value, for both channels of its pixel.
    @inlinable @_transparent var paired: Channels { (self | (self << 16)).channels }

    @inlinable @_transparent
    func scaled(by factor: Channels) -> Pixels {
        Pixels(blueRed: (blueRed * factor).over255, greenAlpha: (greenAlpha * factor).over255)
    }

    /// Porter and Duff's source-over.
    @inlinable @_transparent
    func over(_ backdrop: Pixels) -> Pixels { self + backdrop.scaled(by: (self >> 24).paired.complement) }

    /// `amount` 255ths of the way from these pixels to `other`.
    @inlinable @_transparent
    func mixed(with other: Pixels, by amount: Channels) -> Pixels {
        let rest: Channels = amount.complement
        return Pixels(
            blueRed: (blueRed * rest + other.blueRed * amount).over255,
            greenAlpha: (greenAlpha * rest + other.greenAlpha * amount).over255)
    }

    @inlinable @_transparent
    func store(to target: UnsafeMutableRawPointer) { target.storeBytes(of: lanes, as: SIMD8<UInt32>.self) }

    /// The first `count` of these lanes, and the rest of `other`'s.
    @inlinable @_transparent
    func first(_ count: Int, then other: Pixels) -> Pixels {
        let wanted: Pixels = (Pixels.laneNumbers + Pixels(all: UInt32(truncatingIfNeeded: 0 &- count))).signs
        return other ^ ((self ^ other) & wanted)
    }
}

extension Channels {
    /// The nearest integer to x / 255.
    @inlinable @_transparent var over255: Channels { (self + Channels(all: 128)).predecessorOver255 }

    /// 255 - x.
    @inlinable @_transparent var complement: Channels { (pixels ^ Pixels(all: 0x00FF_00FF)).channels }
}
