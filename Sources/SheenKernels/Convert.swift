/// Turns a block by quarters and packs it into a display's format.
///
/// The target is scan-out memory, which is slow to read and has no slack: it is written once, in order, and exactly.
package struct Convert {
    package struct Layout: Equatable, Sendable {
        package var bytesPerPixel: Int
        /// For blue, green and red: the lowest bit and the highest value, which is at most 255.
        package var shifts: SIMD3<UInt32>
        package var maxima: SIMD3<UInt32>
        /// Bits that are set in every pixel.
        package var filler: UInt32

        @inlinable
        package init(bytesPerPixel: Int, shifts: SIMD3<UInt32>, maxima: SIMD3<UInt32>, filler: UInt32) {
            self.bytesPerPixel = bytesPerPixel
            self.shifts = shifts
            self.maxima = maxima
            self.filler = filler
        }
    }

    package var target: Plane<UInt8>
    /// The position of the target's first pixel on the display, which dithering follows.
    package var x: Int
    package var y: Int
    package var layout: Layout
    package var source: Plane<UInt32>
    /// Clockwise, from 0 to 3.
    package var quarterTurns: Int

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

    @inlinable @inline(__always) var width: Int { quarterTurns & 1 == 0 ? source.width : source.height }
    @inlinable @inline(__always) var height: Int { quarterTurns & 1 == 0 ? source.height : source.width }

    @inlinable @inline(__always)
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
            if quarterTurns == 0 {
                pack(row: row) { x, _ in Pixels(loading: first + x) }
            } else {
                pack(row: row) { x, last in Pixels { first[(x &+ min($0, last)) &* step] } }
            }
        }
    }

    /// - Parameter fetch: Gives the pixels from a column on, of which those up to the lane `last` matter.
    @inlinable @inline(__always)
    func pack(row: Int, fetch: (_ x: Int, _ last: Int) -> Pixels) {
        let filler: Pixels = Pixels(all: layout.filler)
        if layout.bytesPerPixel == 4 && layout.shifts == SIMD3(0, 8, 16) && layout.maxima == SIMD3(repeating: 255) {
            write(row: row, bytesPerPixel: 4) { x, last in fetch(x, last) | filler }
            return
        }
        // A threshold below 255 leaves 8-bit channels as they are.
        let dither: Channels = ((Pixels.ditherThresholds(x: x, y: y &+ row) << 2) + Pixels(all: 2)).paired
        let blueRedMaxima: Channels = Pixels(all: layout.maxima.x | layout.maxima.z &<< 16).channels
        let greenMaximum: Channels = Pixels(all: layout.maxima.y).channels
        let shifts: SIMD3<UInt32> = layout.shifts & 31
        @inline(__always) func packed(_ x: Int, _ last: Int) -> Pixels {
            let pixels: Pixels = fetch(x, last)
            let blueRed: Pixels = (pixels.blueRed * blueRedMaxima + dither).predecessorOver255.pixels
            let green: Pixels = (pixels.greenAlpha * greenMaximum + dither).predecessorOver255.pixels
            return ((blueRed & 0xFFFF) << shifts.x) | (green << shifts.y) | ((blueRed >> 16) << shifts.z) | filler
        }
        switch layout.bytesPerPixel {
        case 2: write(row: row, bytesPerPixel: 2, packed)
        case 3: write(row: row, bytesPerPixel: 3, packed)
        default: write(row: row, bytesPerPixel: 4, packed)
        }
    }

    @inlinable @inline(__always)
    func write(row: Int, bytesPerPixel: Int, _ words: (_ x: Int, _ last: Int) -> Pixels) {
        let start: UnsafeMutableRawPointer = UnsafeMutableRawPointer(target.unsafeRow(row))
        let width: Int = self.width
        let whole: Int = width & ~7
        var x: Int = 0
        while x < whole {
            Self.store(words(x, 7), bytesPerPixel: bytesPerPixel, at: start + x &* bytesPerPixel)
            x &+= 8
        }
        guard x < width else { return }
        var tail: SIMD8<UInt32> = .zero
        withUnsafeMutablePointer(to: &tail) { tail in
            Self.store(words(x, width &- x &- 1), bytesPerPixel: bytesPerPixel, at: tail)
            (start + x &* bytesPerPixel).copyMemory(from: tail, byteCount: (width &- x) &* bytesPerPixel)
        }
    }

    @inlinable @inline(__always)
    static func store(_ words: Pixels, bytesPerPixel: Int, at place: UnsafeMutableRawPointer) {
        switch bytesPerPixel {
        case 2:
            place.storeBytes(of: words.lowHalves, as: SIMD8<UInt16>.self)
        case 3:
            let lanes: SIMD8<UInt32> = words.lanes
            @inline(__always) func pair(_ index: Int) -> UInt64 {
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
