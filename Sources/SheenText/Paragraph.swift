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
    /// The style of each character, which a glyph finds by its cluster. Empty for a text with no spans.
    private(set) var styles: [SpanStyle]
    /// The characters, kept until line breaks have been found. Most texts are too short to need any.
    private var unbroken: [Unicode.Scalar]?

    /// The libraries that laying a text out would load.
    package static func libraries(for text: String) -> [String] {
        (text.unicodeScalars.contains { $0.needsShaping } ? [HarfBuzz.libraryName] : [])
            + (text.unicodeScalars.contains { $0.isRightToLeft } ? [FriBidi.libraryName] : [])
    }

    package init(_ given: [Unicode.Scalar], weight: FontWeight, isFixedPitch: Bool = false, fonts: FontFamily) {
        var lettering = Lettering(fonts: fonts, weight: weight)
        lettering.isFixedPitch = isFixedPitch
        self.init(given, styles: [], lettering)
    }

    init(_ given: [Unicode.Scalar], styles: [SpanStyle], _ lettering: Lettering) {
        self.styles = styles
        let (fonts, isFixedPitch) = (lettering.fonts, lettering.isFixedPitch)
        func load<Library>(_ result: Result<Library, SheenError>, for feature: String) -> Library? {
            if case .failure(let error) = result {
                fonts.hasLookedElsewhere = true
                fonts.problems?.report("some text will look wrong, as \(feature) is missing: \(error.description)")
            }
            return try? result.get()
        }
        let shaper = given.contains { $0.needsShaping } ? load(HarfBuzz.shared, for: "shaping") : nil
        let characters = shaper.map { thinMarks(of: given, with: $0) } ?? given
        let text = characters.map(lettering.shown)
        let fixedPitch = isFixedPitch ? fonts.fixedPitch : nil
        var levels = [UInt8](repeating: 0, count: text.count)
        if text.contains(where: { $0.isRightToLeft }), let bidi = load(FriBidi.shared, for: "right-to-left order") {
            (levels, level) = bidi.levels(of: text.map { $0.value }, isTable: isFixedPitch)
        }
        let typefaces: [Typeface] = typefaces(for: text, preferring: fixedPitch, lettering)
        if let shaper {
            shape(text, typefaces, levels, partingDigits: lettering.partsDigits, with: shaper)
        } else {
            kern(text, typefaces, levels, partingDigits: lettering.partsDigits)
        }

        var marks = 0
        glyphs.removeAll {
            marks = $0.advance == 0 ? marks + 1 : 0
            return marks > Self.marksInARow
        }
        if fixedPitch == nil { distinguishLookAlikes(in: text, lettering) }
        if lettering.partsDigits { setDigitsInCells(text, typefaces) }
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

    /// The weight of the span that a character is in, if that has its own.
    private func ownWeight(at place: Int) -> FontWeight? { styles.style(at: place)?.weight }

    /// Gives the I, l and 0 of passwords, codes and addresses forms that no other character has.
    private mutating func distinguishLookAlikes(in text: [Unicode.Scalar], _ lettering: Lettering) {
        var codes = text.codes[...]
        for index in glyphs.indices where !codes.isEmpty {
            let place = Int(glyphs[index].cluster)
            codes = codes.drop { $0.upperBound <= place }
            guard codes.first?.contains(place) == true, text[place] == "I" || text[place] == "l" || text[place] == "0"
            else { continue }
            let isAlone = startsCluster(index) && (index + 1 == glyphs.count || startsCluster(index + 1))
            guard isAlone,
                let (typeface, glyph) = lettering.fonts.distinctGlyph(
                    for: text[place], in: glyphs[index].typeface, weight: ownWeight(at: place) ?? lettering.weight)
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

    /// Gives each digit the width of its script's widest, which also drops its kerning with what follows.
    private mutating func setDigitsInCells(_ text: [Unicode.Scalar], _ typefaces: [Typeface]) {
        for index in glyphs.indices where startsCluster(index) && glyphs[index].index != 0 {
            let place = Int(glyphs[index].cluster)
            guard let zero = text[place].zeroOfDigit else { continue }
            let digits = typefaces[place].tabularDigits(from: zero)
            glyphs[index] = digits.centred(glyphs[index], isOwn: glyphs[index].typeface === typefaces[place])
        }
    }

    /// Shortens long runs of marks, since shaping time grows with the square of their length. It keeps twice
    /// `marksInARow`, because some marks have a width of their own.
    private mutating func thinMarks(of text: [Unicode.Scalar], with shaper: HarfBuzz) -> [Unicode.Scalar] {
        var marks = 0
        let kept: [Int] = text.indices.filter {
            marks = shaper.isMark(text[$0]) || text[$0].isInvisible ? marks + 1 : 0
            return marks <= 2 * Self.marksInARow
        }
        guard kept.count < text.count else { return text }
        styles = kept.compactMap(styles.style)
        return kept.map { text[$0] }
    }

    private func typefaces(for text: [Unicode.Scalar], preferring preferred: Typeface?, _ lettering: Lettering)
        -> [Typeface]
    {
        var weight: FontWeight = ownWeight(at: 0) ?? lettering.weight
        var current: Typeface = lettering.typeface(weight)
        return text.indices.map { index in
            let letter: ArraySlice<Unicode.Scalar> = text[index...index]
            if let preferred, !text[index].needsShaping, preferred.covers(letter) {
                current = preferred
                return current
            }
            let wanted: FontWeight = ownWeight(at: index) ?? lettering.weight
            let joinsTheLast: Bool = text[index].isCommonMark || (text[index] == " " && wanted == weight)
            guard !text[index].isInvisible, !(joinsTheLast && current.covers(letter)) else { return current }
            var marks = 0
            while marks < min(Self.marksInARow, text.count - index - 1), text[index + marks + 1].isCommonMark {
                marks += 1
            }
            weight = wanted
            current =
                (marks > 0 ? lettering.typeface(weight, covering: text[index...index + marks]) : nil)
                ?? lettering.typeface(weight, covering: letter) ?? lettering.typeface(weight)
            return current
        }
    }

    private mutating func kern(
        _ text: [Unicode.Scalar], _ typefaces: [Typeface], _ levels: [UInt8], partingDigits: Bool
    ) {
        glyphs.reserveCapacity(text.count)
        for place in text.indices where !text[place].isInvisible {
            var glyph = ShapedGlyph(text[place], in: typefaces[place], level: levels[place])
            glyph.cluster = Int32(place)
            if let last = glyphs.last, last.typeface === glyph.typeface, (last.level | glyph.level) & 1 == 0,
                !(partingDigits && text[place].zeroOfDigit != nil)
            {
                glyphs[glyphs.count - 1].advance += glyph.typeface.kerning(last.index, glyph.index)
            }
            glyphs.append(glyph)
        }
    }

    /// Shapes the text in runs that each have one font, direction and script.
    /// - Parameter partingDigits: Makes each digit a run, so that it is neither kerned nor joined with a neighbour.
    private mutating func shape(
        _ text: [Unicode.Scalar], _ typefaces: [Typeface], _ levels: [UInt8], partingDigits: Bool, with shaper: HarfBuzz
    ) {
        let codes: [UInt32] = text.map { $0.value }
        var start = 0
        var script: UInt32? = nil
        func bordersOnDigit(_ end: Int) -> Bool {
            end > start && (text[start].zeroOfDigit ?? text[end].zeroOfDigit) != nil && !shaper.isMark(text[end])
        }
        for end in 0...text.count {
            let next: UInt32? = end < text.count ? shaper.script(of: text[end]) : nil
            let continues: Bool =
                end < text.count && typefaces[end] === typefaces[start] && levels[end] == levels[start]
                && (next == nil || script == nil || next == script)
                && !(partingDigits && bordersOnDigit(end))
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
        let highest: UInt8 = indices.reduce(0) { Swift.max($0, self[$1].level) }
        for level in stride(from: highest, to: 0, by: -1) {
            var start = 0
            while start < count {
                let end: Int = (start..<count).first { line[$0].level < level } ?? count
                for step in 0..<(end - start) / 2 { line.swapAt(start + step, end - 1 - step) }
                start = end + 1
            }
        }
        return line
    }
}
