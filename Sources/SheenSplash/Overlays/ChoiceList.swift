import SheenBase
import SheenLayers
import SheenRaster
import SheenValues
import SheenWidgets

/// The rows of a ``ListDialog``. It shows what it is told to, and only reports a tap.
final class ChoiceList: ListView {
    private final class Row: ListRow {
        let box: Layer = Layer()
        let boxTick: IconLayer

        init(tickColor: Color) {
            boxTick = IconLayer(.tick, color: tickColor, lineWidth: 2.2)
            super.init()
            title.lineLimit = .max
            detail.lineLimit = .max
            box.sublayers = [boxTick]
            sublayers.append(box)
        }
    }

    /// The ticked rows, from 0.
    var ticks: [Int] = [] { didSet { if ticks != oldValue { reload() } } }
    /// The row, from 0, that is kept in the middle while `scrollPosition.showsFocus` is true.
    var rowInSight: Int?
    var scrollPosition: ScrollPosition = ScrollPosition()
    var onScroll: ((ScrollPosition) -> Void)?
    /// Called with the tapped row, from 0, and its title.
    var onPick: ((Int, String) -> Void)?
    var density: Density = .usual
    /// The sizes of a row's two lines, in points.
    var textSizes: (title: Double, detail: Double) = (0, 0)
    /// Whether each of a row's two lines has columns, which are set in a fixed pitch.
    var hasColumns: (title: Bool, detail: Bool) = (false, false)
    /// The greatest height of a row's second line.
    var detailHeight: Double = 0

    private let isMultiple: Bool

    init(isMultiple: Bool) {
        self.isMultiple = isMultiple
        super.init(count: 0) { _ in Item("") }
        onSelect = lifetime.callback(to: self) { list, index in list.onPick?(index, list.item(index).title) }
        scrollView.onScroll = lifetime.callback(to: self) { list, position in
            list.scrollPosition = position
            list.onScroll?(position)
        }
    }

    static func sidePadding(_ density: Density) -> Double {
        max(density.zoom * (density.isTightest ? 3 : 8), density.gap(ListRow.sidePadding))
    }

    /// The rows of which at least half will show at rest, and that part of each.
    var restingRows: [(index: Int, frame: Rect)] {
        let top = scrollView.$offset.target
        let first = max(0, Int(rounding: top / rowHeight, .down))
        return (first..<max(first, count)).prefix(Int(rounding: bounds.height / rowHeight, .up) + 1).compactMap {
            index in
            let start = max(0, Double(index) * rowHeight - top)
            let height = min(bounds.height, Double(index + 1) * rowHeight - top) - start
            let shows = height >= min(rowHeight, bounds.height) / 2
            return shows ? (index, Rect(x: 0, y: start, width: bounds.width, height: height)) : nil
        }
    }

    override func makeRow() -> Layer { Row(tickColor: theme.list.color) }

    override func show(row index: Int, in layer: Layer) {
        super.show(row: index, in: layer)
        guard let row = layer as? Row else { return }
        let isTicked = ticks.contains(index)
        let side = min(20 * density.zoom, rowHeight - 4 * density.zoom)
        row.padding = Insets(sides: Self.sidePadding(density), topAndBottom: 0)
        row.spacing = density.gap(8)
        row.tickZoom = density.zoom
        row.title.style.size = textSizes.title
        row.detail.style.size = textSizes.detail
        (row.title.style.isFixedPitch, row.detail.style.isFixedPitch) = hasColumns
        for label in [row.title, row.detail] {
            label.style.lineSpacing = density.lineSpacing(1.3)
            // A terminal's lines start at the left in every language.
            label.layoutDirection = label.style.isFixedPitch ? .leftToRight : nil
        }
        let underTitle = rowHeight - row.title.style.lineSpacing * textSizes.title
        if underTitle < textSizes.detail { row.detail.isHidden = true }
        row.detail.sizing.maximumHeight = row.detail.isHidden ? 0 : min(detailHeight, underTitle)
        row.title.sizing.maximumHeight = rowHeight - row.detail.sizing.maximumHeight
        row.box.isHidden = !isMultiple
        row.box.sizing = Sizing(width: side, height: side)
        row.box.cornerRadius = 4 * density.zoom
        row.box.fill = isTicked ? .color(theme.list.tickColor) : nil
        row.box.border = isTicked ? nil : Border(.color(theme.list.detailColor), width: 1.2 * density.zoom)
        row.boxTick.isHidden = !isTicked
        row.boxTick.center(in: Rect(size: Size(width: side, height: side)), side: side)
    }

    override func layout(in context: LayoutContext) {
        let ticked = isMultiple ? nil : ticks.first
        if selection != ticked { selection = ticked }
        scrollView.restingPosition = scrollPosition
        if let rowInSight, scrollPosition.showsFocus {
            scrollView.restingPosition.offset = (Double(rowInSight) + 0.5) * rowHeight - bounds.height / 2
        }
        super.layout(in: context)
    }
}
