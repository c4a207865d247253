import SheenSystem

/// Wraps text by the widths of its bytes, without shaping it. That is quick enough for all of a log, whose height has
/// to be known before any of it shows. Its lines come out a little short, so that they fit once they are shaped.
package struct RoughWrapper: Equatable {
    /// For kerning, and for letters that are wider in a code.
    private static var slack: Double { 0.97 }
    /// In ems, for a letter of two bytes, such as a Cyrillic one, and for a character of more, such as an ideograph.
    private static var otherAdvances: (letter: Float, ideograph: Float) { (0.64, 1) }

    /// In ems, for the character that each byte starts.
    private let advances: [Float]
    private let room: (first: Float, later: Float)

    /// - Parameters:
    ///   - width: In ems.
    ///   - indent: What the lines after the first have less.
    package init(width: Double, indent: Double, fonts: FontFamily?) {
        let typeface = fonts?.typeface(.regular)
        advances = (0...UInt8.max).map { byte in
            guard byte < 0x80 else {
                return byte < 0xC0 ? 0 : byte < 0xE0 ? Self.otherAdvances.letter : Self.otherAdvances.ideograph
            }
            return Float(typeface.map { $0.advance(of: $0.index(of: Unicode.Scalar(byte))) } ?? 0)
        }
        room = (Float(Self.slack * width), Float(Self.slack * (width - indent)))
    }

    /// The bytes at which the lines after the first start.
    @_optimize(speed)
    package func breaks(in text: String) -> [Int] {
        var breaks: [Int] = []
        var text = text
        text.withUTF8 { bytes in
            var used: Float = 0
            var limit = room.first
            var word: (start: Int, used: Float) = (0, 0)
            for index in bytes.indices {
                let advance = advances[Int(bytes[index])]
                if bytes[index] == 0x20 {
                    word = (index + 1, used + advance)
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

    package static func == (a: RoughWrapper, b: RoughWrapper) -> Bool { a.room == b.room && a.advances == b.advances }
}
