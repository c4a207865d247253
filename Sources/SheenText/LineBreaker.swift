/// Cuts text into lines of glyphs. It shapes only as far as lines are asked for, so a long text that is cut short is cheap.
struct LineBreaker {
    /// In characters. A longer one is cut at a blank, which bounds the cost of shaping it.
    private static var longestParagraph: Int { 2048 }

    private let fonts: FontFamily
    private let weight: FontWeight
    /// In ems.
    private let width: Double
    private var text: ArraySlice<Unicode.Scalar>
    /// Shaped, but not yet part of a line.
    private var pending: ArraySlice<ShapedGlyph> = []
    private var level: UInt8 = 0
    /// Whether a line has ended with an ellipsis, and whether one has ended within a word.
    private(set) var isCut: Bool = false
    private(set) var hasSplitWord: Bool = false

    init(_ text: String, fonts: FontFamily, weight: FontWeight, width: Double) {
        self.text = Array(text.unicodeScalars)[...]
        self.fonts = fonts
        self.weight = weight
        self.width = width
    }

    /// Of the paragraph that the last line was in.
    var isRightToLeft: Bool { level & 1 == 1 }

    /// The next line from left to right, or nil at the end.
    /// If it is to be the last and text is left over, it ends with an ellipsis.
    mutating func nextLine(isLast: Bool) -> [ShapedGlyph]? {
        guard !pending.isEmpty || shapeNextParagraph() else { return nil }
        let end: Int = endOfLine(betweenWords: !isLast)
        var line: [ShapedGlyph] = Array(pending[..<end])
        pending = pending[end...]

        hasSplitWord = hasSplitWord || pending.first?.lineBreak == .ifNeeded
        isCut = isLast && !(pending.isEmpty && text.isEmpty)
        let ending: [ShapedGlyph] =
            isCut
            ? glyphs(for: "…") ?? glyphs(for: "...") ?? []
            : pending.first?.lineBreak == .withHyphen ? glyphs(for: "-") ?? [] : []
        var excess: Double = isCut ? line.width + ending.width - width : 0
        while let last = line.last, excess > 0 || last.isSpace {
            while line.last?.cluster == last.cluster { excess -= line.removeLast().advance }
        }
        return (line + ending).inVisualOrder
    }

    private func endOfLine(betweenWords: Bool) -> Int {
        var used: Double = 0
        var good: Int? = nil
        var poor: Int? = nil
        for index in pending.indices {
            let glyph: ShapedGlyph = pending[index]
            if index > pending.startIndex && glyph.lineBreak != .never {
                poor = index
                // A hyphen takes about half an em.
                if glyph.lineBreak == .allowed || (glyph.lineBreak == .withHyphen && used + 0.5 <= width) {
                    good = index
                }
            }
            used += glyph.advance
            if used > width + 1e-3 && !glyph.isSpace, let poor { return betweenWords ? good ?? poor : poor }
        }
        return pending.endIndex
    }

    private mutating func shapeNextParagraph() -> Bool {
        guard !text.isEmpty else { return false }
        let window: ArraySlice<Unicode.Scalar> = text.prefix(Self.longestParagraph)
        let end: Int? = window.firstIndex(of: "\n") ?? (window.count < text.count ? window.lastIndex(of: " ") : nil)
        let paragraph = Paragraph(Array(text[..<(end ?? window.endIndex)]), weight: weight, fonts: fonts)
        pending = paragraph.glyphs[...]
        level = paragraph.level
        text = text[(end.map { $0 + 1 } ?? window.endIndex)...]
        return true
    }

    private func glyphs(for sign: String) -> [ShapedGlyph]? {
        let scalars: [Unicode.Scalar] = Array(sign.unicodeScalars)
        return fonts.typeface(weight, covering: scalars[...]).map { typeface in
            scalars.map { ShapedGlyph($0, in: typeface, level: level) }
        }
    }
}
