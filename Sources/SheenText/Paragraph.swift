import SheenRaster
import SheenSystem

/// A glyph and the room that it takes, in ems. A label keeps one for each character, so it is packed into 32 bytes.
package struct ShapedGlyph {
    package let typeface: Typeface
    package var advance: Double
    package let index: UInt32
    /// The first of the characters that it shares with the glyphs around it.
    var cluster: Int32 = 0
    /// In the font's units, rightwards and upwards.
    var shift: (x: Int16, y: Int16) = (0, 0)
    /// Of the bidirectional algorithm.
    var level: UInt8 = 0
    var lineBreak: LineBreak = .never
    var isSpace: Bool = false

    package var offset: Point {
        Point(x: Double(shift.x) / typeface.unitsPerEm, y: -Double(shift.y) / typeface.unitsPerEm)
    }
}

/// Text with no line feed, as glyphs in its own order.
///
/// Each character takes the first font that has it. Most text needs no more than kerning, and so no library is loaded.
package struct Paragraph {
    /// Marks pile up in one place, so more than these add work and nothing else.
    private static var marksInARow: Int { 8 }

    package private(set) var glyphs: [ShapedGlyph] = []
    private(set) var level: UInt8 = 0

    /// The libraries that laying a text out would load.
    package static func libraries(for text: String) -> [String] {
        (text.unicodeScalars.contains { $0.needsShaping } ? [HarfBuzz.libraryName] : [])
            + (text.unicodeScalars.contains { $0.isRightToLeft } ? [FriBidi.libraryName] : [])
    }

    package init(_ characters: [Unicode.Scalar], weight: FontWeight, fonts: FontFamily) {
        func load<Library>(_ result: Result<Library, SheenError>, for feature: String) -> Library? {
            if case .failure(let error) = result {
                fonts.problems?.report("some text will look wrong, as \(feature) is missing: \(error.description)")
            }
            return try? result.get()
        }
        let shaper = characters.contains { $0.needsShaping } ? load(HarfBuzz.shared, for: "shaping") : nil
        let text = shaper.map { Self.thinningMarks(characters, with: $0) } ?? characters
        var levels = [UInt8](repeating: 0, count: text.count)
        if text.contains(where: { $0.isRightToLeft }), let bidi = load(FriBidi.shared, for: "right-to-left order") {
            (levels, level) = bidi.levels(of: text.map { $0.value })
        }
        let typefaces: [Typeface] = Self.typefaces(for: text, weight: weight, fonts: fonts)
        if let shaper {
            shape(text, typefaces, levels, with: shaper)
        } else {
            kern(text, typefaces, levels)
        }

        var marks = 0
        glyphs = glyphs.filter {
            marks = $0.advance == 0 ? marks + 1 : 0
            return marks <= Self.marksInARow
        }
        for index in glyphs.indices where index == 0 || glyphs[index].cluster != glyphs[index - 1].cluster {
            let place = Int(glyphs[index].cluster)
            glyphs[index].isSpace = text[place] == " "
            if place > 0 { glyphs[index].lineBreak = text[place - 1].lineBreak(before: text[place]) }
        }
    }

    /// Shaping takes time by the square of their number. Some marks have a width of their own, so more are kept here.
    private static func thinningMarks(_ text: [Unicode.Scalar], with shaper: HarfBuzz) -> [Unicode.Scalar] {
        var marks = 0
        return text.filter {
            marks = shaper.isMark($0) || $0.isInvisible ? marks + 1 : 0
            return marks <= 2 * marksInARow
        }
    }

    private static func typefaces(for text: [Unicode.Scalar], weight: FontWeight, fonts: FontFamily) -> [Typeface] {
        var current: Typeface = fonts.typeface(weight)
        return text.indices.map { index in
            let letter: ArraySlice<Unicode.Scalar> = text[index...index]
            let joinsTheLast: Bool = text[index].isCommonMark || text[index] == " "
            guard !text[index].isInvisible, !(joinsTheLast && current.covers(letter)) else { return current }
            let marks: Int = text[(index + 1)...].prefix(marksInARow).prefix { $0.isCommonMark }.count
            current =
                (marks > 0 ? fonts.typeface(weight, covering: text[index...index + marks]) : nil)
                ?? fonts.typeface(weight, covering: letter) ?? fonts.typeface(weight)
            return current
        }
    }

    private mutating func kern(_ text: [Unicode.Scalar], _ typefaces: [Typeface], _ levels: [UInt8]) {
        glyphs.reserveCapacity(text.count)
        for place in text.indices where !text[place].isInvisible {
            var glyph = ShapedGlyph(text[place], in: typefaces[place], level: levels[place])
            glyph.cluster = Int32(place)
            if let last = glyphs.last, last.typeface === glyph.typeface, (last.level | glyph.level) & 1 == 0 {
                glyphs[glyphs.count - 1].advance += glyph.typeface.kerning(last.index, glyph.index)
            }
            glyphs.append(glyph)
        }
    }

    /// In runs of one font, direction and script.
    private mutating func shape(
        _ text: [Unicode.Scalar], _ typefaces: [Typeface], _ levels: [UInt8], with shaper: HarfBuzz
    ) {
        let codes: [UInt32] = text.map { $0.value }
        var start = 0
        var script: UInt32? = nil
        for end in 0...text.count {
            let next: UInt32? = end < text.count ? shaper.script(of: text[end]) : nil
            let continues: Bool =
                end < text.count && typefaces[end] === typefaces[start] && levels[end] == levels[start]
                && (next == nil || script == nil || next == script)
            if !continues {
                glyphs += shaper.shape(start..<end, of: codes, in: typefaces[start], level: levels[start])
                start = end
                script = nil
            }
            script = next ?? script
        }
    }
}

extension ShapedGlyph {
    init(_ scalar: Unicode.Scalar, in typeface: Typeface, level: UInt8) {
        let index: UInt32 = typeface.index(of: scalar)
        self.init(typeface: typeface, advance: typeface.advance(of: index), index: index, level: level)
    }
}

extension [ShapedGlyph] {
    /// A line from left to right: from the highest level down, each stretch at or above it is turned round.
    package var inVisualOrder: [ShapedGlyph] {
        var line: [ShapedGlyph] = self
        for level in stride(from: map { $0.level }.max() ?? 0, to: 0, by: -1) {
            var start = 0
            while start < count {
                let end: Int = line[start...].firstIndex { $0.level < level } ?? count
                for step in 0..<(end - start) / 2 { line.swapAt(start + step, end - 1 - step) }
                start = end + 1
            }
        }
        return line
    }
}
