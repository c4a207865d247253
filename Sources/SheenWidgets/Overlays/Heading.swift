import SheenBase
import SheenLayers
import SheenText
import SheenValues

/// The top of a question's card: its title and texts, which scroll if they do not fit.
package final class Heading: ScrollView {
    private static var badgeSide: Double { 30 }
    private static var lineSpacing: Double { 1.38 }
    /// In bytes. A longer message is not centred.
    private static var longestCentered: Int { 300 }

    package let title: Label = Dialog.label(weight: .bold)
    let error: Label = Dialog.label(weight: .regular)
    package let message: Label = Dialog.label(weight: .regular)
    let text: TextWithCode
    /// The side padding is within the scroll view, so that its bar runs along the card's edge.
    let column: Stack
    var showsWarning: Bool = false

    private let badge: Badge = Badge(.exclamation, color: .clear)
    private let lines: LineRuler = LineRuler()
    private let titleLines: LineRuler = LineRuler()
    private var density: Density = .usual

    package init() {
        badge.sizing = Sizing(width: Self.badgeSide, height: Self.badgeSide)
        text = TextWithCode(Stack(.vertical, [badge, title, error, message]))
        column = Stack(.vertical, [text])
        super.init(column)
        isElastic = false
    }

    private var style: Theme.Dialog { themeInForce.dialog }

    package override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme else { return }
        let theme = change.theme
        title.style.color = theme.dialog.titleColor
        error.style.color = theme.failure.barColor.shaded(toContrast: Theme.textContrast, with: theme.dialog.color)
        message.style.color = theme.dialog.messageColor
        badge.color = theme.controls.destructiveColor
    }

    package func apply(_ density: Density, in context: LayoutContext) {
        column.padding = Insets(sides: density.gap(style.padding), topAndBottom: 0)
        badge.isHidden = !showsWarning || density.spacing < 1
        self.density = density
        text.zoom = density.zoom
        text.marginUnderCode = density.gap(style.padding)
        text.code.side = density.zoom * themeInForce.code.size
        for label in [title, error, message] {
            label.style.size = density.textSize(label === title ? style.titleSize : style.messageSize, in: context)
            label.style.lineSpacing = density.lineSpacing(Self.lineSpacing)
            label.padding = Insets(top: label === title || label.string.isEmpty ? 0 : density.gap(3) - density.zoom)
        }
        message.style.alignment = Self.isLong(message.string) ? .natural : .center
        titleLines.read(title, in: context)
        lines.read(message, in: context)
        if lines.isIndented && !lines.isTable { message.style.alignment = .natural }
    }

    /// The width at which the text's explicit lines and its long words need no wrapping.
    package func widthForLines(in context: LayoutContext) -> Double {
        max(lines.width(as: message.style, in: context), titleLines.width(as: title.style, in: context))
            + context.snapped(column.padding).horizontal + text.measures.addedWidth
    }

    /// The heading's full height, and the height of what has to be in sight: the title, an error, the start of the
    /// message and the whole QR code, since part of a code cannot be scanned.
    package func heights(width: Double, in context: LayoutContext) -> (whole: Double, essential: Double) {
        if lines.isTable && widthForLines(in: context) > width + 1 {
            let side = density.withUnscaledMargins(in: context).gap(style.padding)
            (column.padding.leading, column.padding.trailing) = (side, side)
        }
        let innerWidth = width - context.snapped(column.padding).horizontal
        let textWidth = text.measures.textWidth(within: innerWidth, in: context)
        let margin = lines.fit(&message.style, within: textWidth, in: context)
        (message.padding.leading, message.padding.trailing) = (margin, margin)
        let whole = column.preferredSize(width: width, in: context).height
        func height(of layer: Layer) -> Double {
            layer.isHidden ? 0 : layer.preferredSize(width: textWidth, in: context).height
        }
        let start = message.string.isEmpty ? 0 : 2.5 * message.lineHeight(in: context)
        let words = height(of: badge) + height(of: title) + height(of: error) + start
        return (
            whole,
            min(
                whole,
                text.measures.height(
                    withTextOfHeight: words, width: innerWidth, margin: text.marginUnderCode, in: context))
        )
    }

    /// Paragraphs and lists are hard to read when they are centred.
    private static func isLong(_ text: String) -> Bool {
        guard text.utf8.count <= longestCentered else { return true }
        let breaks = text.utf8.count { $0 == 0x0A }
        return breaks > 3 || (breaks > 0 && text.includes("  "))
    }
}
