/// The thresholds of an 8 × 8 ordered dither, for eight pixels side by side.
///
/// Bayer's matrix is the bits of x ^ y and of y, interleaved and reversed. That splits into a part for the column and
/// a part for the row, and so a row costs one vector operation.
@usableFromInline
struct Dither {
    @usableFromInline let columns: Pixels

    /// For the pixels from column `x` rightwards.
    @inlinable @_transparent
    init(x: Int) {
        let x: Pixels = Pixels.laneNumbers + Pixels(all: UInt32(truncatingIfNeeded: x))
        columns = ((x & 1) << 5) | ((x & 2) << 2) | ((x & 4) >> 1)
    }

    /// The thresholds for row `y`, each from 0 to 63.
    @inlinable @_transparent
    func thresholds(y: Int) -> Pixels {
        let y = UInt32(truncatingIfNeeded: y)
        let spread: UInt32 = (y & 1) &<< 4 | (y & 2) &<< 1 | (y & 4) &>> 2
        return columns ^ Pixels(all: 3 &* spread)
    }
}
