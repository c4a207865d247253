import SheenBase
import SheenValues

/// The ten digits of one script in one font, in a cell that each of them fits.
struct TabularDigits {
    /// The code point of the script's 0.
    let zero: UInt32

    /// Each digit's usual glyph, and the glyph of the font's `tnum` feature, which is the same one if it has none.
    private let glyphs: [(usual: UInt32, tabular: UInt32)]
    /// In ems.
    private let cell: Double

    init(from zero: UInt32, in typeface: Typeface) {
        let table = typeface.substitutions
        self.zero = zero
        glyphs = (zero..<zero + 10).compactMap(Unicode.Scalar.init).map { digit in
            let usual = typeface.index(of: digit)
            return (usual, table.substitute(for: Int(usual), byFeature: "tnum").map { UInt32($0) } ?? usual)
        }
        cell = glyphs.reduce(0) { $1.usual == 0 ? $0 : max($0, typeface.advance(of: $1.tabular)) }
    }

    /// Centres a digit in the cell. A glyph that was chosen for a reason, such as a code's slashed zero, keeps its form.
    /// - Parameter isOwn: False for a glyph that is borrowed from another font.
    func centred(_ glyph: ShapedGlyph, isOwn: Bool) -> ShapedGlyph {
        let typeface = glyph.typeface
        let index = glyphs.first { isOwn && $0.usual == glyph.index }?.tabular ?? glyph.index
        let shift = (cell - typeface.advance(of: index)) / 2 * typeface.unitsPerEm
        return ShapedGlyph(
            typeface: typeface, advance: cell, index: index, cluster: glyph.cluster,
            shift: (Int16(clamping: Int(rounding: shift)), 0), level: glyph.level)
    }
}
