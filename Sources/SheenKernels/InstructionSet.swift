/// The operations that a CPU has instructions for, but that the compiler does not find by itself. They give the same
/// results on every CPU.
@usableFromInline package protocol InstructionSet {
    /// Whether ``shuffle(_:by:)`` is quicker than loading each lane from memory.
    static var canShuffle: Bool { get }
    /// The lanes at those indices, which are below 8.
    static func shuffle(_ lanes: SIMD8<UInt32>, by indices: SIMD8<UInt32>) -> SIMD8<UInt32>
    /// Levels that are so many 256ths of the way from `a` to `b`, rounded to the nearest. The weights are below 256.
    static func interpolate(_ a: SIMD16<UInt16>, _ b: SIMD16<UInt16>, by weights: SIMD16<UInt16>) -> SIMD16<UInt16>
    /// Twice eight pixels as RGB565, each eight dithered by the thresholds. Nil if the general way is as quick.
    static func rgb565(_ first: SIMD8<UInt32>, _ second: SIMD8<UInt32>, thresholds: SIMD8<UInt32>) -> SIMD16<UInt16>?
}

#if canImport(SheenKernelsNEON)
    import SheenKernelsNEON
#endif

/// What every CPU of this architecture has: SSE2, NEON or neither.
@usableFromInline package enum Baseline: InstructionSet {
    @inlinable @_transparent
    package static var canShuffle: Bool {
        #if arch(arm64)
            true
        #else
            false
        #endif
    }

    @inlinable @_transparent
    package static func shuffle(_ lanes: SIMD8<UInt32>, by indices: SIMD8<UInt32>) -> SIMD8<UInt32> {
        #if arch(arm64)
            let source = Pixels(lanes)
            let bytes: Pixels = Pixels(indices) * Pixels(all: 0x0404_0404) + Pixels(all: 0x0302_0100)
            return Pixels(
                low: sheen_vqtbl2q(source.low, source.high, bytes.low),
                high: sheen_vqtbl2q(source.low, source.high, bytes.high)
            ).lanes
        #else
            @_transparent func lane(_ index: Int) -> UInt32 { lanes[Int(truncatingIfNeeded: indices[index] & 7)] }
            return Pixels(gathering: lane).lanes
        #endif
    }

    @inlinable @_transparent
    package static func interpolate(_ a: SIMD16<UInt16>, _ b: SIMD16<UInt16>, by weights: SIMD16<UInt16>)
        -> SIMD16<UInt16>
    {
        #if canImport(SheenKernelsNEON)
            let (difference, factors) = ((Channels(b) - Channels(a)).pixels, (Channels(weights) << 7).pixels)
            let step = Pixels(
                low: sheen_vqrdmulhq(difference.low, factors.low), high: sheen_vqrdmulhq(difference.high, factors.high))
            return (Channels(a) + step.channels).lanes
        #else
            let rest: Channels = Channels(all: 256) - Channels(weights)
            return ((Channels(a) * rest + Channels(b) * Channels(weights) + Channels(all: 128)) >> 8).lanes
        #endif
    }

    @inlinable @_transparent
    package static func rgb565(_ first: SIMD8<UInt32>, _ second: SIMD8<UInt32>, thresholds: SIMD8<UInt32>)
        -> SIMD16<UInt16>?
    { nil }
}

/// Eight pixels with room in each channel, which stay so from one interpolation to the next.
@usableFromInline
struct WidePixels {
    @usableFromInline var blueRed: Channels
    @usableFromInline var greenAlpha: Channels

    @inlinable @_transparent
    init(_ pixels: Pixels) {
        blueRed = pixels.blueRed
        greenAlpha = pixels.greenAlpha
    }

    @inlinable @_transparent var pixels: Pixels { Pixels(blueRed: blueRed, greenAlpha: greenAlpha) }

    /// `weights` 256ths of the way from these pixels to `other`.
    @inlinable @_transparent
    func interpolated<CPU: InstructionSet>(to other: WidePixels, by weights: Channels, on cpu: CPU.Type) -> WidePixels {
        var result = self
        result.blueRed = Channels(CPU.interpolate(blueRed.lanes, other.blueRed.lanes, by: weights.lanes))
        result.greenAlpha = Channels(CPU.interpolate(greenAlpha.lanes, other.greenAlpha.lanes, by: weights.lanes))
        return result
    }

    /// Porter and Duff's source-over.
    @inlinable @_transparent
    func over(_ backdrop: Pixels) -> Pixels {
        pixels + backdrop.scaled(by: (greenAlpha.pixels >> 16).paired.complement)
    }
}
