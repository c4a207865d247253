/// One of the 40 sizes of a QR code.
struct QRVersion {
    static var all: [QRVersion] { (1...40).map { QRVersion(number: $0) } }

    let number: Int

    /// The modules along a side.
    var side: Int { 17 + 4 * number }
    /// How many bytes give the length of the text.
    var lengthBytes: Int { number < 10 ? 1 : 2 }
    /// Whether the symbol spells its version out, which a reader of a small one tells from its size.
    var isSpelledOut: Bool { number >= 7 }

    /// The rows, and equally the columns, on which alignment patterns are centred.
    var alignmentLines: [Int] {
        guard number > 1 else { return [] }
        let gaps = number / 7 + 1
        // The gaps are even, and the first takes up the difference. The standard's table departs from that rule once.
        let gap = number == 32 ? 26 : (side - 13 + 2 * gaps - 1) / (2 * gaps) * 2
        return [6] + (0..<gaps).reversed().map { side - 7 - $0 * gap }
    }

    /// How many codewords fit between the fixed patterns.
    var codewordCount: Int {
        let lines = alignmentLines.count
        let findersAndFormat = 3 * 64 + 31
        let timing = 2 * (side - 16)
        // Three crossings are in finder patterns, and a pattern on a timing line shares five modules with it.
        let alignment = lines == 0 ? 0 : 25 * (lines * lines - 3) - 10 * (lines - 2)
        return (side * side - findersAndFormat - timing - alignment - (isSpelledOut ? 36 : 0)) / 8
    }
}
