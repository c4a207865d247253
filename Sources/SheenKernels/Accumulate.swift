/// Turns the signed areas that a path's edges have left in some rows of cells into tiles, and clears those cells.
@usableFromInline package struct Accumulate {
    /// The area of a whole pixel, as a power of two.
    @inlinable @_transparent static var areaBits: UInt32 { 17 }

    /// Each cell holds the change in covered area from the pixel on its left. The width is a multiple of eight.
    @usableFromInline package var cells: Plane<Int32>
    /// A bit for each eight cells, set if any of them may not be zero. No bit past the cells may be set.
    @usableFromInline package var touched: Plane<UInt32>
    /// The column, as the tiles count them, of the first cell.
    @usableFromInline package var left: Int
    @usableFromInline package var isEvenOdd: Bool
    /// The output. After the tiles that it already holds, it must have room for a tile for each eight cells.
    @usableFromInline package var tiles: UnsafeMutablePointer<Tile>
    /// The first element is the number of tiles so far. Each later one is set to their number after a row.
    @usableFromInline package var rowStarts: UnsafeMutablePointer<Int>

    @inlinable
    package init(
        cells: Plane<Int32>, touched: Plane<UInt32>, left: Int, isEvenOdd: Bool,
        intoUnsafe tiles: UnsafeMutablePointer<Tile>, rowStarts: UnsafeMutablePointer<Int>
    ) {
        self.cells = cells
        self.touched = touched
        self.left = left
        self.isEvenOdd = isEvenOdd
        self.tiles = tiles
        self.rowStarts = rowStarts
    }

    @inlinable @_transparent
    func run() {
        let whole = Pixels(all: 1 &<< Self.areaBits)
        var tile: UnsafeMutablePointer<Tile> = tiles + rowStarts[0]
        for y in 0..<cells.height {
            var carried = Pixels(all: 0)
            for word in 0..<touched.width {
                var bits: UInt32 = touched.unsafeRow(y)[word]
                touched.unsafeRow(y)[word] = 0
                while bits != 0 {
                    let x: Int = 8 &* (32 &* word &+ bits.trailingZeroBitCount)
                    bits &= bits &- 1
                    let areas: Pixels = Pixels(loading: cells.unsafeRow(y) + x).runningSums + carried
                    Pixels(all: 0).store(to: cells.unsafeRow(y) + x)
                    carried = Pixels(all: areas.lanes[7])

                    // Even-odd coverage falls again from one whole pixel to two, and then repeats.
                    let covered: Pixels =
                        isEvenOdd
                        ? whole - ((areas & (2 &<< Self.areaBits &- 1)) - whole).magnitudes
                        : areas.magnitudes.limited(to: whole)
                    let levels: Pixels = ((covered << 8) - covered + (whole >> 1)) >> Self.areaBits
                    tile.initialize(to: Tile(coverage: levels.lowBytes, x: Int32(truncatingIfNeeded: left &+ x)))
                    tile += 1
                }
            }
            rowStarts[y &+ 1] = tile - tiles
        }
    }
}

extension Pixels {
    /// Each lane plus all lanes before it.
    @inlinable @_transparent
    var runningSums: Pixels {
        let a: SIMD8<UInt32> = lanes
        let b: SIMD8<UInt32> = (self + Pixels(SIMD8<UInt32>(0, a[0], a[1], a[2], 0, a[4], a[5], a[6]))).lanes
        let c: SIMD8<UInt32> = (Pixels(b) + Pixels(SIMD8<UInt32>(0, 0, b[0], b[1], 0, 0, b[4], b[5]))).lanes
        return Pixels(c) + Pixels(SIMD8<UInt32>(0, 0, 0, 0, c[3], c[3], c[3], c[3]))
    }
}
