import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues

/// A list to choose one row from. It has layers only for the rows that show, so its length costs nothing.
///
/// A tap selects a row. While the list has the focus, the arrow and page keys move an outline, and Enter selects.
///
/// ```swift
/// let disks = ListView([.init("Internal eMMC", detail: "32 GB"), .init("SD card", detail: "64 GB")])
/// disks.onSelect = { index in next.isEnabled = true }
///
/// let years = ListView(count: 10_000) { index in .init(String(index + 1)) }
/// ```
///
/// For rows of another look, a subclass overrides ``makeRow()`` and ``show(row:in:)``.
open class ListView: Control {
    /// What a usual row says.
    public struct Item: Equatable, Sendable {
        /// Its first line.
        public var title: String
        /// A smaller second line, unless it is empty.
        public var detail: String

        /// A row's texts. What does not fit on its line shrinks, and is then cut with an ellipsis.
        public init(_ title: String, detail: String = "") {
            self.title = title
            self.detail = detail
        }
    }

    private static var usualWidth: Double { 240 }
    /// The list's preferred height is that of at most so many rows.
    private static var usualRows: Double { 6 }
    /// The list's least height, in rows. The half row shows that there is more to scroll to.
    private static var fewestRows: Double { 1.5 }

    /// The height of every row in points, and at least 8.
    public final var rowHeight: Double = 0
    /// Called with a row's index, from 0, when a person has selected it, even if it was selected before.
    public final var onSelect: ((Int) -> Void)?
    /// The index of the selected row, from 0.
    ///
    /// Setting it does not call ``onSelect``, and an index with no row gives nil.
    public final var selection: Int? {
        didSet {
            selection = selection.flatMap { (0..<count).contains($0) ? $0 : nil }
            if let selection { behavior.moveCursor(to: selection) }
            rows.forgetContents()
        }
    }
    /// How many rows it has.
    public final var count: Int { behavior.count }

    /// A row to outline although the list does not have the focus, for a dialog that tracks the focus by itself.
    package final var highlightedRow: Int?
    package final var scrollView: ScrollView { scroller }
    package final private(set) var item: (Int) -> Item = { _ in Item("") }

    private let rows: Rows = Rows()
    private let separators: Rows = Rows()
    private let scroller: ListScrollView = ListScrollView()
    private let selectionMark: Layer = Layer()
    private let pressMark: Layer = Layer()
    private let cursorMark: Layer = Layer()
    private var behavior: ListBehavior = ListBehavior(count: 0)
    /// The row that a finger came down on, and what it said then.
    private var pressed: (index: Int, item: Item)?
    private var rowToReveal: (index: Int, animated: Bool)?

    /// A list with no size yet, which asks for each row's texts when that row comes into sight.
    ///
    /// In a stack it is flexible.
    public init(count: Int, theme: Theme? = nil, item: @escaping (_ index: Int) -> Item) {
        super.init(environment: Environment(ofWidgetWith: theme))
        sizing.flex = 1
        clipsToBounds = true
        cursorMark.isHidden = true
        scrollView.content.sublayers = [separators, selectionMark, pressMark, rows, cursorMark]
        scroller.onPress = lifetime.callback(to: self) { $0.press(at: $1) }
        scroller.onTap = lifetime.callback(to: self) { $0.release() }
        sublayers = [scrollView]
        setRows(count: count, item: item)
    }

    /// A list of those rows, with no size yet. In a stack it is flexible.
    public convenience init(_ items: [Item] = [], theme: Theme? = nil) {
        self.init(count: items.count, theme: theme) { items[$0] }
    }

    /// Replaces its rows. The selection keeps its index, if there is still such a row.
    public final func setRows(_ items: [Item]) { setRows(count: items.count) { items[$0] } }

    /// Replaces its rows with so many, at most a hundred million, whose texts it asks for as they come into sight.
    public final func setRows(count: Int, item: @escaping (_ index: Int) -> Item) {
        behavior.count = count.clamped(to: 0...100_000_000)
        self.item = item
        rows.count = self.count
        if let selection, selection >= self.count { self.selection = nil }
        reload()
    }

    /// Shows every visible row afresh, after a change to what they are made from.
    public final func reload() { rows.forgetContents() }

    /// Scrolls just far enough for a row to be in sight.
    public final func reveal(row index: Int, animated: Bool = true) { rowToReveal = (index, animated) }

    /// Makes a layer for rows, by default a ``ListRow``.
    ///
    /// The list reuses the layer for one row after another, until the theme changes.
    open func makeRow() -> Layer { ListRow() }

    /// Sets a layer from ``makeRow()`` up for the row at an index, from 0. The list sets its frame.
    open func show(row index: Int, in layer: Layer) {
        (layer as? ListRow)?.show(item(index), isSelected: index == selection)
    }

    /// Selects the row that the arrow keys have moved the outline to.
    open override func activate() { if count > 0 { select(behavior.cursor) } }

    /// A list, whose value is the selected row's title.
    open override var accessibility: Accessibility? {
        Accessibility(.list, value: selection.map { item($0).title } ?? "")
    }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme else { return }
        change.follow(&rowHeight) { $0.list.rowHeight }
        change.follow(&$fill) { .color($0.list.color) }
        change.follow(&$cornerRadius) { $0.list.cornerRadius }
        let style = change.theme.list
        selectionMark.fill = .color(style.selectionColor)
        pressMark.fill = .color(style.separatorColor)
        cursorMark.border = Border(.color(style.tickColor), width: 2)
        // A subclass may have made its rows with the old theme.
        rows.forgetLayers()
        separators.forgetLayers()
    }

    /// Room for its rows, or for six of them.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Size(width: Self.usualWidth, height: min(Double(max(1, count)), Self.usualRows) * pitch(in: context))
    }

    /// A row and a half.
    open override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        min(Double(max(1, count)), Self.fewestRows) * pitch(in: context)
    }

    /// Its rows take the touches.
    open override func wants(_ touch: Touch) -> Bool { false }

    /// At its first and last rows, the arrow keys move the focus on.
    open override func handle(_ key: Key) -> Bool {
        guard receivesKeys else { return false }
        behavior.rowsOnAPage = max(1, Int(rounding: bounds.height / rows.rowHeight, .down) - 1)
        switch behavior.handle(key) {
        case .showCursor: reveal(row: behavior.cursor)
        case .activate: activate()
        case .leave where key == .down:
            // With one hardware button that only moves down, the next visit must start at the top again.
            behavior.moveCursor(to: 0)
            // If the focus stays here, hiding the outline makes the next layout scroll to it, as when the focus
            // arrives.
            cursorMark.isHidden = true
            return false
        case .leave, nil: return false
        }
        return true
    }

    /// Gives layers to the rows that have come into sight.
    open override func layout(in context: LayoutContext) {
        rows.rowHeight = pitch(in: context)
        rows.place(x: .start(at: 0), y: .start(at: 0), width: bounds.width, in: context)
        scrollView.content.sizing.height = rows.bounds.height
        scrollView.frame = bounds
        scrollView.layout(in: context)
        if receivesKeys && cursorMark.isHidden && rowToReveal == nil { reveal(row: behavior.cursor) }
        if let (index, animated) = rowToReveal, bounds.height > 0 {
            rowToReveal = nil
            scroll(toShow: index, animated: animated)
        }
        rows.update(from: scrollView.offset, height: bounds.height, make: makeRow) { layer, index in
            // Showing one row may have replaced them all.
            if index < count { show(row: index, in: layer) }
        }
        placeSeparators(in: context)
        mark(selection, with: selectionMark)
        mark(scroller.isPressed ? pressed?.index : nil, with: pressMark)
        cursorMark.cornerRadius = cornerRadius
        mark(receivesKeys ? behavior.cursor : highlightedRow, with: cursorMark)
    }

    private func scroll(toShow index: Int, animated: Bool) {
        let row = rows.frame(ofRow: index)
        scrollView.scroll(to: min(row.y, max(scrollView.$offset.target, row.maxY - bounds.height)), animated: animated)
    }

    /// Selects a row that a person has chosen, scrolls to it and calls `onSelect`.
    private func select(_ index: Int) {
        selection = index
        scroll(toShow: index, animated: true)
        onSelect?(index)
    }

    private func pitch(in context: LayoutContext) -> Double { max(1, context.snapped(rowHeight.clamped(to: 8...1e6))) }

    /// Puts a separator at the bottom of each row but the last.
    private func placeSeparators(in context: LayoutContext) {
        func makeSeparator() -> Layer {
            let line = Layer().sized(height: max(1 / context.scale, context.snapped(0.6)))
            line.fill = .color(theme.list.separatorColor)
            return Stack(.vertical, padding: Insets(leading: ListRow.sidePadding), [Spacer(), line])
        }
        separators.count = max(0, count - 1)
        separators.rowHeight = rows.rowHeight
        separators.frame = rows.frame
        separators.update(from: scrollView.offset, height: bounds.height, make: makeSeparator) { _, _ in }
    }

    private func mark(_ index: Int?, with layer: Layer) {
        layer.isHidden = index == nil
        if let index { layer.frame = rows.frame(ofRow: index) }
    }

    private func press(at y: Double) { pressed = rows.row(at: y).map { ($0, item($0)) } }

    /// Selects the pressed row, unless it has been replaced while the finger was down.
    private func release() {
        guard let (index, seen) = pressed, index < count, item(index).title == seen.title else { return }
        select(index)
    }
}
