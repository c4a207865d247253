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
    /// Where lines sit between the label's sides. In a mirrored layout, left and right change places.
    public var alignment: TextAlignment
    /// The distance between baselines, as a multiple of the size.
    public var lineSpacing: Double
    /// Whether each character takes the cells that it would in a terminal.
    package var isFixedPitch: Bool = false

    /// A style with its size in points. By default it is white, regular and 14 points.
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

/// A laid-out text, the area of its layer that it was laid out for, and its ink.
struct PlacedText {
    var block: TextBlock
    var frame: Rect
    var color: Color
}

/// A layer that shows text, wrapped to its width and centred in its height. With no font it shows nothing.
///
/// In a ``Stack`` it takes the size of its text. Anywhere else it has no size until it is given a frame.
///
/// ```swift
/// let title = Label("Welcome", style: TextStyle(size: 26, weight: .bold, alignment: .center))
/// ```
public final class Label: Layer {
    private struct Request: Equatable {
        var style: TextBlock.Style
        var isFixedPitch: Bool
        var fonts: ObjectIdentifier
        var generation: Int
    }

    /// Nested stacks ask for a few different widths in each frame.
    private static var rememberedSizes: Int { 8 }

    /// Text is not made smaller than this to fit.
    package static var smallestPixelSize: Double { 10 }

    /// What it says. Control characters other than line feeds are left out.
    public var string: String {
        didSet {
            guard !string.hasSameBytes(as: oldValue) else { return }
            shaped = nil
            forgetLayouts()
        }
    }
    /// How it looks.
    public var style: TextStyle
    /// Text that needs more lines than this is cut with an ellipsis.
    public var lineLimit: Int
    /// Whether the text gets smaller, down to 10 pixels, before it is cut or a word is split. It then also keeps
    /// within the label's height.
    public var shrinksToFit: Bool = false
    /// The least room around the text, in points.
    public var padding: Insets = .zero

    private var shaped: ShapedText?
    /// The allowance's round in which it was laid out with only the start of its text.
    private var unfinishedRound: Int?
    private var cache: (request: Request, block: TextBlock)?
    /// In pixels.
    private var otherSizes: [(request: Request, size: Size)] = []
    /// What requests have become to fit a height in pixels.
    private var shrunk: [(request: Request, height: Double, result: Request)] = []

    /// A label with no size yet.
    public init(_ string: String = "", style: TextStyle = TextStyle(), lineLimit: Int = .max) {
        self.string = string
        self.style = style
        self.lineLimit = lineLimit
    }

    /// The room in points that the text alone takes, if its lines may be so wide.
    public func measure(width: Double, in context: LayoutContext) -> Size {
        guard let request = request(width: width, in: context) else { return .zero }
        let size = otherSizes.first { $0.request == request }?.size ?? block(for: request, in: context)?.size ?? .zero
        return Size(width: size.width / context.scale, height: size.height / context.scale)
    }

    /// The height of one line, in points.
    public func lineHeight(in context: LayoutContext) -> Double { context.snapped(style.size * style.lineSpacing) }

    /// The size of its text and its padding.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let padding = padding(in: context)
        let size = measure(width: width - padding.horizontal, in: context)
        // At any less, the text would wrap anew.
        let pixels = Int(rounding: size.width * context.scale, .up)
        return Size(width: Double(pixels) / context.scale + padding.horizontal, height: size.height + padding.vertical)
    }

    /// Lays the text out again if anything that it depends on has changed.
    public override func layout(in context: LayoutContext) {
        guard !string.isEmpty else {
            text = nil
            return
        }
        let area = bounds.inset(by: padding(in: context))
        text = request(width: area.width, height: area.height, in: context).flatMap { block(for: $0, in: context) }.map
        {
            let top: Double = context.snapped(padding.top + (area.height - $0.size.height / context.scale) / 2)
            let frame = Rect(x: area.x, y: bounds.y + top, width: area.width, height: area.height)
            return PlacedText(block: $0, frame: frame, color: style.color)
        }
    }

    /// Sets the line limit to as many lines as fit a height, but at least one.
    package func limitLines(toFit height: Double, in context: LayoutContext) {
        lineLimit = max(1, Int(rounding: height / lineHeight(in: context) + 1e-6, .down))
    }

    /// Whether it left some of its text out, when it was last laid out.
    package var isCut: Bool { text?.block.isCut == true }

    /// Around its letters, in its superlayer's coordinates, as it was last laid out. Nil if it shows none.
    package func inkFrame(in context: LayoutContext) -> Rect? {
        guard let text, !isHidden else { return nil }
        var ink = text.block.bounds.rect.scaled(by: 1 / context.scale)
        guard !ink.isEmpty else { return nil }
        if context.direction == .rightToLeft { ink.x = text.frame.width - ink.maxX }
        return ink.offset(by: text.frame.origin + frame.origin)
    }

    /// The same, but as high as its lines, so that what keeps clear of it does not touch the letters.
    package func linesFrame(in context: LayoutContext) -> Rect? {
        guard let text, let ink = inkFrame(in: context) else { return nil }
        return Rect(
            x: ink.x, y: frame.y + text.frame.y, width: ink.width, height: text.block.size.height / context.scale)
    }

    /// Whether a word of its text is too long for lines of that width.
    package func splitsWord(atWidth width: Double, in context: LayoutContext) -> Bool {
        request(width: width, in: context).flatMap { block(for: $0, in: context) }?.hasSplitWord == true
    }

    /// Whether its text reads from right to left.
    package func isRightToLeft(in context: LayoutContext) -> Bool {
        request(width: bounds.width - padding(in: context).horizontal, in: context).flatMap {
            block(for: $0, in: context)
        }?
        .isRightToLeft == true
    }

    /// On whole pixels at the sides, where a fraction could wrap the text.
    private func padding(in context: LayoutContext) -> Insets {
        guard padding.horizontal != 0 else { return padding }
        var result = padding
        result.leading = context.snapped(padding.leading)
        result.trailing = context.snapped(padding.trailing)
        return result
    }

    private func request(width: Double, height: Double = .infinity, in context: LayoutContext) -> Request? {
        guard let fonts = context.fonts, !string.isEmpty else { return nil }
        if let unfinishedRound, unfinishedRound != fonts.allowance.round { forgetLayouts() }
        let alignment = context.direction == .rightToLeft ? style.alignment.mirrored : style.alignment
        let pixelStyle = TextBlock.Style(
            pixelSize: style.size * context.scale, weight: style.weight, alignment: alignment,
            lineSpacing: style.lineSpacing, width: (width * context.scale).nearestWhole, lineLimit: lineLimit)
        let request = Request(
            style: pixelStyle, isFixedPitch: style.isFixedPitch, fonts: ObjectIdentifier(fonts),
            generation: fonts.generation)
        guard shrinksToFit else { return request }
        let room = (height * context.scale).clamped(to: 0...1e6).nearestWhole
        if let known = shrunk.first(where: { $0.request == request && $0.height == room }) { return known.result }
        let result = shrink(request, toHeight: room, in: context)
        if shrunk.count == Self.rememberedSizes { shrunk.removeFirst() }
        shrunk.append((request, room, result))
        return result
    }

    /// The largest size that shows all words whole, else the largest that shows them all, else the smallest.
    private func shrink(_ wanted: Request, toHeight height: Double, in context: LayoutContext) -> Request {
        func request(atSize size: Double) -> Request {
            var request = wanted
            let lines = Int(rounding: (height + 1) / max(1, (size * wanted.style.lineSpacing).rounded()), .down)
            request.style.pixelSize = size
            request.style.lineLimit = min(wanted.style.lineLimit, max(1, lines))
            return request
        }
        func fits(_ size: Double, withWholeWords: Bool) -> Bool {
            guard let block = block(for: request(atSize: size), in: context), !block.isUnfinished else { return true }
            return block.size.height <= height + 1 && !block.isCut && block.size.width <= wanted.style.width + 1
                && !(withWholeWords && block.hasSplitWord)
        }
        let usual = wanted.style.pixelSize
        if fits(usual, withWholeWords: true) { return request(atSize: usual) }
        let smaller = stride(from: usual.rounded(.up) - 1, through: Self.smallestPixelSize, by: -1)
        let sizes = [usual] + smaller
        let size =
            sizes.firstFromWhichAll { fits($0, withWholeWords: true) }
            ?? sizes.firstFromWhichAll { fits($0, withWholeWords: false) }
        return request(atSize: size ?? min(usual, Self.smallestPixelSize))
    }

    private func block(for request: Request, in context: LayoutContext) -> TextBlock? {
        guard cache?.request != request, let fonts = context.fonts else { return cache?.block }
        if let (old, block) = cache, !otherSizes.contains(where: { $0.request == old }) {
            if otherSizes.count == Self.rememberedSizes { otherSizes.removeFirst() }
            otherSizes.append((old, block.size))
        }
        let block = TextBlock(shapedText(in: fonts), style: request.style)
        if block.isUnfinished { unfinishedRound = fonts.allowance.round }
        cache = (request, block)
        return block
    }

    private func shapedText(in fonts: FontFamily) -> ShapedText {
        if let shaped, shaped.isSet(in: fonts, weight: style.weight, isFixedPitch: style.isFixedPitch) { return shaped }
        let text = ShapedText(string, weight: style.weight, isFixedPitch: style.isFixedPitch, fonts: fonts)
        shaped = text
        return text
    }

    private func forgetLayouts() {
        unfinishedRound = nil
        cache = nil
        otherSizes.removeAll(keepingCapacity: true)
        shrunk.removeAll(keepingCapacity: true)
    }
}

extension TextAlignment {
    fileprivate var mirrored: TextAlignment { self == .center ? .center : self == .right ? .left : .right }
}
