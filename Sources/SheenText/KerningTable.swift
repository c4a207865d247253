/// The pair kerning in an OpenType GPOS table.
///
/// FreeType reads only the older `kern` table, which Inter and Noto Sans lack, and HarfBuzz is too heavy to load for
/// this alone. Reads past the table's end give 0, so a damaged font loses its kerning and nothing more.
struct KerningTable {
    /// There is room for two to the power of this many recent pairs.
    private static var slotBits: Int { 10 }

    private let bytes: [UInt8]
    /// For each lookup of the `kern` feature, where its pair-adjustment subtables start.
    private var lookups: [[Int]] = []
    /// Finding a pair in the table takes a thousand instructions, and a text has few different ones.
    private var recent: [(pair: UInt32, units: Int32)] = []

    init?(gpos: [UInt8]) {
        bytes = gpos
        let features = word(6)
        let lookupList = word(8)
        var indices: [Int] = []
        for record in stride(from: features + 2, to: features + 2 + 6 * min(word(features), 1024), by: 6)
        where word(record) == 0x6B65 && word(record + 2) == 0x726E {
            let feature: Int = features + word(record + 4)
            for entry in 0..<min(word(feature + 2), 64) where indices.count < 64 {
                let index: Int = word(feature + 4 + 2 * entry)
                if !indices.contains(index) { indices.append(index) }
            }
        }
        lookups = indices.map { subtables(ofLookupAt: lookupList + word(lookupList + 2 + 2 * $0)) }.filter {
            !$0.isEmpty
        }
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

    private func subtables(ofLookupAt lookup: Int) -> [Int] {
        let pairType = 2
        let extensionType = 9
        return (0..<min(word(lookup + 4), 256)).compactMap { index in
            let subtable: Int = lookup + word(lookup + 6 + 2 * index)
            if word(lookup) == pairType { return subtable }
            guard word(lookup) == extensionType, word(subtable + 2) == pairType else { return nil }
            return subtable + ((word(subtable + 4) & 0xFFF) << 16 | word(subtable + 6))
        }
    }

    private func adjustment(_ left: Int, _ right: Int, inSubtableAt table: Int) -> Int? {
        guard let covered = coverageIndex(of: left, at: table + word(table + 2)) else { return nil }
        // A value record has one word for each bit of its format; bit 2 is the advance.
        let format: Int = word(table + 4)
        let valuesSize: Int = 2 * (format.nonzeroBitCount + word(table + 6).nonzeroBitCount)
        let values: Int
        if word(table) == 1 {
            let pairs: Int = table + word(table + 10 + 2 * covered)
            guard let record = search(right, inListAt: pairs, recordSize: 2 + valuesSize, isRange: false) else {
                return nil
            }
            values = record + 2
        } else {
            let row: Int = glyphClass(of: left, at: table + word(table + 8))
            let column: Int = glyphClass(of: right, at: table + word(table + 10))
            guard row < word(table + 12), column < word(table + 14) else { return nil }
            values = (table + 16) &+ (row &* word(table + 14) &+ column) &* valuesSize
        }
        return format & 4 == 0 ? 0 : Int(Int16(truncatingIfNeeded: word(values &+ 2 * (format & 3).nonzeroBitCount)))
    }

    private func coverageIndex(of glyph: Int, at table: Int) -> Int? {
        if word(table) == 1 {
            return search(glyph, inListAt: table + 2, recordSize: 2, isRange: false).map { ($0 - table - 4) / 2 }
        }
        return search(glyph, inListAt: table + 2, recordSize: 6, isRange: true).map { word($0 + 4) + glyph - word($0) }
    }

    private func glyphClass(of glyph: Int, at table: Int) -> Int {
        if word(table) == 1 {
            let index: Int = glyph - word(table + 2)
            return (0..<word(table + 4)).contains(index) ? word(table + 6 + 2 * index) : 0
        }
        return search(glyph, inListAt: table + 2, recordSize: 6, isRange: true).map { word($0 + 4) } ?? 0
    }

    /// Finds the record that starts with the glyph, or with a range around it, in a sorted list that starts with its count.
    private func search(_ glyph: Int, inListAt list: Int, recordSize: Int, isRange: Bool) -> Int? {
        var low = 0
        var high = word(list)
        while low < high {
            let middle: Int = (low + high) / 2
            let record: Int = list + 2 + middle * recordSize
            if glyph < word(record) {
                high = middle
            } else if glyph > word(isRange ? record + 2 : record) {
                low = middle + 1
            } else {
                return record
            }
        }
        return nil
    }

    private func word(_ offset: Int) -> Int {
        offset >= 0 && offset < bytes.count - 1 ? Int(bytes[offset]) << 8 | Int(bytes[offset + 1]) : 0
    }
}
