import SheenText
import SheenValues

/// A laid-out text, the area of its layer that it was laid out for, and its colours.
struct PlacedText: Equatable {
    var block: TextBlock
    var frame: Rect
    var color: Color
    var linkColor: Color?

    static func == (a: PlacedText, b: PlacedText) -> Bool {
        a.block === b.block && a.frame == b.frame && a.color == b.color && a.linkColor == b.linkColor
    }

    func color(of paint: TextPaint) -> Color {
        switch paint {
        case .text: color
        case .link: linkColor ?? color
        case .color(let own): own
        }
    }

    /// From the block's pixels to its layer's coordinates. The block itself is never mirrored.
    func place(_ pixels: Rect, in context: LayoutContext) -> Rect {
        var rect = pixels.scaled(by: 1 / context.scale)
        if context.direction == .rightToLeft { rect.x = frame.width - rect.maxX }
        return rect.offset(by: frame.origin)
    }

    /// Around all that its glyphs may cover.
    func extent(pixelsPerPoint: Double) -> Rect { block.extent.scaled(by: 1 / pixelsPerPoint).offset(by: frame.origin) }

    /// Where it shows, if its layer's frame starts at that point.
    func outline(from origin: Point, in context: LayoutContext) -> TextOutline {
        let ink = place(block.bounds.rect, in: context).offset(by: origin)
        guard !ink.isEmpty else { return TextOutline(isCut: block.isCut) }
        let lines = Rect(x: ink.x, y: origin.y + frame.y, width: ink.width, height: block.size.height / context.scale)
        return TextOutline(ink: ink, lines: lines, isCut: block.isCut)
    }
}

/// Where a text shows, in the coordinates of its label's superlayer. The frames are nil if it shows nothing.
package struct TextOutline {
    /// The bounding box of the glyphs.
    package var ink: Rect?
    /// Like `ink`, but as high as the text's lines, so that a layer placed next to it does not touch the letters.
    package var lines: Rect?
    /// Whether some of the text is left out.
    package var isCut: Bool = false

    package static var empty: TextOutline { TextOutline() }
}
