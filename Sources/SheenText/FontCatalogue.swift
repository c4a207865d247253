import SheenBase

/// Finds an installed font for a character that none of the usual fonts has. It looks into a file only once, and into
/// no more files than it has to.
struct FontCatalogue {
    /// Fonts are indexed by blocks of 2^blockBits characters, since few fonts have any character of a given block.
    private static var blockBits: UInt32 { 7 }

    private var fonts: [(path: String, coverage: Coverage)] = []
    /// For each block, the indices in `fonts` of the fonts that have some of its characters.
    private var blocks: [UInt32: [Int]] = [:]
    /// The files that are still to be looked into, the next one last.
    private var waiting: [String] = []

    /// - Parameter paths: The font files to search, the likeliest first.
    mutating func consider(_ paths: [String]) {
        waiting = paths.filter { path in !fonts.contains { $0.path.hasSameBytes(as: path) } }.reversed()
    }

    /// Nil if no font has the character, and also if this frame has no time left to go on looking.
    mutating func pathOfFont(with scalar: Unicode.Scalar, allowance: inout TextBudget) -> String? {
        let known = blocks[scalar.value >> Self.blockBits]?.first { fonts[$0].coverage.contains(scalar) }
        if let known { return fonts[known].path }
        while let path = waiting.last, allowance.allowsLookingIntoFont() {
            waiting.removeLast()
            let coverage = Coverage(ofFileAt: path)
            add(coverage, of: path)
            if coverage.contains(scalar) { return path }
        }
        return nil
    }

    private mutating func add(_ coverage: Coverage, of path: String) {
        var next: UInt32 = 0
        for range in coverage.ranges {
            let end = range.upperBound >> Self.blockBits + 1
            for block in max(next, range.lowerBound >> Self.blockBits)..<end {
                blocks[block, default: []].append(fonts.count)
            }
            next = end
        }
        fonts.append((path, coverage))
    }
}
