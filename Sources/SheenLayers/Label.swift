import SheenRaster
import SheenSystem
import SheenText

/// How text looks.
public struct TextStyle: Equatable, Sendable {
    /// The font's size, in points.
    public var size: Double
    /// The ink.
    public var color: Color
    /// Regular or bold.
    public var weight: FontWeight
    /// Where lines sit between the label's sides.
    public var alignment: TextAlignment
    /// The distance between baselines, as a multiple of the size.
    public var lineSpacing: Double

    /// A style from its parts.
    public init(
        size: Double = 14, color: Color = .white, weight: FontWeight = .regular, alignment: TextAlignment = .natural,
        lineSpacing: Double = 1.3
    ) {
        self.size = size
        self.color = color
        self.weight = weight
        self.alignment = alignment
        self.lineSpacing = lineSpacing
    }
}

/// A laid-out text's top left corner in its layer, and its ink.
struct PlacedText {
    var block: TextBlock
    var origin: Point
    var color: Color
}

/// A layer that shows text, wrapped to its width and centred in its height. With no font it shows nothing.
public final class Label: Layer {
    private struct Request: Equatable {
        var style: TextBlock.Style
        var fonts: ObjectIdentifier
    }

    /// What it says. Control characters other than line feeds are left out.
    public var string: String { didSet { if string != oldValue { cache = nil } } }
    /// How it looks.
    public var style: TextStyle
    /// Text that needs more lines than this is cut with an ellipsis.
    public var lineLimit: Int

    private var cache: (request: Request, block: TextBlock)?

    /// A label with no size yet.
    public init(_ string: String = "", style: TextStyle = TextStyle(), lineLimit: Int = .max) {
        self.string = string
        self.style = style
        self.lineLimit = lineLimit
    }

    /// The room that the text takes when the label is so wide.
    public func measure(width: Double, in context: LayoutContext) -> Size {
        let size: Size = block(width: width, in: context)?.size ?? .zero
        return Size(width: size.width / context.scale, height: size.height / context.scale)
    }

    /// The height of one line.
    public func lineHeight(in context: LayoutContext) -> Double { context.snapped(style.size * style.lineSpacing) }

    /// Lays the text out again if anything that it depends on has changed.
    public override func layout(in context: LayoutContext) {
        text = block(width: bounds.width, in: context).map {
            let top: Double = context.snapped((bounds.height - $0.size.height / context.scale) / 2)
            return PlacedText(block: $0, origin: bounds.origin + Point(x: 0, y: top), color: style.color)
        }
    }

    private func block(width: Double, in context: LayoutContext) -> TextBlock? {
        guard let fonts = context.fonts, !string.isEmpty else { return nil }
        let pixelStyle = TextBlock.Style(
            pixelSize: style.size * context.scale, weight: style.weight, alignment: style.alignment,
            lineSpacing: style.lineSpacing, width: (width * context.scale).nearestWhole, lineLimit: lineLimit)
        let request = Request(style: pixelStyle, fonts: ObjectIdentifier(fonts))
        if cache?.request != request { cache = (request, TextBlock(string, style: pixelStyle, fonts: fonts)) }
        return cache?.block
    }
}
