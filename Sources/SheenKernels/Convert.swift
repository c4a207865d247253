/// Packs a block into a display's format.
///
/// The target is scan-out memory, which is slow to read and has no slack: it is written once, in order, and exactly.
@usableFromInline package struct Convert {
    @usableFromInline package struct Layout: Equatable, Sendable {
        @usableFromInline package var bytesPerPixel: Int
        /// For blue, green and red: the lowest bit and the highest value, which is at most 255.
        @usableFromInline package var shifts: SIMD3<UInt32>
        @usableFromInline package var maxima: SIMD3<UInt32>
        /// Bits that are set in every pixel.
        @usableFromInline package var filler: UInt32

        @inlinable
        package init(bytesPerPixel: Int, shifts: SIMD3<UInt32>, maxima: SIMD3<UInt32>, filler: UInt32) {
            self.bytesPerPixel = bytesPerPixel
            self.shifts = shifts
            self.maxima = maxima
            self.filler = filler
        }
    }

    @usableFromInline package var target: Plane<UInt8>
    /// The position of the target's first pixel on the display, which dithering follows.
    @usableFromInline package var x: Int
    @usableFromInline package var y: Int
    @usableFromInline package var layout: Layout
    /// If it is narrower than the target, it is eight pixels that repeat along each row.
    @usableFromInline package var source: Plane<UInt32>

    @inlinable
    package init(_ source: Plane<UInt32>, into target: Plane<UInt8>, x: Int, y: Int, layout: Layout) {
        self.target = target
        self.x = x
        self.y = y
        self.layout = layout
        self.source = source
    }

    // Constant arguments, so that inlining leaves a loop for each case.
    @inlinable @_transparent
    func run() {
        if layout.bytesPerPixel == 2 {
            write(bytesPerPixel: 2, isNative: false)
        } else if layout.bytesPerPixel == 3 {
            write(bytesPerPixel: 3, isNative: false)
        } else if layout.shifts == SIMD3(0, 8, 16) && layout.maxima == SIMD3(repeating: 255) {
            write(bytesPerPixel: 4, isNative: true)
        } else {
            write(bytesPerPixel: 4, isNative: false)
        }
    }

    @inlinable @_transparent
    func write(bytesPerPixel: Int, isNative: Bool) {
        let width = target.width / bytesPerPixel
        let layout: Layout = self.layout
        let repeats: Bool = source.width < width
        precondition(
            source.height == target.height && (repeats ? source.width == 8 && width & 7 == 0 : source.width == width))
        for row in 0..<target.height {
            let from: UnsafeMutablePointer<UInt32> = source.unsafeRow(row)
            let to = UnsafeMutableRawPointer(target.unsafeRow(row))
            // A threshold below 255 leaves 8-bit channels as they are.
            let dither: Pixels = (Pixels.ditherThresholds(x: x, y: y &+ row) << 2) + Pixels(all: 2)
            var x = 0
            if repeats {
                let words: Pixels = layout.words(for: Pixels(loading: from), dither: dither, isNative: isNative)
                while x < width {
                    Self.store(words, bytesPerPixel: bytesPerPixel, at: to + x &* bytesPerPixel)
                    x &+= 8
                }
            } else if bytesPerPixel == 2 {
                x = layout.writeShortWords(from: from, count: width, dither: dither, to: to)
            }
            while x < width & ~7 {
                let words: Pixels = layout.words(for: Pixels(loading: from + x), dither: dither, isNative: isNative)
                Self.store(words, bytesPerPixel: bytesPerPixel, at: to + x &* bytesPerPixel)
                x &+= 8
            }
            guard x < width else { continue }
            var tail: SIMD8<UInt32> = .zero
            Self.store(
                layout.words(for: Pixels(loading: from + x), dither: dither, isNative: isNative),
                bytesPerPixel: bytesPerPixel, at: &tail)
            (to + x &* bytesPerPixel).copyMemory(from: &tail, byteCount: (width &- x) &* bytesPerPixel)
        }
    }

    @inlinable @_transparent
    static func store(_ words: Pixels, bytesPerPixel: Int, at place: UnsafeMutableRawPointer) {
        switch bytesPerPixel {
        case 2:
            place.storeBytes(of: words.lowHalves, as: SIMD8<UInt16>.self)
        case 3:
            let lanes: SIMD8<UInt32> = words.lanes
            @_transparent func pair(_ index: Int) -> UInt64 {
                UInt64(lanes[index]) | UInt64(lanes[index &+ 1]) &<< 24
            }
            place.storeBytes(of: pair(0) | pair(2) &<< 48, as: UInt64.self)
            place.storeBytes(of: pair(2) &>> 16 | pair(4) &<< 32, toByteOffset: 8, as: UInt64.self)
            place.storeBytes(of: pair(4) &>> 32 | pair(6) &<< 16, toByteOffset: 16, as: UInt64.self)
        default:
            words.store(to: place)
        }
    }
}

extension Convert.Layout {
    @inlinable @_transparent
    func words(for pixels: Pixels, dither thresholds: Pixels, isNative: Bool) -> Pixels {
        if isNative { return pixels | Pixels(all: filler) }
        let dither: Channels = thresholds.paired
        let blueRedMaxima: Channels = Pixels(all: maxima.x | maxima.z &<< 16).channels
        let blueRed: Pixels = (pixels.blueRed * blueRedMaxima + dither).predecessorOver255.pixels
        let green: Pixels = (pixels.greenAlpha * Pixels(all: maxima.y).channels + dither).predecessorOver255.pixels
        let blue: Pixels = (blueRed & 0xFFFF) << (shifts.x & 31)
        let red: Pixels = (blueRed >> 16) << (shifts.z & 31)
        return blue | (green << (shifts.y & 31)) | red | Pixels(all: filler)
    }

    /// The same for 16-bit words, sixteen at a time and with a vector for each channel. It says how many it wrote.
    @inlinable @_transparent
    func writeShortWords(
        from source: UnsafePointer<UInt32>, count: Int, dither thresholds: Pixels, to target: UnsafeMutableRawPointer
    ) -> Int {
        let eight: SIMD8<UInt16> = thresholds.lowHalves
        let dither = Channels(SIMD16<UInt16>(lowHalf: eight, highHalf: eight))
        @_transparent func field(_ levels: Channels, _ channel: Int) -> Pixels {
            let maximum = Channels(all: UInt16(truncatingIfNeeded: maxima[channel]))
            return ((levels * maximum + dither).predecessorOver255 << UInt16(truncatingIfNeeded: shifts[channel] & 15))
                .pixels
        }
        var x = 0
        while x < count & ~15 {
            let (blueGreen, redAlpha) = Channels.halves(ofPixelsAt: source + x)
            let words: Pixels =
                field(blueGreen.pixels.blueRed, 0) | field(blueGreen >> 8, 1) | field(redAlpha.pixels.blueRed, 2)
            (words | Pixels(all: filler).paired.pixels).store(to: target + 2 &* x)
            x &+= 16
        }
        return x
    }
}
