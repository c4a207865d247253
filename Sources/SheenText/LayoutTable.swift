/// What OpenType's tables GPOS and GSUB have in common. Reads past the end give 0, so a damaged font cannot trap.
struct LayoutTable {
    private let bytes: [UInt8]

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    /// For each lookup of a feature, where its subtables of one type start.
    /// - Parameter extensionType: The table's type for a subtable that only points to another.
    func lookups(ofFeature tag: String, type: Int, extensionType: Int) -> [[Int]] {
        let features = word(6)
        let lookupList = word(8)
        var indices: [Int] = []
        for record in stride(from: features + 2, to: features + 2 + 6 * min(word(features), 1024), by: 6)
        where bytes.dropFirst(record).starts(with: tag.utf8) {
            let feature: Int = features + word(record + 4)
            for entry in 0..<min(word(feature + 2), 64) where indices.count < 64 {
                let index: Int = word(feature + 4 + 2 * entry)
                if !indices.contains(index) { indices.append(index) }
            }
        }
        let all: [[Int]] = indices.map { index in
            let lookup = lookupList + word(lookupList + 2 + 2 * index)
            return (0..<min(word(lookup + 4), 256)).compactMap { entry in
                let subtable: Int = lookup + word(lookup + 6 + 2 * entry)
                if word(lookup) == type { return subtable }
                guard word(lookup) == extensionType, word(subtable + 2) == type else { return nil }
                return subtable + ((word(subtable + 4) & 0xFFF) << 16 | word(subtable + 6))
            }
        }
        return all.filter { !$0.isEmpty }
    }

    /// In GSUB, the one glyph that a feature puts in another's place.
    func substitute(for glyph: Int, byFeature tag: String) -> Int? {
        for table in lookups(ofFeature: tag, type: 1, extensionType: 7).joined() {
            guard let covered = coverageIndex(of: glyph, at: table + word(table + 2)) else { continue }
            return word(table) == 1 ? (glyph + word(table + 4)) & 0xFFFF : word(table + 6 + 2 * covered)
        }
        return nil
    }

    func coverageIndex(of glyph: Int, at table: Int) -> Int? {
        if word(table) == 1 {
            return search(glyph, inListAt: table + 2, recordSize: 2, isRange: false).map { ($0 - table - 4) / 2 }
        }
        return search(glyph, inListAt: table + 2, recordSize: 6, isRange: true).map { word($0 + 4) + glyph - word($0) }
    }

    func glyphClass(of glyph: Int, at table: Int) -> Int {
        if word(table) == 1 {
            let index: Int = glyph - word(table + 2)
            return (0..<word(table + 4)).contains(index) ? word(table + 6 + 2 * index) : 0
        }
        return search(glyph, inListAt: table + 2, recordSize: 6, isRange: true).map { word($0 + 4) } ?? 0
    }

    /// Binary search in a sorted list that starts with its count. Returns the offset of the record that starts with the
    /// glyph, or with a range that includes it.
    func search(_ glyph: Int, inListAt list: Int, recordSize: Int, isRange: Bool) -> Int? {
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

    func word(_ offset: Int) -> Int {
        offset >= 0 && offset < bytes.count - 1 ? Int(bytes[offset]) << 8 | Int(bytes[offset + 1]) : 0
    }
}
