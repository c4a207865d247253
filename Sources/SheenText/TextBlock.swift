import SheenBase
import SheenValues

/// Where lines of text sit between the left and right edges.
public enum TextAlignment: Sendable {
    /// At the left edge, or at the right one in a mirrored layout.
    case left
    /// In the middle.
    case center
    /// At the right edge, or at the left one in a mirrored layout.
    case right
    /// At the side where the text's own direction starts. In a mirrored layout, always at the right edge.
    case natural
}

/// Text, laid out in pixels. Only the lines that come into sight are rasterized.
package final class TextBlock {
    package struct Style: Equatable {
        package var pixelSize: Double
        package var weight: FontWeight
        package var alignment: TextAlignment
        /// The distance between baselines, in ems.
        package var lineSpacing: Double
        package var width: Double
        package var lineLimit: Int

        package init(
            pixelSize: Double, weight: FontWeight, alignment: TextAlignment, lineSpacing: Double, width: Double,
            lineLimit: Int
        ) {
            self.pixelSize = pixelSize.clamped(to: 1...1024)
            self.weight = weight
            self.alignment = alignment
            self.lineSpacing = lineSpacing.clamped(to: 0...16)
            self.width = width.clamped(to: 0...1e6)
            self.lineLimit = lineLimit
        }

        /// The distance between baselines, in whole pixels.
        var lineHeight: Double { (pixelSize * lineSpacing).rounded() }

        /// How far the first line's baseline is below the top, in pixels.
        package func firstBaseline(in fonts: FontFamily) -> Int { baseline(ofLine: 0, in: fonts.typeface(weight)) }

        fileprivate func baseline(ofLine index: Int, in typeface: Typeface) -> Int {
            let first = (lineHeight + (typeface.ascent - typeface.descent) * pixelSize) / 2
            return Int(rounding: Double(index) * lineHeight + first)
        }
    }

    /// How far a glyph may reach beyond its line, in ems.
    private static var overhang: Double { 2 }
    /// In a text of up to so many glyphs, they are rasterized to find the exact bounds.
    private static var mostMeasuredGlyphs: Int { 256 }

    /// The longest line's length, and the height of all lines.
    package private(set) var size: Size = .zero
    /// Whether some of the text is left out, and whether a word is too long for a line.
    package let isCut: Bool
    package let hasSplitWord: Bool
    /// Whether it has only the start of the text, for want of time in this frame.
    package let isUnfinished: Bool
    /// Whether its text is made of spans, whose ink has to be drawn in parts.
    package let hasSpans: Bool

    let style: Style
    /// The font whose measures place the baselines and the underlines.
    let mainTypeface: Typeface
    private(set) var lines: [LineBreaker.Line] = []
    private let fonts: FontFamily
    private let isShort: Bool
    private var lastInk: TextInk?

    package init(_ text: ShapedText, style: Style) {
        self.style = style
        fonts = text.fonts
        isShort = text.isShort
        hasSpans = text.hasSpans
        mainTypeface = text.lettering.typeface(style.weight)
        let lineHeight = style.lineHeight
        var breaker = LineBreaker(text, width: style.width / style.pixelSize)
        while lines.count < style.lineLimit, let line = breaker.nextLine(isLast: lines.count + 1 == style.lineLimit) {
            lines.append(line)
            size = Size(width: max(size.width, line.width * style.pixelSize), height: size.height + lineHeight)
        }
        isCut = breaker.isCut
        hasSplitWord = breaker.hasSplitWord
        isUnfinished = breaker.isUnfinished
    }

    package var lineCount: Int { lines.count }

    /// Whether its last paragraph reads from right to left.
    package var isRightToLeft: Bool { lines.last?.isRightToLeft == true }

    /// The bounding box of the glyphs, from the block's top left corner. For a long text, it is that of the lines
    /// instead.
    package var bounds: PixelRect {
        guard lines.reduce(0, { $0 + $1.glyphs.count }) > Self.mostMeasuredGlyphs else { return wholeInk().bounds }
        let left = lines.reduce(style.width) { min($0, start(of: $1)) }
        let right = lines.reduce(0) { max($0, start(of: $1) + $1.width * style.pixelSize) }
        return Rect(x: left, y: 0, width: right - left, height: size.height).pixels
    }

    /// Around all that its glyphs may cover, from its top left corner. Finding it rasterizes nothing.
    package var extent: Rect {
        let excess = max(0, size.width - style.width)
        return Rect(x: -excess, y: 0, width: style.width + 2 * excess, height: size.height)
            .inset(by: -Self.overhang * style.pixelSize)
    }

    /// Rasterizes every line, whatever the frame's budget.
    package func wholeInk() -> TextInk { ink(of: lines.indices, withinAllowance: false) }

    /// The rasterized lines that may show in an area, as far as this frame's budget allows. It returns the same object
    /// for as long as that has all the lines needed.
    package func ink(within area: @autoclosure () -> Rect) -> TextInk {
        if let lastInk, lastInk.range.count == lines.count { return lastInk }
        return ink(of: range(within: area()), withinAllowance: true)
    }

    private func range(within area: Rect) -> Range<Int> {
        let lineHeight = style.lineHeight
        guard lineHeight > 0 else { return lines.indices }
        let reach = Self.overhang * style.pixelSize
        let first = Int(rounding: (area.y - reach) / lineHeight, .down).clamped(to: 0...lines.count)
        return first..<Int(rounding: (area.maxY + reach) / lineHeight, .up).clamped(to: first...lines.count)
    }

    private func ink(of wanted: Range<Int>, withinAllowance: Bool) -> TextInk {
        if let lastInk, wanted.clamped(to: lastInk.range) == wanted { return lastInk }
        var inked: [TextInk.Line] = []
        for index in wanted {
            let known = lastInk?.line(index)
            guard known != nil || !withinAllowance || fonts.allowance.allowsRasterizing(isShortText: isShort) else {
                break
            }
            inked.append(known ?? rasterize(line: index))
        }
        let ink = TextInk(inked, from: wanted.lowerBound)
        lastInk = ink
        return ink
    }

    /// The left edge of a line, in pixels.
    func start(of line: LineBreaker.Line) -> Double {
        let isAtRight = style.alignment == .right || (style.alignment == .natural && line.isRightToLeft)
        return (style.width - line.width * style.pixelSize) * (style.alignment == .center ? 0.5 : isAtRight ? 1 : 0)
    }

    @_optimize(speed)
    private func rasterize(line index: Int) -> TextInk.Line {
        let baseline = style.baseline(ofLine: index, in: mainTypeface)
        let source = lines[index]
        var pen = start(of: source)
        let items = source.inVisualOrder
        var line = TextInk.Line(capacity: items.count)
        for item in items {
            let span = hasSpans ? source.style(of: item) : nil
            let isSlanted = span?.isItalic == true
            var offset = item.offset * style.pixelSize
            // An accent that is raised above its letter has to lean with it.
            if isSlanted { offset.x -= offset.y * Typeface.slant }
            let position = Int(rounding: (pen + offset.x) * Double(Typeface.phases))
            let phase = position & (Typeface.phases - 1)
            pen += item.advance * style.pixelSize
            let glyph = item.typeface.glyph(
                item.index, pixelSize: style.pixelSize, phase: phase, isSlanted: isSlanted, allowance: &fonts.allowance)
            guard let glyph else { continue }
            line.add(
                glyph, x: (position - phase) / Typeface.phases, baseline: baseline + Int(rounding: offset.y),
                style: span)
        }
        #if !Lean
            if hasSpans { addUnderlines(of: source, at: baseline, to: &line) }
        #endif
        return line
    }
}
