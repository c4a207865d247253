import SheenBase
import SheenValues

/// Everything that decides how a label lays out its text, apart from the string and the frame.
package struct TextSetting {
    package var style: TextStyle
    package var lineLimit: Int = .max
    package var shrinksToFit: Bool = false

    package init(_ style: TextStyle) { self.style = style }

    package func lineHeight(in context: LayoutContext) -> Double { context.snapped(style.size * style.lineSpacing) }

    /// Sets the line limit to as many lines as fit a height, but at least one.
    package mutating func limitLines(toFit height: Double, in context: LayoutContext) {
        lineLimit = max(1, Int(rounding: height / lineHeight(in: context) + 1e-6, .down))
    }
}

/// Measures a label's text in any setting, and changes nothing that shows. It shares the label's shaped text.
package struct TextRuler {
    private let label: Label

    package init(for label: Label) { self.label = label }

    package var string: String { label.string }

    /// The room that the text takes, if its lines may be so wide.
    package func size(_ setting: TextSetting, width: Double, in context: LayoutContext) -> Size {
        label.measure(setting, width: width, in: context)
    }

    /// Like `size`, with the width rounded up to whole pixels. In a narrower frame the text would wrap differently.
    package func frameSize(_ setting: TextSetting, width: Double, in context: LayoutContext) -> Size {
        let size = size(setting, width: width, in: context)
        return Size(width: Double(Int(rounding: size.width * context.scale, .up)) / context.scale, height: size.height)
    }

    /// Where the text would show in a label of that frame.
    package func outline(_ setting: TextSetting, in frame: Rect, _ context: LayoutContext) -> TextOutline {
        label.placeText(setting, in: Rect(size: frame.size), context)?.outline(from: frame.origin, in: context)
            ?? .empty
    }
}
