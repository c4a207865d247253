// A channel becomes (level × maximum + 4 × threshold + 1) / 255, rounded down. That leaves 8-bit channels as they are.

extension Convert.Layout {
    /// The layouts that have a faster way to the same words.
    @usableFromInline
    enum Kind {
        case native
        case rgb565
        case other
    }

    @inlinable @_transparent
    var isNative: Bool { has(shifts: (0, 8, 16), maxima: (255, 255, 255)) }

    @inlinable @_transparent
    var isRGB565: Bool { has(shifts: (0, 5, 11), maxima: (31, 63, 31)) && filler == 0 }

    @inlinable @_transparent
    func has(shifts: (UInt32, UInt32, UInt32), maxima: (UInt32, UInt32, UInt32)) -> Bool {
        (self.shifts.x, self.shifts.y, self.shifts.z) == shifts
            && (self.maxima.x, self.maxima.y, self.maxima.z) == maxima
    }

    @inlinable @_transparent
    func words(for pixels: Pixels, thresholds: Pixels, as kind: Kind) -> Pixels {
        if case .native = kind { return pixels | Pixels(all: filler) }
        let dither: Channels = ((thresholds << 2) + Pixels(all: 2)).paired
        let blueRedMaxima: Channels = Pixels(all: maxima.x | maxima.z &<< 16).channels
        let blueRed: Pixels = (pixels.blueRed * blueRedMaxima + dither).predecessorOver255.pixels
        let green: Pixels = (pixels.greenAlpha * Pixels(all: maxima.y).channels + dither).predecessorOver255.pixels
        let blue: Pixels = (blueRed & 0xFFFF) << (shifts.x & 31)
        let red: Pixels = (blueRed >> 16) << (shifts.z & 31)
        return blue | (green << (shifts.y & 31)) | red | Pixels(all: filler)
    }

    /// Like ``words(for:thresholds:as:)``, for 16-bit words: sixteen at a time, with a vector for each channel.
    @inlinable @_transparent
    func shortWords<CPU: InstructionSet>(
        forPixelsAt source: UnsafeRawPointer, thresholds: Pixels, as kind: Kind, on cpu: CPU.Type
    ) -> Channels {
        let (first, second) = (Pixels(loading: source), Pixels(loading: source + 32))
        if case .rgb565 = kind, let words = CPU.rgb565(first.lanes, second.lanes, thresholds: thresholds.lanes) {
            return Channels(words)
        }
        let (blue, green, red) = Channels.levels(ofPixelsAt: source)
        let eight: SIMD8<UInt16> = thresholds.lowHalves
        let dither: Channels = (Channels(SIMD16<UInt16>(lowHalf: eight, highHalf: eight)) << 2) + Channels(all: 1)
        if case .rgb565 = kind {
            return Channels(
                topBitsOfBlue: Self.reduce(blue, to: 5, dither: dither),
                green: Self.reduce(green, to: 6, dither: dither),
                red: Self.reduce(red, to: 5, dither: dither))
        }
        @_transparent func field(_ levels: Channels, _ channel: Int) -> Pixels {
            let maximum = Channels(all: UInt16(truncatingIfNeeded: maxima[channel]))
            let value: Channels = (levels * maximum + (dither + Channels(all: 1))).predecessorOver255
            return (value << UInt16(truncatingIfNeeded: shifts[channel] & 15)).pixels
        }
        let fillers = Channels(all: UInt16(truncatingIfNeeded: filler))
        return (field(blue, 0) | field(green, 1) | field(red, 2) | fillers.pixels).channels
    }

    /// Leaves a channel of five or six bits at the top of each lane, without a division.
    ///
    /// Both terms are scaled by about 2^(16 - bits) / 255. For no level or threshold does the error reach those bits.
    @inlinable @_transparent
    static func reduce(_ levels: Channels, to bits: UInt16, dither: Channels) -> Channels {
        levels * Channels(all: 257 &- (256 &>> bits)) + ((dither * Channels(all: 257)) >> bits)
    }
}
