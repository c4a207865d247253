import SheenLayers

/// The top of a question's card: its title and texts, which scroll if they do not fit.
package final class Heading: ScrollView {
    private static var badgeSide: Double { 30 }
    private static var lineSpacing: Double { 1.38 }
    /// In bytes.
    private static var longestCentered: Int { 300 }

    let title: Label
    let error: Label
    let message: Label
    let text: TextWithCode
    /// The side padding is within the scroll view, so that its bar runs along the card's edge.
    let column: Stack
    var showsWarning: Bool = false

    private let style: Theme.Dialog
    private let badge: Badge
    private let lines: LineRuler = LineRuler()
    private let titleLines: LineRuler = LineRuler()
    private let codeSide: Double
    private var fit: Fit = .usual

    init(theme: Theme) {
        style = theme.dialog
        codeSide = theme.code.size
        let red = theme.failure.barColor.shaded(toContrast: Theme.textContrast, with: style.color)
        title = Dialog.label(size: style.titleSize, color: style.titleColor, weight: .bold)
        error = Dialog.label(size: style.messageSize, color: red, weight: .regular)
        message = Dialog.label(size: style.messageSize, color: style.messageColor, weight: .regular)
        badge = Badge(.exclamation, color: theme.controls.destructiveColor)
        badge.sizing = Sizing(width: Self.badgeSide, height: Self.badgeSide)
        text = TextWithCode(Stack(.vertical, [badge, title, error, message]), theme: theme)
        column = Stack(.vertical, [text])
        super.init(column)
        isElastic = false
    }

    func apply(_ fit: Fit, in context: LayoutContext) {
        column.padding = Insets(sides: fit.gap(style.padding), topAndBottom: 0)
        badge.isHidden = !showsWarning || fit.spacing < 1
        self.fit = fit
        text.zoom = fit.zoom
        text.marginUnderCode = fit.gap(style.padding)
        text.code.side = fit.zoom * codeSide
        for label in [title, error, message] {
            label.style.size = fit.textSize(label === title ? style.titleSize : style.messageSize, in: context)
            label.style.lineSpacing = fit.lineSpacing(Self.lineSpacing)
            label.padding = Insets(top: label === title || label.string.isEmpty ? 0 : fit.gap(3) - fit.zoom)
        }
        message.style.alignment = Self.isLong(message.string) ? .natural : .center
        titleLines.read(title, in: context)
        lines.read(message, in: context)
        if lines.isIndented && !lines.isTable { message.style.alignment = .natural }
    }

    /// The width at which the lines that its writer has broken, and its long words, stay whole.
    func widthForLines(in context: LayoutContext) -> Double {
        max(lines.width(of: message, in: context), titleLines.width(of: title, in: context))
            + context.snapped(column.padding).horizontal + text.codeWidth
    }

    /// The height of all of it, and of what has to be in sight: the title, an error, the start of the message
    /// and a QR code, of which a part is of no use.
    func heights(width: Double, in context: LayoutContext) -> (whole: Double, essential: Double) {
        if lines.isTable && widthForLines(in: context) > width + 1 {
            let side = fit.withUnscaledMargins(in: context).gap(style.padding)
            (column.padding.leading, column.padding.trailing) = (side, side)
        }
        let innerWidth = width - context.snapped(column.padding).horizontal
        let textWidth = text.textWidth(within: innerWidth, in: context)
        let margin = lines.fit(message, within: textWidth, in: context)
        (message.padding.leading, message.padding.trailing) = (margin, margin)
        let whole = column.preferredSize(width: width, in: context).height
        func height(of layer: Layer) -> Double {
            layer.isHidden ? 0 : layer.preferredSize(width: textWidth, in: context).height
        }
        let start = message.string.isEmpty ? 0 : 2.5 * message.lineHeight(in: context)
        let words = height(of: badge) + height(of: title) + height(of: error) + start
        return (whole, min(whole, text.height(withTextOfHeight: words, width: innerWidth, in: context)))
    }

    /// Paragraphs and lists are hard to read when they are centred.
    private static func isLong(_ text: String) -> Bool {
        guard text.utf8.count <= longestCentered else { return true }
        let breaks = text.utf8.count { $0 == 0x0A }
        return breaks > 3 || (breaks > 0 && text.includes("  "))
    }
}
