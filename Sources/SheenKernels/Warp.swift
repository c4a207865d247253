/// Samples a picture bilinearly along slanted lines, which turns it by any angle. Its outermost pixels must be clear.
@usableFromInline package struct Warp {
    /// A position in the source, as 16.16 fixed point, with whole numbers at the centres of pixels. Arithmetic wraps.
    @usableFromInline package typealias Position = SIMD2<UInt32>

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Plane<UInt32>
    /// What the target's first pixel shows, and how that moves from column to column and from row to row.
    @usableFromInline package var start: Position
    @usableFromInline package var columnStep: Position
    @usableFromInline package var rowStep: Position

    @inlinable
    package init(
        _ source: Plane<UInt32>, into target: Plane<UInt32>, start: Position, columnStep: Position, rowStep: Position
    ) {
        self.target = target
        self.source = source
        self.start = start
        self.columnStep = columnStep
        self.rowStep = rowStep
    }

    @inlinable @_transparent
    func run() {
        precondition(source.width >= 2 && source.width < 32_768 && source.height >= 2 && source.height < 32_768)
        // Just short of the last pixel, so that there is always one to the right and one below.
        let lastX = Pixels(all: UInt32(truncatingIfNeeded: (source.width &- 1) &<< 16 &- 1))
        let lastY = Pixels(all: UInt32(truncatingIfNeeded: (source.height &- 1) &<< 16 &- 1))
        let upper: UnsafeMutablePointer<UInt32> = source.unsafeRow(0)
        let lower: UnsafeMutablePointer<UInt32> = source.unsafeRow(1)
        let stride = Pixels(all: UInt32(truncatingIfNeeded: source.stride))
        var first: Position = start
        for row in 0..<target.height {
            var xs: Pixels = Pixels(all: first.x) + Pixels.laneNumbers * Pixels(all: columnStep.x)
            var ys: Pixels = Pixels(all: first.y) + Pixels.laneNumbers * Pixels(all: columnStep.y)
            @_transparent func sample(_: Int) -> Pixels {
                let isOutside: Pixels = (xs | ys | (lastX - xs) | (lastY - ys)).signs
                // A position outside the source reads its first pixel, which is clear.
                let x: Pixels = xs ^ (xs & isOutside)
                let y: Pixels = ys ^ (ys & isOutside)
                xs = xs + Pixels(all: columnStep.x &* 8)
                ys = ys + Pixels(all: columnStep.y &* 8)
                if isOutside.areAllSet { return Pixels(all: 0) }

                let indices: Pixels = (y >> 16) * stride + (x >> 16)
                let across: Channels = ((x >> 8) & 0xFF).paired
                let (topLeft, topRight) = Pixels.pairs(gathering: upper, at: indices)
                let (bottomLeft, bottomRight) = Pixels.pairs(gathering: lower, at: indices)
                return topLeft.mixed(with: topRight, by: across)
                    .mixed(with: bottomLeft.mixed(with: bottomRight, by: across), by: ((y >> 8) & 0xFF).paired)
            }
            target.fillRow(row, sample)
            first &+= rowStep
        }
    }
}
