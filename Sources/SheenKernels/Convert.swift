/// Turns a block by quarters and packs it into a display's format.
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
    @usableFromInline package var source: Plane<UInt32>
    /// Clockwise, from 0 to 3.
    @usableFromInline package var quarterTurns: Int

    @inlinable
    package init(_ source: Plane<UInt32>, quarterTurns: Int, into target: Plane<UInt8>, x: Int, y: Int, layout: Layout)
    {
        self.target = target
        self.x = x
        self.y = y
        self.layout = layout
        self.source = source
        self.quarterTurns = quarterTurns
    }

    @inlinable @_transparent var width: Int { quarterTurns & 1 == 0 ? source.width : source.height }
    @inlinable @_transparent var height: Int { quarterTurns & 1 == 0 ? source.height : source.width }

    @inlinable @_transparent
    func run() {
        precondition(target.width == width * layout.bytesPerPixel && target.height == height)
        let right: Int = source.width &- 1
        let bottom: Int = source.height &- 1
        for row in 0..<height {
            let first: UnsafeMutablePointer<UInt32>
            let step: Int
            switch quarterTurns {
            case 0: (first, step) = (source.unsafeRow(row), 1)
            case 1: (first, step) = (source.unsafeRow(bottom) + row, 0 &- source.stride)
            case 2: (first, step) = (source.unsafeRow(bottom &- row) + right, -1)
            default: (first, step) = (source.unsafeRow(0) + (right &- row), source.stride)
            }
            // Constant arguments, so that inlining leaves a loop for each case.
            if quarterTurns == 0 {
                pack(row: row, from: first, step: nil)
            } else {
                pack(row: row, from: first, step: step)
            }
        }
    }

    /// - Parameter step: The distance between the source's pixels, unless they follow each other.
    @inlinable @_transparent
    func pack(row: Int, from first: UnsafeMutablePointer<UInt32>, step: Int?) {
        if layout.bytesPerPixel == 2 {
            write(row: row, from: first, step: step, bytesPerPixel: 2, isNative: false)
        } else if layout.bytesPerPixel == 3 {
            write(row: row, from: first, step: step, bytesPerPixel: 3, isNative: false)
        } else if layout.shifts == SIMD3(0, 8, 16) && layout.maxima == SIMD3(repeating: 255) {
            write(row: row, from: first, step: step, bytesPerPixel: 4, isNative: true)
        } else {
            write(row: row, from: first, step: step, bytesPerPixel: 4, isNative: false)
        }
    }

    @inlinable @_transparent
    func write(row: Int, from first: UnsafeMutablePointer<UInt32>, step: Int?, bytesPerPixel: Int, isNative: Bool) {
        let start: UnsafeMutableRawPointer = UnsafeMutableRawPointer(target.unsafeRow(row))
        let (width, layout): (Int, Layout) = (self.width, self.layout)
        // A threshold below 255 leaves 8-bit channels as they are.
        let dither: Channels = ((Pixels.ditherThresholds(x: x, y: y &+ row) << 2) + Pixels(all: 2)).paired
        var x: Int = 0
        while x < width & ~7 {
            let words: Pixels = layout.words(
                for: Self.fetch(first, step: step, x: x, last: 7), dither: dither, isNative: isNative)
            Self.store(words, bytesPerPixel: bytesPerPixel, at: start + x &* bytesPerPixel)
            x &+= 8
        }
        guard x < width else { return }
        let words: Pixels = layout.words(
            for: Self.fetch(first, step: step, x: x, last: width &- x &- 1), dither: dither, isNative: isNative)
        var tail: SIMD8<UInt32> = .zero
        Self.store(words, bytesPerPixel: bytesPerPixel, at: &tail)
        (start + x &* bytesPerPixel).copyMemory(from: &tail, byteCount: (width &- x) &* bytesPerPixel)
    }

    /// The pixels from a column on, of which those up to the lane `last` matter.
    @inlinable @_transparent
    static func fetch(_ first: UnsafeMutablePointer<UInt32>, step: Int?, x: Int, last: Int) -> Pixels {
        guard let step else { return Pixels(loading: first + x) }
        return Pixels { first[(x &+ min($0, last)) &* step] }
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
    func words(for pixels: Pixels, dither: Channels, isNative: Bool) -> Pixels {
        if isNative { return pixels | Pixels(all: filler) }
        let blueRedMaxima: Channels = Pixels(all: maxima.x | maxima.z &<< 16).channels
        let blueRed: Pixels = (pixels.blueRed * blueRedMaxima + dither).predecessorOver255.pixels
        let green: Pixels = (pixels.greenAlpha * Pixels(all: maxima.y).channels + dither).predecessorOver255.pixels
        let (blue, red): (Pixels, Pixels) = ((blueRed & 0xFFFF) << (shifts.x & 31), (blueRed >> 16) << (shifts.z & 31))
        return blue | (green << (shifts.y & 31)) | red | Pixels(all: filler)
    }
}
