import SheenBase
import SheenLayers
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// The frames of a checklist's steps. If they do not all fit, the steps around the running step show.
struct ChecklistLayout {
    /// What is measured of one step.
    struct Step {
        let isDone: Bool
        let title: (ruler: TextRuler, style: TextStyle)
        let detail: (ruler: TextRuler, style: TextStyle)
    }

    /// In the row's own coordinates.
    struct Row {
        var sign: Rect = Rect(size: .zero)
        var title: TextBox
        var detail: TextBox
        var height: Double = 0
    }

    /// As multiples of the message's size: a step's text, and the distance between two steps.
    private static var textSize: Double { 1.25 }
    private static var pitch: Double { 2.8 }
    /// As multiples of a step's text size: the sign, and the gaps beside the text.
    private static var signSide: Double { 1.3 }
    private static var gap: Double { 0.7 }

    private(set) var rows: [Row] = []
    private(set) var width: Double = 0
    /// The first step that is not done.
    private var current: Int = 0

    init() {}

    /// - Parameters:
    ///   - widths: The range for the checklist's width, which is otherwise that of its longest step.
    ///   - wraps: Whether texts that are too long for that width wrap. Otherwise they are cut.
    init(of measures: SplashMeasures, _ density: Density, widths: ClosedRange<Double>, wraps: Bool) {
        let context = measures.context
        let unit = measures.theme.steps.textSize.map { $0 / Self.textSize } ?? measures.theme.widgets.message.size
        let size = density.textSize(Self.textSize * unit, in: context)
        let pitch = density.height(Self.pitch * unit, forText: Self.textSize * unit, in: context)
        let side = context.snapped(min(Self.signSide * size, pitch - 2))
        let gap = context.snapped(Self.gap * size)
        func box(_ text: (ruler: TextRuler, style: TextStyle), size: Double) -> TextBox {
            var box = TextBox(text.ruler, style: text.style, in: context)
            box.style.size = size
            box.setting.shrinksToFit = true
            return box
        }
        current = measures.steps.firstIndex { !$0.isDone } ?? measures.steps.count
        rows = measures.steps.map {
            Row(title: box($0.title, size: size), detail: box($0.detail, size: density.textSize(unit, in: context)))
        }
        let widest = rows.map { side + 2 * gap + $0.title.lineWidth(in: context) + $0.detail.lineWidth(in: context) }
            .max()
        width = context.snapped((widest ?? 0).clamped(to: widths))
        let line = Rect(x: side + gap, y: 0, width: width - side - gap, height: pitch)
        for index in rows.indices {
            rows[index].sign = context.snapped(Rect(x: 0, y: (pitch - side) / 2, width: side, height: side))
            rows[index].placeTexts(on: line, gap: gap, wraps: wraps, in: context)
        }
    }

    /// The indices of the visible rows, when there is room for `shown` rows.
    func window(of shown: Int) -> Range<Int> {
        let first = (current - shown / 2).clamped(to: 0...max(0, rows.count - shown))
        return first..<min(rows.count, first + shown)
    }

    func height(showing shown: Int) -> Double { window(of: shown).reduce(0) { $0 + rows[$1].height } }
}

extension ChecklistLayout.Row {
    /// The detail stands beside the name if both fit, and else under it.
    fileprivate mutating func placeTexts(on line: Rect, gap: Double, wraps: Bool, in context: LayoutContext) {
        let detailWidth = detail.lineWidth(in: context)
        let isBeside = title.lineWidth(in: context) + gap + detailWidth <= line.width + 1
        title.frame = line
        detail.frame = Rect(x: line.maxX - detailWidth, y: 0, width: detailWidth, height: line.height)
        detail.style.alignment = isBeside ? .right : .left
        detail.isHidden = !isBeside && !wraps
        height = line.height
        guard wraps && !isBeside else { return }
        let margin = context.snapped((line.height - title.lineHeight) / 2)
        title.place(x: .start(at: line.x), y: .start(at: margin), width: line.width)
        detail.place(x: .start(at: line.x), y: .start(at: title.frame.maxY), width: line.width)
        height = detail.frame.maxY + margin
    }
}

extension TextBox {
    /// The width of its text on one line, with room to spare for rounding.
    fileprivate func lineWidth(in context: LayoutContext) -> Double {
        string.isEmpty ? 0 : context.snapped(size(within: .infinity).width + 1.5)
    }
}
