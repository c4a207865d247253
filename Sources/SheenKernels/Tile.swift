/// Eight pixels of one row that a path's edge passes through. A path is kept as these alone, so its cost follows the
/// length of its outline and not its area.
@usableFromInline package struct Tile: BitwiseCopyable {
    /// Each pixel's coverage. It comes first, so that eight bytes can be loaded from any lane without leaving the tile.
    @usableFromInline package var coverage: SIMD8<UInt8>
    /// The first column.
    @usableFromInline package var x: Int32
    /// Padding, since a load of eight bytes from the last lane of ``coverage`` reaches past ``x``.
    @usableFromInline var padding: UInt32 = 0

    @inlinable @_transparent
    package init(coverage: SIMD8<UInt8>, x: Int32) {
        self.coverage = coverage
        self.x = x
    }

    /// The coverage from the end of this tile to the next one, or to the end of the row.
    @inlinable @_transparent package var level: UInt8 { coverage[7] }

    @inlinable @_transparent
    package func isLike(_ other: Tile) -> Bool {
        x == other.x && unsafeBitCast(coverage, to: UInt64.self) == unsafeBitCast(other.coverage, to: UInt64.self)
    }
}
