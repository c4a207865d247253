/// Cuts a shaped text into lines.
struct LineBreaker {
    struct Line {
        /// In the text's order, and with no blanks at the end.
        let glyphs: ArraySlice<ShapedGlyph>
        /// A hyphen or an ellipsis.
        let ending: [ShapedGlyph]
        /// In ems.
        let width: Double
        let isRightToLeft: Bool
        /// Those of its whole paragraph.
        let styles: [SpanStyle]

        /// Its glyphs and its ending, from left to right.
        var inVisualOrder: [ShapedGlyph] { Array(ending.isEmpty ? glyphs : glyphs + ending).inVisualOrder }

        /// Nil in a text with no spans.
        func style(of glyph: ShapedGlyph) -> SpanStyle? { styles.style(at: Int(glyph.cluster)) }
    }

    /// Whether a line has ended with an ellipsis, and whether one has ended within a word.
    private(set) var isCut: Bool = false
    private(set) var hasSplitWord: Bool = false
    /// Whether it has stopped early, since the rest of the text is not shaped yet.
    private(set) var isUnfinished: Bool = false

    private let text: ShapedText
    /// In ems.
    private let width: Double
    private var nextParagraph: Int = 0
    /// The glyphs of the present paragraph that are not yet part of a line.
    private var pending: ArraySlice<ShapedGlyph> = []
    private var level: UInt8 = 0
    private var styles: [SpanStyle] = []
    /// Whether the present paragraph fits one line.
    private var fitsWhole: Bool = false

    init(_ text: ShapedText, width: Double) {
        self.text = text
        self.width = width
    }

    /// Nil at the end. If the line is to be the last and text is left over, it ends with an ellipsis.
    mutating func nextLine(isLast: Bool) -> Line? {
        guard !pending.isEmpty || beginParagraph() else { return nil }
        let end = fitsWhole ? pending.endIndex : Self.endOfLine(in: pending, within: width, betweenWords: !isLast)
        let line = pending[..<end]
        pending = pending[end...]

        hasSplitWord = hasSplitWord || pending.first?.lineBreak == .ifNeeded
        isCut = isLast && (!pending.isEmpty || text.reaches(paragraph: nextParagraph))
        let weight = styles.style(at: Int(line.last?.cluster ?? 0))?.weight ?? text.lettering.weight
        var ending: [ShapedGlyph] =
            isCut
            ? glyphs(for: "…", weight) ?? glyphs(for: "...", weight) ?? []
            : pending.first?.lineBreak == .withHyphen ? glyphs(for: "-", weight) ?? [] : []
        let endingWidth = Self.width(of: ending[...])
        let kept = Self.trim(line, by: isCut ? Self.width(of: line) + endingWidth - width : 0)
        // The ending is painted like the character that it follows.
        for index in ending.indices { ending[index].cluster = kept.last?.cluster ?? line.first?.cluster ?? 0 }
        return Line(
            glyphs: kept, ending: ending, width: Self.width(of: kept) + endingWidth, isRightToLeft: level & 1 == 1,
            styles: styles)
    }

    @_optimize(speed)
    private static func endOfLine(in glyphs: ArraySlice<ShapedGlyph>, within width: Double, betweenWords: Bool) -> Int {
        var used: Double = 0
        var good: Int? = nil
        var fair: Int? = nil
        var poor: Int? = nil
        for index in glyphs.indices {
            let lineBreak = glyphs[index].lineBreak
            if index > glyphs.startIndex && lineBreak != .never {
                poor = index
                if lineBreak == .betweenParts { fair = index }
                // A hyphen takes about half an em.
                if lineBreak == .allowed || (lineBreak == .withHyphen && used + 0.5 <= width) { good = index }
            }
            used += glyphs[index].advance
            if used > width + 1e-3 && !glyphs[index].isSpace, let poor {
                return betweenWords ? good ?? fair ?? poor : poor
            }
        }
        return glyphs.endIndex
    }

    @_optimize(speed)
    private static func width(of glyphs: ArraySlice<ShapedGlyph>) -> Double {
        var sum: Double = 0
        for index in glyphs.indices { sum += glyphs[index].advance }
        return sum
    }

    /// Removes trailing blanks, and whole clusters from the end until the line is `length` ems shorter.
    private static func trim(_ line: ArraySlice<ShapedGlyph>, by length: Double) -> ArraySlice<ShapedGlyph> {
        var excess = length
        var end = line.endIndex
        while end > line.startIndex, excess > 0 || line[end - 1].isSpace {
            let cluster = line[end - 1].cluster
            while end > line.startIndex, line[end - 1].cluster == cluster {
                end -= 1
                excess -= line[end].advance
            }
        }
        return line[..<end]
    }

    private mutating func beginParagraph() -> Bool {
        guard text.reaches(paragraph: nextParagraph) else { return false }
        guard let paragraph = text.paragraph(nextParagraph, within: width) else {
            isUnfinished = true
            return false
        }
        nextParagraph += 1
        pending = paragraph.glyphs[...]
        level = paragraph.level
        styles = paragraph.styles
        fitsWhole = paragraph.width <= width
        return true
    }

    private func glyphs(for sign: String, _ weight: FontWeight) -> [ShapedGlyph]? {
        let scalars: [Unicode.Scalar] = Array(sign.unicodeScalars)
        return text.lettering.typeface(weight, covering: scalars[...]).map { typeface in
            scalars.map { ShapedGlyph($0, in: typeface, level: level) }
        }
    }
}
