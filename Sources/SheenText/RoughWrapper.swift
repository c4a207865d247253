/// Wraps text by the widths of its characters, without shaping it. That is quick enough for all of a log, whose height
/// has to be known before any of it shows.
package final class RoughWrapper {
    /// Lines come out a little short, since shaping may make them longer.
    private static var slack: Double { 0.97 }
    /// Characters below this code point, which include the alphabets, are measured. Others count as wide as an
    /// ideograph.
    private static var measuredCharacters: Int { 0x2000 }

    private let fonts: FontFamily?
    private let room: (first: Float, later: Float)
    /// A cache of advances in ems, indexed by code point. A negative entry has not been measured yet.
    private var advances: [Float] = [Float](repeating: -1, count: measuredCharacters)

    /// - Parameters:
    ///   - width: In ems.
    ///   - indent: How many ems narrower the lines after the first are.
    package init(width: Double, indent: Double, fonts: FontFamily?) {
        self.fonts = fonts
        room = (Float(Self.slack * width), Float(Self.slack * (width - indent)))
    }

    /// The UTF-8 offsets at which the lines after the first start.
    @_optimize(speed)
    package func breaks(in text: String) -> [Int] {
        var breaks: [Int] = []
        var text = text
        text.withUTF8 { bytes in
            var used: Float = 0
            var limit = room.first
            var word: (start: Int, used: Float) = (0, 0)
            for index in bytes.indices where bytes[index] & 0xC0 != 0x80 {
                let advance = advance(of: Self.character(at: index, in: bytes))
                if bytes[index] == 0x20 {
                    if !Self.isLoneSign(at: index + 1, in: bytes) { word = (index + 1, used + advance) }
                } else if used + advance > limit && used > 0 && advance > 0 {
                    // A word that takes most of a line is cut where the line ends.
                    if word.used < limit / 3 { word = (index, used) }
                    breaks.append(word.start)
                    used -= word.used
                    word.used = 0
                    limit = room.later
                }
                used += advance
            }
        }
        return breaks
    }

    /// The code point at a UTF-8 offset, or `Int.max` for a character of four bytes.
    private static func character(at index: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Int {
        let lead = Int(bytes[index])
        guard lead >= 0x80 else { return lead }
        guard lead < 0xF0 else { return .max }
        let start = (lead & (lead < 0xE0 ? 0x1F : 0x0F)) << 6 | Int(bytes[index + 1] & 0x3F)
        return lead < 0xE0 ? start : start << 6 | Int(bytes[index + 2] & 0x3F)
    }

    /// Whether the byte at `index` is punctuation that French sets off with a blank, and that stays with the word
    /// before.
    private static func isLoneSign(at index: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard index < bytes.count, index + 1 == bytes.count || bytes[index + 1] == 0x20 else { return false }
        return "?!:;%".utf8.contains(bytes[index])
    }

    private func advance(of character: Int) -> Float {
        guard character < advances.count else { return 1 }
        if advances[character] < 0 { advances[character] = Float(measure(Unicode.Scalar(UInt32(character)) ?? " ")) }
        return advances[character]
    }

    /// An I, an l and a 0 count in their wider forms, since any word may be a code.
    private func measure(_ scalar: Unicode.Scalar) -> Double {
        guard let fonts, let typeface = fonts.typeface(.regular, covering: [scalar]) else { return 1 }
        let distinct =
            "Il0".unicodeScalars.contains(scalar)
            ? fonts.distinctGlyph(for: scalar, in: typeface, weight: .regular) : nil
        return max(typeface.advance(of: typeface.index(of: scalar)), distinct.map { $0.advance(of: $1) } ?? 0)
    }
}
