import SheenBase
import SheenSystem
import SheenValues

/// A glyph and the room that it takes, in ems. A label keeps one for each character, so it is packed into 32 bytes.
package struct ShapedGlyph {
    package let typeface: Typeface
    package var advance: Double
    package let index: UInt32
    /// The index in the text of the first character of the glyph's cluster.
    var cluster: Int32 = 0
    /// The glyph's offset in font units, rightwards and upwards.
    var shift: (x: Int16, y: Int16) = (0, 0)
    /// The embedding level from the bidirectional algorithm. Odd levels run from right to left.
    var level: UInt8 = 0
    var lineBreak: LineBreak = .never
    var isSpace: Bool = false

    package var offset: Point {
        Point(x: Double(shift.x) / typeface.unitsPerEm, y: -Double(shift.y) / typeface.unitsPerEm)
    }
}

/// Text with no line feed, as glyphs in logical order.
///
/// Each character takes the first font that has it. Most text needs no more than kerning, and so no library is loaded.
package struct Paragraph {
    /// The most combining marks in a row that are kept. They pile up in one place, so more would only add work.
    private static var marksInARow: Int { 8 }

    /// The width of a cell in a fixed pitch, in ems, if there is no font for that.
    private static var usualCell: Double { 0.62 }

    package private(set) var glyphs: [ShapedGlyph] = []
    private(set) var level: UInt8 = 0
    /// The width in ems, with no wrapping.
    private(set) var width: Double = 0
    /// The characters, kept until line breaks have been found. Most texts are too short to need any.
    private var unbroken: [Unicode.Scalar]?

    /// The libraries that laying a text out would load.
    package static func libraries(for text: String) -> [String] {
        (text.unicodeScalars.contains { $0.needsShaping } ? [HarfBuzz.libraryName] : [])
            + (text.unicodeScalars.contains { $0.isRightToLeft } ? [FriBidi.libraryName] : [])
    }

    package init(_ given: [Unicode.Scalar], weight: FontWeight, isFixedPitch: Bool = false, fonts: FontFamily) {
        func load<Library>(_ result: Result<Library, SheenError>, for feature: String) -> Library? {
            if case .failure(let error) = result {
                fonts.hasLookedElsewhere = true
                fonts.problems?.report("some text will look wrong, as \(feature) is missing: \(error.description)")
            }
            return try? result.get()
        }
        let shaper = given.contains { $0.needsShaping } ? load(HarfBuzz.shared, for: "shaping") : nil
        let characters = shaper.map { Self.thinningMarks(given, with: $0) } ?? given
        let text = characters.map(fonts.shown)
        let fixedPitch = isFixedPitch ? fonts.fixedPitch : nil
        var levels = [UInt8](repeating: 0, count: text.count)
        if text.contains(where: { $0.isRightToLeft }), let bidi = load(FriBidi.shared, for: "right-to-left order") {
            (levels, level) = bidi.levels(of: text.map { $0.value }, isTable: isFixedPitch)
        }
        let typefaces: [Typeface] = Self.typefaces(for: text, weight: weight, preferring: fixedPitch, fonts: fonts)
        if let shaper {
            shape(text, typefaces, levels, with: shaper)
        } else {
            kern(text, typefaces, levels)
        }

        var marks = 0
        glyphs.removeAll {
            marks = $0.advance == 0 ? marks + 1 : 0
            return marks > Self.marksInARow
        }
        if fixedPitch == nil { distinguishLookAlikes(in: text, weight: weight, fonts: fonts) }
        if isFixedPitch {
            setInCells(characters, of: fixedPitch.map { $0.advance(of: $0.index(of: "0")) } ?? Self.usualCell)
        }
        for index in glyphs.indices {
            glyphs[index].isSpace = startsCluster(index) && text[Int(glyphs[index].cluster)] == " "
            width += glyphs[index].advance
        }
        unbroken = text
    }

    /// Marks the glyphs before which a line may end.
    mutating func findLineBreaks(problems: ProblemLog?) {
        guard let text = unbroken.take() else { return }
        let breaks = LineBreak.all(in: text, problems: problems)
        for index in glyphs.indices where startsCluster(index) {
            glyphs[index].lineBreak = breaks[Int(glyphs[index].cluster)]
        }
    }

    private func startsCluster(_ index: Int) -> Bool {
        index == 0 || glyphs[index].cluster != glyphs[index - 1].cluster
    }

    /// Gives the I, l and 0 of passwords, codes and addresses forms that no other character has.
    private mutating func distinguishLookAlikes(in text: [Unicode.Scalar], weight: FontWeight, fonts: FontFamily) {
        var codes = text.codes[...]
        for index in glyphs.indices where !codes.isEmpty {
            let place = Int(glyphs[index].cluster)
            codes = codes.drop { $0.upperBound <= place }
            guard codes.first?.contains(place) == true, text[place] == "I" || text[place] == "l" || text[place] == "0"
            else { continue }
            let isAlone = startsCluster(index) && (index + 1 == glyphs.count || startsCluster(index + 1))
            guard isAlone,
                let (typeface, glyph) = fonts.distinctGlyph(
                    for: text[place], in: glyphs[index].typeface, weight: weight)
            else { continue }
            // The kerning was for the replaced glyph, and would let the new glyph's serif touch its neighbour.
            if index > 0 && place > 0 && text[place - 1].isASCII {
                glyphs[index - 1].advance = glyphs[index - 1].typeface.advance(of: glyphs[index - 1].index)
            }
            glyphs[index] = ShapedGlyph(
                typeface: typeface, advance: typeface.advance(of: glyph), index: glyph, cluster: Int32(place),
                level: glyphs[index].level)
        }
    }

    /// Centres each glyph in the cells that a terminal gives it, whichever font it is from. Joined letters stay joined.
    private mutating func setInCells(_ text: [Unicode.Scalar], of cell: Double) {
        for index in glyphs.indices where startsCluster(index) {
            let scalar = text[Int(glyphs[index].cluster)]
            guard !scalar.needsShaping else { continue }
            let room = cell * Double(scalar.columns)
            let shift = (room - glyphs[index].advance) / 2 * glyphs[index].typeface.unitsPerEm
            glyphs[index].shift.x = Int16(clamping: Int(rounding: shift))
            glyphs[index].advance = room
        }
    }

    /// Shortens long runs of marks, since shaping time grows with the square of their length. It keeps twice
    /// `marksInARow`, because some marks have a width of their own.
    private static func thinningMarks(_ text: [Unicode.Scalar], with shaper: HarfBuzz) -> [Unicode.Scalar] {
        var marks = 0
        return text.filter {
            marks = shaper.isMark($0) || $0.isInvisible ? marks + 1 : 0
            return marks <= 2 * marksInARow
        }
    }

    private static func typefaces(
        for text: [Unicode.Scalar], weight: FontWeight, preferring preferred: Typeface?, fonts: FontFamily
    ) -> [Typeface] {
        var current: Typeface = fonts.typeface(weight)
        return text.indices.map { index in
            let letter: ArraySlice<Unicode.Scalar> = text[index...index]
            if let preferred, !text[index].needsShaping, preferred.covers(letter) {
                current = preferred
                return current
            }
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

    /// Shapes the text in runs that each have one font, direction and script.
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
        let (index, advance) = typeface.glyph(for: scalar)
        self.init(typeface: typeface, advance: advance, index: index, level: level)
    }
}

extension [ShapedGlyph] {
    /// The line's glyphs from left to right. From the highest level down, each run at or above that level is reversed.
    package var inVisualOrder: [ShapedGlyph] {
        var line: [ShapedGlyph] = self
        for level in stride(from: reduce(0) { Swift.max($0, $1.level) }, to: 0, by: -1) {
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
