/// The pair kerning in an OpenType GPOS table.
///
/// FreeType reads only the older `kern` table, which Inter and Noto Sans lack, and HarfBuzz is too heavy to load for
/// this alone. A damaged font loses its kerning and nothing more.
struct KerningTable {
    /// The cache of recent pairs has 2^slotBits slots.
    private static var slotBits: Int { 10 }

    private let gpos: LayoutTable
    /// For each lookup of the `kern` feature, where its pair-adjustment subtables start.
    private let lookups: [[Int]]
    /// A cache of recent pairs. Finding a pair in the table takes a thousand instructions, and a text has few distinct
    /// pairs.
    private var recent: [(pair: UInt32, units: Int32)] = []

    init?(gpos bytes: [UInt8]) {
        gpos = LayoutTable(bytes)
        lookups = gpos.lookups(ofFeature: "kern", type: 2, extensionType: 9)
        if lookups.isEmpty { return nil }
    }

    /// What to add to the left glyph's advance, in font units.
    mutating func adjustment(_ left: UInt16, _ right: UInt16) -> Int {
        if recent.isEmpty { recent = Array(repeating: (.max, 0), count: 1 << Self.slotBits) }
        let pair = UInt32(left) << 16 | UInt32(right)
        // Fibonacci hashing.
        let slot = Int((pair &* 0x9E37_79B9) >> (32 - Self.slotBits))
        if recent[slot].pair != pair { recent[slot] = (pair, Int32(lookUp(Int(left), Int(right)))) }
        return Int(recent[slot].units)
    }

    private func lookUp(_ left: Int, _ right: Int) -> Int {
        var total = 0
        for subtables in lookups {
            for subtable in subtables {
                guard let value = adjustment(left, right, inSubtableAt: subtable) else { continue }
                total += value
                break
            }
        }
        return total
    }

    private func adjustment(_ left: Int, _ right: Int, inSubtableAt table: Int) -> Int? {
        guard let covered = gpos.coverageIndex(of: left, at: table + word(table + 2)) else { return nil }
        // A value record has one word for each bit of its format; bit 2 is the advance.
        let format: Int = word(table + 4)
        let valuesSize: Int = 2 * (format.nonzeroBitCount + word(table + 6).nonzeroBitCount)
        let values: Int
        if word(table) == 1 {
            let pairs: Int = table + word(table + 10 + 2 * covered)
            guard let record = gpos.search(right, inListAt: pairs, recordSize: 2 + valuesSize, isRange: false) else {
                return nil
            }
            values = record + 2
        } else {
            let row: Int = gpos.glyphClass(of: left, at: table + word(table + 8))
            let column: Int = gpos.glyphClass(of: right, at: table + word(table + 10))
            guard row < word(table + 12), column < word(table + 14) else { return nil }
            values = (table + 16) &+ (row &* word(table + 14) &+ column) &* valuesSize
        }
        return format & 4 == 0 ? 0 : Int(Int16(truncatingIfNeeded: word(values &+ 2 * (format & 3).nonzeroBitCount)))
    }

    private func word(_ offset: Int) -> Int { gpos.word(offset) }
}
