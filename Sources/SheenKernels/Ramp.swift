/// Fills a block with colour that changes evenly along x and y, dithered by screen position.
@usableFromInline package struct Ramp {
    /// Blue, green, red and alpha, each as 8.24 fixed point. Arithmetic wraps, so a step may be negative.
    @usableFromInline package typealias Levels = SIMD4<UInt32>

    @usableFromInline package var target: Plane<UInt32>
    /// The screen position of the target's first pixel.
    @usableFromInline package var x: Int
    @usableFromInline package var y: Int
    @usableFromInline package var start: Levels
    @usableFromInline package var columnStep: Levels
    @usableFromInline package var rowStep: Levels

    @inlinable
    package init(into target: Plane<UInt32>, x: Int, y: Int, start: Levels, columnStep: Levels, rowStep: Levels) {
        self.target = target
        self.x = x
        self.y = y
        self.start = start
        self.columnStep = columnStep
        self.rowStep = rowStep
    }

    @inlinable @_transparent
    func run() {
        // Each vector steps before it is packed, which takes fewer registers, so a row starts one step early.
        var first: Levels = start &- 8 &* columnStep
        let matrix = Dither(x: x)
        for row in 0..<target.height {
            // Where only the dither changes from row to row, it repeats after eight.
            if row >= 8 && rowStep == .zero {
                let earlier: UnsafeMutablePointer<UInt32> = target.unsafeRow(row &- 8)
                target.updateRow(row) { _, x in Pixels(loading: earlier + x) }
                continue
            }
            // Thresholds sit mid-step, which leaves 1/128 of a level for rounding errors at 0 and at 255. They repeat
            // every eight pixels, so adding them once serves the whole row.
            let dither: Pixels = (matrix.thresholds(y: y &+ row) << 18) + Pixels(all: 1 << 17)
            var blue: Pixels = lanes(0, from: first) + dither
            var green: Pixels = lanes(1, from: first) + dither
            var red: Pixels = lanes(2, from: first) + dither
            var alpha: Pixels = lanes(3, from: first) + dither
            @_transparent func advance(_: Pixels, _: Int) -> Pixels {
                blue = blue + stride(0)
                green = green + stride(1)
                red = red + stride(2)
                alpha = alpha + stride(3)
                return Pixels(topBytesOfBlue: blue, green: green, red: red, alpha: alpha)
            }
            target.updateRow(row, advance)
            first &+= rowStep
        }
    }

    @inlinable @_transparent
    func lanes(_ channel: Int, from first: Levels) -> Pixels {
        Pixels(all: first[channel]) + Pixels.laneNumbers * Pixels(all: columnStep[channel])
    }

    @inlinable @_transparent
    func stride(_ channel: Int) -> Pixels { Pixels(all: columnStep[channel] &* 8) }
}
