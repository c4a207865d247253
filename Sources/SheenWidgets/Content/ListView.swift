import SheenLayers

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
    /// It asks for room for at most so many rows.
    private static var usualRows: Double { 6 }
    /// Half a row more than one shows that there is something to scroll.
    private static var fewestRows: Double { 1.5 }

    /// The height of every row in points, and at least 8.
    public final var rowHeight: Double
    /// Called with a row's index, from 0, when a person has selected it, even if it was selected before.
    public final var onSelect: ((Int) -> Void)?
    /// The index of the selected row, from 0. Setting it does not call ``onSelect``, and an index with no row gives nil.
    public final var selection: Int? {
        didSet {
            selection = selection.flatMap { (0..<count).contains($0) ? $0 : nil }
            cursor = selection ?? cursor
            rows.forgetContents()
        }
    }
    /// How many rows it has.
    public private(set) final var count: Int = 0

    /// Where the layer around it acts on keys, the row that those are on.
    final var outlinedRow: Int?
    final var scrollView: ScrollView { scroller }
    final private(set) var item: (Int) -> Item = { _ in Item("") }

    private let rows: Rows = Rows()
    private let separators: Rows = Rows()
    private let scroller: ListScrollView = ListScrollView()
    private let selectionMark: Layer = Layer()
    private let pressMark: Layer = Layer()
    private let cursorMark: Layer = Layer()
    /// The row that the keys are on.
    private var cursor: Int = 0
    /// The row that a finger came down on, and what it said then.
    private var pressed: (index: Int, item: Item)?
    private var rowToReveal: (index: Int, animated: Bool)?

    /// A list with no size yet, which asks for each row's texts when that row comes into sight. In a stack it is flexible.
    public init(count: Int, theme: Theme = .default, item: @escaping (_ index: Int) -> Item) {
        rowHeight = theme.list.rowHeight
        super.init(theme: theme)
        sizing.flex = 1
        scroller.indicatorColor = theme.scrollIndicatorColor
        fill = .color(theme.list.color)
        cornerRadius = theme.list.cornerRadius
        clipsToBounds = true
        selectionMark.fill = .color(theme.list.selectionColor)
        pressMark.fill = .color(theme.list.separatorColor)
        cursorMark.border = Border(.color(theme.list.tickColor), width: 2)
        cursorMark.isHidden = true
        scrollView.takesKeys = false
        scrollView.content.sublayers = [separators, selectionMark, pressMark, rows, cursorMark]
        scroller.onPress = lifetime.callback(to: self) { $0.press(at: $1) }
        scroller.onTap = lifetime.callback(to: self) { $0.release() }
        sublayers = [scrollView]
        setRows(count: count, item: item)
    }

    /// A list of those rows, with no size yet. In a stack it is flexible.
    public convenience init(_ items: [Item] = [], theme: Theme = .default) {
        self.init(count: items.count, theme: theme) { items[$0] }
    }

    /// Replaces its rows. The selection keeps its index, if there is still such a row.
    public final func setRows(_ items: [Item]) { setRows(count: items.count) { items[$0] } }

    /// Replaces its rows with so many, at most a hundred million, whose texts it asks for as they come into sight.
    public final func setRows(count: Int, item: @escaping (_ index: Int) -> Item) {
        self.count = count.clamped(to: 0...100_000_000)
        self.item = item
        rows.count = self.count
        cursor = cursor.clamped(to: 0...max(0, self.count - 1))
        if let selection, selection >= self.count { self.selection = nil }
        reload()
    }

    /// Shows every visible row afresh, after a change to what they are made from.
    public final func reload() { rows.forgetContents() }

    /// Scrolls just far enough for a row to be in sight.
    public final func reveal(row index: Int, animated: Bool = true) { rowToReveal = (index, animated) }

    /// A layer for rows. It is made once, and then shows one row after another. By default it is a ``ListRow``.
    open func makeRow() -> Layer { ListRow(theme: theme) }

    /// Sets a layer from ``makeRow()`` up for the row at an index, from 0. The list sets its frame.
    open func show(row index: Int, in layer: Layer) {
        (layer as? ListRow)?.show(item(index), isSelected: index == selection)
    }

    /// Selects the row that the keys are on.
    open override func activate() { if cursor < count { select(cursor) } }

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
        guard hasKeys, count > 0 else { return false }
        let page = max(1, Int(rounding: bounds.height / rows.rowHeight, .down) - 1)
        let wanted: Int
        switch key {
        case .up, .down: wanted = cursor + (key == .up ? -1 : 1)
        case .pageUp, .pageDown: wanted = (cursor + (key == .pageUp ? -page : page)).clamped(to: 0...count - 1)
        case .home, .end: wanted = key == .home ? 0 : count - 1
        default: return super.handle(key)
        }
        // With one button that only moves down, the next visit must start at the top again.
        if wanted == count {
            cursor = 0
            // If the focus has nowhere else to go, the outline comes back as it would on a visit.
            cursorMark.isHidden = true
        }
        guard (0..<count).contains(wanted) else { return false }
        cursor = wanted
        reveal(row: wanted)
        return true
    }

    /// Gives layers to the rows that have come into sight.
    open override func layout(in context: LayoutContext) {
        rows.rowHeight = pitch(in: context)
        rows.place(x: .start(at: 0), y: .start(at: 0), width: bounds.width, in: context)
        scrollView.content.sizing.height = rows.bounds.height
        scrollView.frame = bounds
        scrollView.layout(in: context)
        if hasKeys && cursorMark.isHidden && rowToReveal == nil { reveal(row: cursor) }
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
        mark(hasKeys ? cursor : outlinedRow, with: cursorMark)
    }

    final func scroll(toShow index: Int, animated: Bool) {
        let row = rows.frame(ofRow: index)
        scrollView.scroll(to: min(row.y, max(scrollView.$offset.target, row.maxY - bounds.height)), animated: animated)
    }

    /// What a person's choice of a row does.
    func select(_ index: Int) {
        selection = index
        reveal(row: index)
        onSelect?(index)
    }

    private func pitch(in context: LayoutContext) -> Double { max(1, context.snapped(rowHeight.clamped(to: 8...1e6))) }

    /// One at the foot of each row but the last.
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

    /// A row that has been replaced under the finger is not the one that was meant.
    private func release() {
        guard let (index, seen) = pressed, index < count, item(index).title == seen.title else { return }
        select(index)
    }
}

/// Tells taps from drags.
private final class ListScrollView: ScrollView {
    /// Gets a y coordinate of the content.
    var onPress: ((Double) -> Void)?
    var onTap: (() -> Void)?
    /// Whether a touch is down that may yet be a tap.
    private(set) var isPressed: Bool = false

    override func wants(_ touch: Touch) -> Bool { touch.phase == .began || super.wants(touch) }

    override func handle(_ touch: Touch) {
        // A touch that stops a coasting list is not meant for the row that happens to be under it.
        if touch.phase == .began {
            isPressed = !isCoasting
            onPress?(touch.location.y + offset)
        }
        super.handle(touch)
        let isTap = isPressed && touch.phase == .ended && !touch.isDrag
        if touch.isDrag || touch.phase == .ended || touch.phase == .cancelled { isPressed = false }
        if isTap { onTap?() }
    }
}
