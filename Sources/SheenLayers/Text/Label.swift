import SheenBase
import SheenText
import SheenValues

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
        var hasTabularDigits: Bool
        var fonts: ObjectIdentifier
        var generation: Int
    }

    /// How many measured sizes are cached. Nested stacks ask for a few different widths.
    private static var rememberedSizes: Int { 8 }

    /// Text is not made smaller than this to fit.
    package static var smallestPixelSize: Double { 10 }

    /// What it says. Control characters other than line feeds are left out. Setting it clears ``spans``.
    public var string: String {
        didSet {
            guard styled != nil || !string.hasSameBytes(as: oldValue) else { return }
            styled = nil
            forgetShaping()
        }
    }
    /// What it says, in pieces that each have their own look. Setting them sets ``string`` to their joined text.
    ///
    /// They are ordered, shaped and wrapped as one text, so a span may start anywhere, even within a word.
    ///
    /// ```swift
    /// label.spans = [TextSpan](markdown: "Pay **€12.40** and accept the [terms](terms).")
    /// ```
    public var spans: [TextSpan] {
        get { styled?.spans ?? [] }
        set {
            guard newValue != styled?.spans else { return }
            string = newValue.map { $0.text }.joined()
            guard !newValue.isEmpty else { return }
            styled = StyledText(newValue)
            forgetShaping()
        }
    }
    /// The fonts that its text is set in. With nil, and for the characters that these lack, it has the scene's.
    public var fonts: FontFamily? { didSet { if fonts !== oldValue { forgetShaping() } } }
    /// The colour of the links that have none of their own. With nil, they have the colour of the text.
    public var linkColor: Color? { didSet { setNeedsLayout(if: linkColor, differsFrom: oldValue) } }
    /// The links among its ``spans``, in their order and as it was last laid out. One that is cut off whole is left out.
    public private(set) var links: [TextLink] = []
    /// How it looks.
    public var style: TextStyle { didSet { setNeedsLayout(if: style, differsFrom: oldValue) } }
    /// Text that needs more lines than this is cut with an ellipsis.
    public var lineLimit: Int { didSet { setNeedsLayout(if: lineLimit, differsFrom: oldValue) } }
    /// Whether the text gets smaller, down to 10 pixels, before it is cut or a word is split. It then also keeps
    /// within the label's height.
    public var shrinksToFit: Bool = false { didSet { setNeedsLayout(if: shrinksToFit, differsFrom: oldValue) } }
    /// The least room around the text, in points.
    public var padding: Insets = .zero { didSet { setNeedsLayout(if: padding, differsFrom: oldValue) } }

    /// For a label whose style comes from the theme: brings that style up to date.
    package var restyle: ((inout TextStyle, EnvironmentChange) -> Void)?

    private var styled: StyledText?
    private var shaped: ShapedText?
    /// The `TextBudget.round` in which only the start of the text could be laid out. Nil if the layout is complete.
    private var unfinishedRound: Int?
    private var cache: (request: Request, block: TextBlock)?
    /// Cached sizes for earlier requests, in pixels.
    private var otherSizes: [(request: Request, size: Size)] = []
    /// Cached results of shrinking a request to fit a height in pixels.
    private var shrunk: [(request: Request, height: Double, result: Request)] = []

    /// A label with no size yet.
    public init(_ string: String = "", style: TextStyle = TextStyle(), lineLimit: Int = .max) {
        self.string = string
        self.style = style
        self.lineLimit = lineLimit
        super.init()
        reportsChanges = true
    }

    package var setting: TextSetting {
        get {
            var setting = TextSetting(style)
            (setting.lineLimit, setting.shrinksToFit) = (lineLimit, shrinksToFit)
            return setting
        }
        set { (style, lineLimit, shrinksToFit) = (newValue.style, newValue.lineLimit, newValue.shrinksToFit) }
    }

    /// The room in points that the text alone takes, if its lines may be so wide.
    public func measure(width: Double, in context: LayoutContext) -> Size {
        measure(setting, width: width, in: context)
    }

    /// The height of one line, in points.
    public func lineHeight(in context: LayoutContext) -> Double { setting.lineHeight(in: context) }

    /// Its text.
    public override var accessibility: Accessibility? { string.isEmpty ? nil : Accessibility(.text, string) }

    /// Follows the theme, if its style has come from that.
    public override func environmentDidChange(_ change: EnvironmentChange) { restyle?(&style, change) }

    /// The size of its text and its padding.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let padding = padding(in: context)
        let size = TextRuler(for: self).frameSize(setting, width: width - padding.horizontal, in: context)
        return Size(width: size.width + padding.horizontal, height: size.height + padding.vertical)
    }

    /// How far the baseline of its first line is below its top, with the padding. Nil if it shows no text.
    public override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        let padding = padding(in: context)
        guard let request = request(setting, width: width - padding.horizontal, in: context),
            let fonts = fonts ?? context.fonts
        else { return nil }
        return context.snapped(padding.top) + Double(request.style.firstBaseline(in: fonts)) / context.scale
    }

    /// Lays the text out again if anything that it depends on has changed.
    public override func layout(in context: LayoutContext) {
        text = string.isEmpty ? nil : placeText(setting, in: bounds, context)
        #if !Lean
            links = styled.flatMap { text?.links(of: $0, in: context) } ?? []
        #endif
    }

    /// Whether it left some of its text out, when it was last laid out.
    package var isCut: Bool { text?.block.isCut == true }

    /// Where its text shows, as it was last laid out.
    package func outline(in context: LayoutContext) -> TextOutline {
        isHidden ? .empty : text?.outline(from: frame.origin, in: context) ?? .empty
    }

    func measure(_ setting: TextSetting, width: Double, in context: LayoutContext) -> Size {
        guard let request = request(setting, width: width, in: context) else { return .zero }
        let size = otherSizes.first { $0.request == request }?.size ?? block(for: request, in: context)?.size ?? .zero
        return Size(width: size.width / context.scale, height: size.height / context.scale)
    }

    func placeText(_ setting: TextSetting, in bounds: Rect, _ context: LayoutContext) -> PlacedText? {
        let area = bounds.inset(by: padding(in: context))
        guard let request = request(setting, width: area.width, height: area.height, in: context),
            let block = block(for: request, in: context)
        else { return nil }
        let top = context.snapped(padding.top + (area.height - block.size.height / context.scale) / 2)
        return PlacedText(
            block: block, frame: Rect(x: area.x, y: bounds.y + top, width: area.width, height: area.height),
            color: setting.style.ownColor ?? resolvedEnvironment?.values.textColor ?? .white, linkColor: linkColor)
    }

    /// Whether a word of its text is too long for lines of that width.
    package func splitsWord(atWidth width: Double, in context: LayoutContext) -> Bool {
        request(setting, width: width, in: context).flatMap { block(for: $0, in: context) }?.hasSplitWord == true
    }

    /// Whether its text reads from right to left.
    package func isRightToLeft(in context: LayoutContext) -> Bool {
        request(setting, width: bounds.width - padding(in: context).horizontal, in: context).flatMap {
            block(for: $0, in: context)
        }?
        .isRightToLeft == true
    }

    /// The padding with its sides on whole pixels, since a fraction of a pixel there could wrap the text.
    private func padding(in context: LayoutContext) -> Insets {
        guard padding.horizontal != 0 else { return padding }
        var result = padding
        result.leading = context.snapped(padding.leading)
        result.trailing = context.snapped(padding.trailing)
        return result
    }

    private func request(_ setting: TextSetting, width: Double, height: Double = .infinity, in context: LayoutContext)
        -> Request?
    {
        let style = setting.style
        guard let fonts = context.fonts ?? fonts, !string.isEmpty else { return nil }
        if let unfinishedRound, unfinishedRound != fonts.allowance.round { forgetLayouts() }
        let alignment = context.direction == .rightToLeft ? style.alignment.mirrored : style.alignment
        let pixelStyle = TextBlock.Style(
            pixelSize: style.size * context.scale, weight: style.weight, alignment: alignment,
            lineSpacing: style.lineSpacing, width: (width * context.scale).nearestWhole, lineLimit: setting.lineLimit)
        let request = Request(
            style: pixelStyle, isFixedPitch: style.isFixedPitch, hasTabularDigits: style.hasTabularDigits,
            fonts: ObjectIdentifier(fonts),
            generation: fonts.generation)
        guard setting.shrinksToFit else { return request }
        let room = (height * context.scale).clamped(to: 0...1e6).nearestWhole
        if let known = shrunk.first(where: { $0.request == request && $0.height == room }) { return known.result }
        let result = shrink(request, toHeight: room, in: context)
        if shrunk.count == Self.rememberedSizes { shrunk.removeFirst() }
        shrunk.append((request, room, result))
        return result
    }

    /// Picks the largest font size that shows all the text with no word split, else the largest that shows it all, else
    /// the smallest.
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
        guard cache?.request != request, let fonts = context.fonts ?? fonts else { return cache?.block }
        if let (old, block) = cache, !otherSizes.contains(where: { $0.request == old }) {
            if otherSizes.count == Self.rememberedSizes { otherSizes.removeFirst() }
            otherSizes.append((old, block.size))
        }
        let block = TextBlock(shapedText(for: request, in: fonts), style: request.style)
        if block.isUnfinished { unfinishedRound = fonts.allowance.round }
        cache = (request, block)
        return block
    }

    private func shapedText(for request: Request, in fonts: FontFamily) -> ShapedText {
        var lettering = Lettering(fonts: fonts, weight: request.style.weight)
        lettering.ownFonts = self.fonts
        (lettering.isFixedPitch, lettering.hasTabularDigits) = (request.isFixedPitch, request.hasTabularDigits)
        if let shaped, shaped.isSet(in: lettering) { return shaped }
        let text = ShapedText(string, styled: styled, lettering)
        shaped = text
        return text
    }

    private func forgetShaping() {
        shaped = nil
        forgetLayouts()
        setNeedsLayout()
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
