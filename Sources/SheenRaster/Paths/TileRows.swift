import SheenKernels

/// The tiles of some rows that follow each other.
struct TileRows {
    /// The first row, on the screen.
    var top: Int
    /// There may be spare ones after those of the last row.
    var tiles: [Tile] = []
    /// The index of each row's first tile, and then the number of tiles.
    var starts: [Int] = [0]

    /// The tiles' indices. The rows may lie outside those that it has, and are then empty.
    @inline(__always)
    func indices(inRows rows: Range<Int>) -> Range<Int> {
        start(ofRow: rows.lowerBound)..<start(ofRow: rows.upperBound)
    }

    /// Adds the rows that come next.
    @_optimize(speed)
    mutating func append(_ rows: Range<Int>, of other: TileRows) {
        let taken = other.indices(inRows: rows)
        let shift = tiles.count - taken.lowerBound
        tiles += other.tiles[taken]
        let known = starts.count
        starts += repeatElement(0, count: rows.count)
        var added = starts.mutableSpan
        for index in 0..<rows.count { added[known + index] = other.start(ofRow: rows.lowerBound + index + 1) + shift }
    }

    /// Lends the first tile and the first start to a kernel that fills them in.
    @inline(__always)
    mutating func withUnsafeMemory(_ body: (UnsafeMutablePointer<Tile>, UnsafeMutablePointer<Int>) -> Void) {
        body(&tiles, &starts)
    }

    @inline(__always)
    private func start(ofRow y: Int) -> Int { starts[min(max(0, y - top), starts.count - 1)] }
}
