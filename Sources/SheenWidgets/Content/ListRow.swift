import SheenLayers
import SheenRaster
import SheenText
import SheenValues

/// The usual row of a ``ListView``: a title over a smaller line, and a tick while it is selected.
///
/// It is a stack, so a list of your own can add to its sublayers, such as an icon in front.
open class ListRow: Stack {
    package static var sidePadding: Double { 12 }
    private static var tickThickness: Double { 2.2 }
    private static var tickPoints: [Point] { [Point(x: 2, y: 7.5), Point(x: 6, y: 11.5), Point(x: 14, y: 2)] }

    /// Its first line.
    public final let title: Label
    /// Its second line, which is hidden while it is empty.
    public final let detail: Label

    /// The fraction of its size that the tick has.
    package final var tickZoom: Double = 1 {
        didSet {
            guard tickZoom != oldValue else { return }
            tick.path = Path(through: Self.tickPoints.map { $0 * tickZoom })
            tick.stroke?.width = tickZoom * Self.tickThickness
        }
    }

    private let tick: PathLayer

    /// An empty row.
    public init(theme: Theme? = nil) {
        title = Label(style: TextStyle(alignment: .left), lineLimit: 1)
        detail = Label(style: TextStyle(alignment: .left), lineLimit: 1)
        tick = PathLayer(
            Path(through: Self.tickPoints),
            stroke: Stroke(.color(.clear), width: Self.tickThickness, cap: .round, join: .round))
        title.shrinksToFit = true
        detail.shrinksToFit = true
        // A tick is not mirrored for right-to-left scripts.
        tick.layoutDirection = .leftToRight
        super.init(
            .horizontal, spacing: 8, padding: Insets(sides: Self.sidePadding, topAndBottom: 0), alignment: .center,
            [Stack(.vertical, [title, detail]).sized(flex: 1), tick])
        reportsChanges = isExactly(ListRow.self)
        start(in: Environment(ofWidgetWith: theme))
    }

    /// An option, whose value is `selected` or else its second line.
    open override var accessibility: Accessibility? {
        Accessibility(.option, title.string, value: tick.isHidden ? detail.string : "selected")
    }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&title.style.size) { $0.list.textSize }
        change.follow(&title.style.color) { $0.list.textColor }
        change.follow(&detail.style.size) { $0.list.detailSize }
        change.follow(&detail.style.color) { $0.list.detailColor }
        tick.stroke?.fill = .color(change.theme.list.tickColor)
    }

    /// Sets its texts and its tick.
    open func show(_ item: ListView.Item, isSelected: Bool) {
        title.string = item.title
        detail.string = item.detail
        detail.isHidden = item.detail.isEmpty
        tick.isHidden = !isSelected
    }
}
