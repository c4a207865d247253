import SheenKernels
import SheenRaster
import SheenSystem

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

/// Text, laid out in pixels and ready to draw. Two blocks are equal only if they are the same object.
package final class TextBlock: Equatable {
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
    }

    package struct Line {
        /// Around all of its ink.
        package fileprivate(set) var bounds: PixelRect = .empty
        package fileprivate(set) var glyphs: [(bitmap: Bitmap, frame: PixelRect)] = []
    }

    package private(set) var lines: [Line] = []
    /// Around all of the ink, from the block's top left corner.
    package private(set) var bounds: PixelRect = .empty
    /// The longest line's length, and the height of all lines.
    package private(set) var size: Size = .zero
    /// Whether its last paragraph reads from right to left.
    package private(set) var isRightToLeft: Bool = false
    /// Whether some of the text is left out, and whether a word is too long for a line.
    package private(set) var isCut: Bool = false
    package private(set) var hasSplitWord: Bool = false

    package init(_ text: String, style: Style, fonts: FontFamily) {
        let typeface: Typeface = fonts.typeface(style.weight)
        let lineHeight: Double = (style.pixelSize * style.lineSpacing).rounded()
        let firstBaseline: Double = (lineHeight + (typeface.ascent - typeface.descent) * style.pixelSize) / 2
        var breaker = LineBreaker(
            text.printable, fonts: fonts, weight: style.weight, width: style.width / style.pixelSize)
        while lines.count < style.lineLimit, let shaped = breaker.nextLine(isLast: lines.count + 1 == style.lineLimit) {
            let length: Double = shaped.width * style.pixelSize
            let isAtRight: Bool = style.alignment == .right || (style.alignment == .natural && breaker.isRightToLeft)
            var pen: Double = (style.width - length) * (style.alignment == .center ? 0.5 : isAtRight ? 1 : 0)
            var line = Line()
            for item in shaped {
                let offset: Point = item.offset * style.pixelSize
                let position = Int(rounding: (pen + offset.x) * Double(Typeface.phases))
                let baseline = Int(rounding: size.height + firstBaseline) + Int(rounding: offset.y)
                let phase: Int = position & (Typeface.phases - 1)
                pen += item.advance * style.pixelSize
                guard let glyph = item.typeface.glyph(item.index, pixelSize: style.pixelSize, phase: phase) else {
                    continue
                }
                let frame = PixelRect(
                    x: (position - phase) / Typeface.phases + glyph.left, y: baseline + glyph.top,
                    width: glyph.bitmap.plane.width, height: glyph.bitmap.plane.height)
                line.glyphs.append((glyph.bitmap, frame))
                line.bounds = line.bounds.union(frame)
            }
            lines.append(line)
            bounds = bounds.union(line.bounds)
            size = Size(width: max(size.width, length), height: size.height + lineHeight)
        }
        isRightToLeft = breaker.isRightToLeft
        isCut = breaker.isCut
        hasSplitWord = breaker.hasSplitWord
    }

    package static func == (a: TextBlock, b: TextBlock) -> Bool { a === b }
}
