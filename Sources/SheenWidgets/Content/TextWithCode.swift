import SheenLayers

/// Some text with a QR code beside it, or under it where the text would get too narrow.
package final class TextWithCode: Stack {
    private static var gap: Double { 10 }
    private static var narrowestText: Double { 110 }

    package let code: QRCode
    /// The fraction of their size that the gap and the narrowest text have.
    package var zoom: Double = 1
    package var marginUnderCode: Double = 0 { didSet { codeHolder.padding.bottom = marginUnderCode } }
    private let text: Layer
    private let codeHolder: Stack

    package init(_ text: Layer, theme: Theme) {
        self.text = text
        code = QRCode(theme: theme)
        codeHolder = Stack(.vertical, alignment: .center, [code])
        super.init(.vertical, [text, codeHolder])
    }

    /// The width that the code would add to the text's.
    package var codeWidth: Double { code.isEmpty ? 0 : code.side + zoom * Self.gap }

    /// The height that the code takes together with so much of the text, if both have that width.
    package func height(withTextOfHeight textHeight: Double, width: Double, in context: LayoutContext) -> Double {
        guard !code.isEmpty else { return textHeight }
        let codeHeight = code.preferredSize(width: width, in: context).height + marginUnderCode
        let isBeside = textWidth(within: width, in: context) < width
        return isBeside ? max(textHeight, codeHeight) : textHeight + zoom * Self.gap / 2 + codeHeight
    }

    /// What is left of a width for the text.
    package func textWidth(within width: Double, in context: LayoutContext) -> Double {
        guard !code.isEmpty else { return width }
        let beside = context.snapped(width - code.preferredSize(width: width, in: context).width - zoom * Self.gap)
        return beside >= zoom * Self.narrowestText ? beside : width
    }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        adapt(to: width, in: context)
        return super.sizeThatFits(width: width, in: context)
    }

    package override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        sizeThatFits(width: width, in: context).height
    }

    package override func layout(in context: LayoutContext) {
        adapt(to: bounds.width, in: context)
        super.layout(in: context)
    }

    private func adapt(to width: Double, in context: LayoutContext) {
        let isBeside = textWidth(within: width, in: context) < width
        codeHolder.isHidden = code.isEmpty
        axis = isBeside ? .horizontal : .vertical
        alignment = isBeside ? .start : .fill
        spacing = zoom * (isBeside ? Self.gap : Self.gap / 2)
        text.sizing.flex = isBeside ? 1 : 0
    }
}
