import SheenLayers

/// The rows of a ``ListDialog``. It shows what it is told to, and only reports a tap.
package final class ChoiceList: ListView {
    private final class Row: ListRow {
        let box: Layer = Layer()
        let boxTick: Icon

        override init(theme: Theme) {
            boxTick = Icon(.tick, color: theme.list.color, lineWidth: 2.2)
            super.init(theme: theme)
            title.lineLimit = .max
            detail.lineLimit = .max
            box.sublayers = [boxTick]
            sublayers.append(box)
        }
    }

    /// The ticked rows, from 0.
    package var ticks: [Int] = [] { didSet { if ticks != oldValue { reload() } } }
    /// The row, from 0, that is kept in the middle while the position says that the focus shows.
    package var rowInSight: Int?
    package var scrollPosition: ScrollPosition = ScrollPosition()
    package var onScroll: ((ScrollPosition) -> Void)?
    /// Gets the row, from 0, and what it said.
    package var onPick: ((Int, String) -> Void)?
    var fit: Fit = .usual
    /// The sizes of a row's two lines, in points.
    var textSizes: (title: Double, detail: Double) = (0, 0)
    /// Whether each of a row's two lines has columns, which are set in a fixed pitch.
    var hasColumns: (title: Bool, detail: Bool) = (false, false)
    /// The most that a second line takes of a row.
    var detailHeight: Double = 0

    private let isMultiple: Bool

    init(isMultiple: Bool, theme: Theme) {
        self.isMultiple = isMultiple
        super.init(count: 0, theme: theme) { _ in Item("") }
        takesKeys = false
        scrollView.onScroll = lifetime.callback(to: self) { list, position in
            list.scrollPosition = position
            list.onScroll?(position)
        }
    }

    static func sidePadding(_ fit: Fit) -> Double {
        max(fit.zoom * (fit.isTightest ? 3 : 8), fit.gap(ListRow.sidePadding))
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

    package override func makeRow() -> Layer { Row(theme: theme) }

    package override func show(row index: Int, in layer: Layer) {
        super.show(row: index, in: layer)
        guard let row = layer as? Row else { return }
        let isTicked = ticks.contains(index)
        let side = min(20 * fit.zoom, rowHeight - 4 * fit.zoom)
        row.padding = Insets(sides: Self.sidePadding(fit), topAndBottom: 0)
        row.spacing = fit.gap(8)
        row.tickZoom = fit.zoom
        row.title.style.size = textSizes.title
        row.detail.style.size = textSizes.detail
        (row.title.style.isFixedPitch, row.detail.style.isFixedPitch) = hasColumns
        for label in [row.title, row.detail] {
            label.style.lineSpacing = fit.lineSpacing(1.3)
            // A terminal's lines start at the left in every language.
            label.layoutDirection = label.style.isFixedPitch ? .leftToRight : nil
        }
        let underTitle = rowHeight - row.title.style.lineSpacing * textSizes.title
        if underTitle < textSizes.detail { row.detail.isHidden = true }
        row.detail.sizing.maximumHeight = row.detail.isHidden ? 0 : min(detailHeight, underTitle)
        row.title.sizing.maximumHeight = rowHeight - row.detail.sizing.maximumHeight
        row.box.isHidden = !isMultiple
        row.box.sizing = Sizing(width: side, height: side)
        row.box.cornerRadius = 4 * fit.zoom
        row.box.fill = isTicked ? .color(theme.list.tickColor) : nil
        row.box.border = isTicked ? nil : Border(.color(theme.list.detailColor), width: 1.2 * fit.zoom)
        row.boxTick.isHidden = !isTicked
        row.boxTick.center(in: Rect(size: Size(width: side, height: side)), side: side)
    }

    package override func layout(in context: LayoutContext) {
        let ticked = isMultiple ? nil : ticks.first
        if selection != ticked { selection = ticked }
        scrollView.restingPosition = scrollPosition
        if let rowInSight, scrollPosition.showsFocus {
            scrollView.restingPosition.offset = (Double(rowInSight) + 0.5) * rowHeight - bounds.height / 2
        }
        super.layout(in: context)
    }

    override func select(_ index: Int) {
        // This also keeps the rows where they are, under the finger.
        scroll(toShow: index, animated: true)
        onPick?(index, item(index).title)
    }
}
