import SheenText
import SheenValues

/// A laid-out text, the area of its layer that it was laid out for, and its colour.
struct PlacedText: Equatable {
    var block: TextBlock
    var frame: Rect
    var color: Color

    static func == (a: PlacedText, b: PlacedText) -> Bool {
        a.block === b.block && a.frame == b.frame && a.color == b.color
    }

    /// Around all that its glyphs may cover.
    func extent(pixelsPerPoint: Double) -> Rect { block.extent.scaled(by: 1 / pixelsPerPoint).offset(by: frame.origin) }

    /// Where it shows, if its layer's frame starts at that point.
    func outline(from origin: Point, in context: LayoutContext) -> TextOutline {
        var ink = block.bounds.rect.scaled(by: 1 / context.scale)
        guard !ink.isEmpty else { return TextOutline(isCut: block.isCut) }
        if context.direction == .rightToLeft { ink.x = frame.width - ink.maxX }
        ink = ink.offset(by: frame.origin + origin)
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
