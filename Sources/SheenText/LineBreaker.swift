/// A character's glyph and the room that it takes, in pixels.
struct ShapedGlyph {
    let scalar: Unicode.Scalar
    let index: UInt32
    var advance: Double
    /// Moves the pen before the glyph, unless it starts a line.
    var kerning: Double = 0
}

/// Cuts text into lines of glyphs. It shapes only as far as lines are asked for, so a long text that is cut short is cheap.
struct LineBreaker {
    /// Marks pile up in one place, so more than these add work and nothing else.
    private static var marksInARow: Int { 8 }

    private let typeface: Typeface
    private let pixelSize: Double
    private let width: Double
    private var scalars: String.UnicodeScalarView.Iterator
    /// Shaped, but not yet part of a line.
    private var pending: [ShapedGlyph] = []
    private var marks: Int = 0

    init(_ text: String, typeface: Typeface, pixelSize: Double, width: Double) {
        (self.typeface, self.pixelSize, self.width) = (typeface, pixelSize, width)
        scalars = text.unicodeScalars.makeIterator()
    }

    /// The next line, or nil at the end. If it is to be the last and text is left over, it ends with an ellipsis.
    mutating func nextLine(isLast: Bool) -> [ShapedGlyph]? {
        guard hasGlyph(at: 0) else { return nil }
        var count: Int = 0
        var used: Double = -pending[0].kerning
        var lastBreak: Int?
        while hasGlyph(at: count), pending[count].scalar != "\n" {
            let glyph: ShapedGlyph = pending[count]
            if count > 0 && glyph.advance > 0 && Self.mayBreak(pending[count - 1].scalar, glyph.scalar) {
                lastBreak = count
            }
            used += glyph.kerning + glyph.advance
            if used > width + 0.01 && count > 0 && glyph.advance > 0 && glyph.scalar != " " {
                count = isLast ? count : lastBreak ?? count
                break
            }
            count += 1
        }
        var line: [ShapedGlyph] = Array(pending[..<count])
        pending.removeFirst(hasGlyph(at: count) && pending[count].scalar == "\n" ? count + 1 : count)
        if !line.isEmpty { line[0].kerning = 0 }

        let ellipsis: [ShapedGlyph] = isLast && hasGlyph(at: 0) ? ellipsis() : []
        var excess: Double = ellipsis.isEmpty ? 0 : line.width + ellipsis.width - width
        while let last = line.last, excess > 0 || last.scalar == " " {
            excess -= line.removeLast().advance + last.kerning
        }
        return line + ellipsis
    }

    private mutating func hasGlyph(at index: Int) -> Bool {
        while index >= pending.count {
            guard let scalar = scalars.next() else { return false }
            guard !Self.isInvisible(scalar) else { continue }
            var glyph: ShapedGlyph = shape(scalar)
            marks = glyph.advance == 0 ? marks + 1 : 0
            guard marks <= Self.marksInARow else { continue }
            if let previous = pending.last { glyph.kerning = typeface.kerning(previous.index, glyph.index) * pixelSize }
            pending.append(glyph)
        }
        return true
    }

    private func shape(_ scalar: Unicode.Scalar) -> ShapedGlyph {
        let index: UInt32 = typeface.index(of: scalar)
        return ShapedGlyph(scalar: scalar, index: index, advance: typeface.advance(of: index) * pixelSize)
    }

    private func ellipsis() -> [ShapedGlyph] {
        typeface.index(of: "…") != 0 ? [shape("…")] : [shape("."), shape("."), shape(".")]
    }

    private static func mayBreak(_ before: Unicode.Scalar, _ after: Unicode.Scalar) -> Bool {
        func isIdeographic(_ scalar: Unicode.Scalar) -> Bool { (0x3040...0x9FFF).contains(scalar.value) }
        guard after != " " else { return false }
        return before == " " || before == "-" || before == "/" || before == "–" || before == "—" || isIdeographic(after)
    }

    /// Soft hyphens, joiners, direction marks, variation selectors and the byte order mark.
    private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0xAD, 0x200B...0x200F, 0x202A...0x202E, 0x2060...0x2069, 0xFE00...0xFE0F, 0xFEFF: true
        default: false
        }
    }
}

extension [ShapedGlyph] {
    var width: Double { reduce(0) { $0 + $1.kerning + $1.advance } }
}
