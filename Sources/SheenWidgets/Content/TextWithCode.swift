import SheenLayers
import SheenValues

/// Some text with a QR code beside it, or under it where the text would get too narrow.
package final class TextWithCode: Stack {
    package let code: QRCode
    /// The scale factor for the gap and for the text's least width. See `QRMeasures`.
    package var zoom: Double = 1
    package var marginUnderCode: Double = 0 { didSet { codeHolder.padding.bottom = marginUnderCode } }
    private let text: Layer
    private let codeHolder: Stack

    package init(_ text: Layer) {
        self.text = text
        code = QRCode()
        codeHolder = Stack(.vertical, alignment: .center, [code])
        super.init(.vertical, [text, codeHolder])
    }

    package var measures: QRMeasures {
        var measures = code.measures
        measures.zoom = zoom
        return measures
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
        let isBeside = measures.isBesideText(within: width, in: context)
        codeHolder.isHidden = code.isEmpty
        axis = isBeside ? .horizontal : .vertical
        alignment = isBeside ? .start : .fill
        spacing = measures.gap(isBeside: isBeside)
        text.sizing.flex = isBeside ? 1 : 0
    }
}
