import SheenLayers
import SheenValues

/// How and where a layout sets one text. It is only a value, and a label takes it over when the layout is applied.
struct TextBox {
    var setting: TextSetting
    var frame: Rect = Rect(size: .zero)
    var isHidden: Bool = false

    private let ruler: TextRuler
    private let context: LayoutContext

    init(_ ruler: TextRuler, style: TextStyle, in context: LayoutContext) {
        self.ruler = ruler
        self.context = context
        setting = TextSetting(style)
    }

    var string: String { ruler.string }
    var style: TextStyle {
        get { setting.style }
        set { setting.style = newValue }
    }
    var lineHeight: Double { setting.lineHeight(in: context) }
    /// Where the text shows in the box's frame.
    var outline: TextOutline { isHidden ? .empty : ruler.outline(setting, in: frame, context) }

    /// The size of the text when it is wrapped to that width.
    func size(within width: Double) -> Size { ruler.size(setting, width: width, in: context) }

    /// The size of a frame that just holds the text.
    func frameSize(within width: Double) -> Size { ruler.frameSize(setting, width: width, in: context) }

    mutating func limitLines(toFit height: Double) { setting.limitLines(toFit: height, in: context) }

    /// Positions the box with that width, and the height that its text then needs.
    mutating func place(x: Pin, y: Pin, width: Double) {
        frame = context.snapped(Rect(x: x, y: y, size: Size(width: width, height: size(within: max(0, width)).height)))
    }

    func apply(to label: Label) { (label.setting, label.frame, label.isHidden) = (setting, frame, isHidden) }
}
