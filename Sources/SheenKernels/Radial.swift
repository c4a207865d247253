import Builtin

/// Fills a block with colours that are looked up by the distance from a point, dithered by screen position.
@usableFromInline package struct Radial {
    @usableFromInline package var target: Plane<UInt32>
    /// The screen position of the target's first pixel.
    @usableFromInline package var x: Int
    @usableFromInline package var y: Int
    /// The centre on the screen, with whole numbers at the centres of pixels. It must be finite.
    @usableFromInline package var center: SIMD2<Float>
    /// How many entries of the table go to a pixel of distance.
    @usableFromInline package var entriesPerPixel: Float
    /// Two rows, of blue with red and of green with alpha, each channel as 8.8 fixed point.
    @usableFromInline package var table: Plane<UInt32>

    @inlinable
    package init(
        into target: Plane<UInt32>, x: Int, y: Int, center: SIMD2<Float>, entriesPerPixel: Float, table: Plane<UInt32>
    ) {
        self.target = target
        self.x = x
        self.y = y
        self.center = center
        self.entriesPerPixel = entriesPerPixel
        self.table = table
    }

    @inlinable @_transparent
    func run() {
        precondition(table.width > 0 && table.height == 2)
        let matrix = Dither(x: x)
        let lastEntry: Pixels = Floats(all: Float(table.width &- 1)).bits
        let blueReds: UnsafeMutablePointer<UInt32> = table.unsafeRow(0)
        let greenAlphas: UnsafeMutablePointer<UInt32> = table.unsafeRow(1)
        for row in 0..<target.height {
            let down: Float = Float(y &+ row) - center.y
            let dither: Pixels = ((matrix.thresholds(y: y &+ row) << 2) + Pixels(all: 2)).paired.pixels
            @_transparent func shade(_ column: Int) -> Pixels {
                let columns: Pixels = Pixels.laneNumbers + Pixels(all: UInt32(truncatingIfNeeded: x &+ column))
                let across: Floats = Floats(converting: columns) + Floats(all: -center.x)
                let distances: Floats = (across * across + Floats(all: down * down)).squareRoots
                let entries: Floats = distances * Floats(all: entriesPerPixel) + Floats(all: 0.5)
                // Floats that are not negative are ordered as their bits are, so no index can leave the table.
                let indices: Pixels = Floats(bits: (entries.bits & 0x7FFF_FFFF).limited(to: lastEntry)).truncated
                let blueRed: Pixels = Pixels(gathering: blueReds, at: indices) + dither
                let greenAlpha: Pixels = Pixels(gathering: greenAlphas, at: indices) + dither
                return (blueRed.channels >> 8).pixels | (greenAlpha & 0xFF00_FF00)
            }
            target.fillRow(row, shade)
        }
    }
}

/// Eight single-precision lanes. Each operation is exactly rounded and none is fused, so all CPUs agree.
@usableFromInline
struct Floats {
    @usableFromInline var vector: Builtin.Vec8xFPIEEE32

    @inlinable @_transparent init(_ vector: Builtin.Vec8xFPIEEE32) { self.vector = vector }
    @inlinable @_transparent init(all value: Float) { self.init(bits: Pixels(all: value.bitPattern)) }
    @inlinable @_transparent init(bits: Pixels) { vector = Builtin.reinterpretCast(bits.vector) }
    @inlinable @_transparent
    init(converting integers: Pixels) { vector = Builtin.sitofp_Vec8xInt32_Vec8xFPIEEE32(integers.vector) }

    @inlinable @_transparent var bits: Pixels { Pixels(Builtin.reinterpretCast(vector) as Builtin.Vec8xInt32) }
    @inlinable @_transparent var truncated: Pixels { Pixels(Builtin.fptosi_Vec8xFPIEEE32_Vec8xInt32(vector)) }
    @inlinable @_transparent var squareRoots: Floats { Floats(Builtin.int_sqrt_Vec8xFPIEEE32(vector)) }

    @inlinable @_transparent
    static func + (a: Floats, b: Floats) -> Floats { Floats(Builtin.fadd_Vec8xFPIEEE32(a.vector, b.vector)) }
    @inlinable @_transparent
    static func * (a: Floats, b: Floats) -> Floats { Floats(Builtin.fmul_Vec8xFPIEEE32(a.vector, b.vector)) }
}
