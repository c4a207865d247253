import SheenBase

/// The modules of a QR code, row by row.
///
/// Sheen makes them itself, since no one library for it can be linked on Debian, Yocto and Buildroot alike.
package struct QRMatrix {
    private(set) var side: Int
    private(set) var isDark: [Bool]
    /// The modules of the fixed patterns, which hold no data and are not masked.
    private var isFixed: [Bool]

    package init(_ text: String) throws(SheenError) {
        guard let codewords = QRCodewords(Array(text.utf8)) else {
            throw SheenError("\(text.excerpt) is too long for a QR code")
        }
        side = codewords.version.side
        isDark = [Bool](repeating: false, count: side * side)
        isFixed = isDark
        drawPatterns(of: codewords.version)
        place(codewords.bytes)
        let candidates = (0..<8).map(masked)
        let penalties = candidates.map { $0.penalty }
        self = candidates[penalties.indices.min { penalties[$0] < penalties[$1] } ?? 0]
    }

    private mutating func drawPatterns(of version: QRVersion) {
        for step in 0..<side {
            fix(step, 6, isDark: step % 2 == 0)
            fix(6, step, isDark: step % 2 == 0)
        }
        let lines = version.alignmentLines
        for y in lines {
            for x in lines where !(min(x, y) == 6 && (x == y || max(x, y) == side - 7)) {
                drawRings([true, false, true], aroundX: x, y: y)
            }
        }
        for (x, y) in [(3, 3), (side - 4, 3), (3, side - 4)] {
            drawRings([true, true, false, true, false], aroundX: x, y: y)
        }
        fix(8, side - 8, isDark: true)
        // This only reserves the format's modules, as the mask is not known yet.
        drawFormat(mask: 0)
        guard version.isSpelledOut else { return }
        let bits = Self.withCheckBits(version.number, count: 12, generator: 0x1F25)
        for bit in 0..<18 {
            fix(side - 11 + bit % 3, bit / 3, isDark: bits >> bit & 1 == 1)
            fix(bit / 3, side - 11 + bit % 3, isDark: bits >> bit & 1 == 1)
        }
    }

    /// - Parameter rings: Whether each square ring is dark, from the centre outwards.
    private mutating func drawRings(_ rings: [Bool], aroundX centreX: Int, y centreY: Int) {
        let reach = rings.count - 1
        for y in max(0, centreY - reach)...min(side - 1, centreY + reach) {
            for x in max(0, centreX - reach)...min(side - 1, centreX + reach) {
                fix(x, y, isDark: rings[max(abs(x - centreX), abs(y - centreY))])
            }
        }
    }

    /// Writes the mask's number beside the finder patterns, twice. The two bits for level M are zero.
    private mutating func drawFormat(mask: Int) {
        let bits = Self.withCheckBits(mask, count: 10, generator: 0x537) ^ 0x5412
        // The places along row 8 and column 8, which skip the timing patterns.
        let down = [0, 1, 2, 3, 4, 5, 7, 8] + (side - 7..<side)
        let across = (side - 8..<side).reversed() + [7, 5, 4, 3, 2, 1, 0]
        for bit in 0..<15 {
            fix(8, down[bit], isDark: bits >> bit & 1 == 1)
            fix(across[bit], 8, isDark: bits >> bit & 1 == 1)
        }
    }

    /// Fills the free modules in strips of two columns, which run up and down in turn from the right.
    private mutating func place(_ codewords: [UInt8]) {
        var bit = 0
        for strip in 0..<side / 2 {
            let unshifted = side - 1 - 2 * strip
            // The column of the timing pattern is in no strip.
            let right = unshifted > 6 ? unshifted : unshifted - 1
            for step in 0..<2 * side {
                let y = strip % 2 == 0 ? side - 1 - step / 2 : step / 2
                let index = y * side + right - step % 2
                guard !isFixed[index], bit < 8 * codewords.count else { continue }
                isDark[index] = codewords[bit / 8] << (bit % 8) & 0x80 != 0
                bit += 1
            }
        }
    }

    private func masked(by mask: Int) -> QRMatrix {
        var result = self
        result.drawFormat(mask: mask)
        for y in 0..<side {
            for x in 0..<side where !isFixed[y * side + x] && Self.mask(mask, invertsX: x, y: y) {
                result.isDark[y * side + x].toggle()
            }
        }
        return result
    }

    private mutating func fix(_ x: Int, _ y: Int, isDark value: Bool) {
        isDark[y * side + x] = value
        isFixed[y * side + x] = true
    }

    private static func mask(_ number: Int, invertsX x: Int, y: Int) -> Bool {
        switch number {
        case 0: (x + y) % 2 == 0
        case 1: y % 2 == 0
        case 2: x % 3 == 0
        case 3: (x + y) % 3 == 0
        case 4: (x / 3 + y / 2) % 2 == 0
        case 5: x * y % 6 == 0
        case 6: (x * y + x * y % 3) % 2 == 0
        default: (x + y + x * y % 3) % 2 == 0
        }
    }

    /// A number of at most six bits, followed by the check bits of a BCH code.
    private static func withCheckBits(_ number: Int, count: Int, generator: Int) -> Int {
        var remainder = number << count
        for shift in (0..<6).reversed() where remainder >> (count + shift) & 1 == 1 { remainder ^= generator << shift }
        return number << count | remainder
    }
}
