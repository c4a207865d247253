import SheenBase
import SheenLayers
import SheenValues

/// Scrolls any number of rows of any height, and has layers only for those in sight.
package final class LazyList: ScrollView {
    /// The rows, as their owner has them now.
    package struct Source {
        package let count: Int
        /// What tells a row from the others, wherever it has moved to.
        package let key: (Int) -> String
        /// A layer for each of those rows. A row that had one the last time must get the same.
        package let layers: ([Int]) -> [Layer]

        package init(count: Int, key: @escaping (Int) -> String, layers: @escaping ([Int]) -> [Layer]) {
            self.count = count.clamped(to: 0...RowHeights.capacity - 1)
            self.key = key
            self.layers = layers
        }
    }

    private typealias Row = (index: Int, key: String, layer: Layer)

    /// In points.
    private static var usualWidth: Double { 240 }
    private static var usualRowHeight: Double { 44 }
    /// Its preferred size has room for its first so many rows, which it therefore always has.
    private static var usualRows: Int { 6 }
    /// A row that has moved is looked for at most so many rows away.
    private static var farthestMove: Int { 1000 }
    /// Measuring rows brings others into sight, which is followed up so many times in a frame.
    private static var passes: Int { 8 }

    /// The keys of rows that are kept while they are out of sight, such as one whose dialog is open.
    package var heldKeys: [String] = []

    private var source: Source?

    private var heights: RowHeights = RowHeights(estimate: LazyList.usualRowHeight)
    private var rows: [Row] = []
    /// The first row in sight, and its top. It keeps its place on the screen when the rows above it change.
    private var firstInSight: (index: Int, key: String, top: Double)?

    /// Whether it is on its way to the end, which moves as the rows on that way are measured.
    private var isKeptAtEnd: Bool = false

    package init() {
        super.init()
        pacesFocus = true
        onScroll = lifetime.callback(to: self) { $0.isKeptAtEnd = $1.offset ?? 0 >= $0.offsets.upperBound }
    }

    private var count: Int { source?.count ?? 0 }

    package override var accessibility: Accessibility? { Accessibility(.list) }

    /// Brings the rows that it has up to date at once, even while it is hidden.
    package func show(_ newSource: Source) {
        if newSource.count != count { isKeptAtEnd = false }
        source = newSource
        followMovedRows(in: newSource)
        build(wantedRows, from: newSource)
    }

    /// Keeps the rows that it has, and asks for no others.
    package func stopFollowingSource() { source = nil }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let first = rows.prefix(Self.usualRows)
        return Size(
            width: min(width, Self.usualWidth),
            height: first.reduce(0) { $0 + height(of: $1, width: width, in: context) })
    }

    package override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        min(sizeThatFits(width: width, in: context).height, 1.5 * Self.usualRowHeight)
    }

    package override func layout(in context: LayoutContext) {
        guard let source else { return }
        heights.estimate = context.snapped(Self.usualRowHeight)
        for _ in 0..<Self.passes {
            let wanted = wantedRows
            if !wanted.elementsEqual(rows, by: { $0 == $1.index }) { build(wanted, from: source) }
            placeRows(in: context)
            if isKeptAtEnd && !restingPosition.showsFocus { restingPosition.offset = heights.top(ofRow: count) }
            super.layout(in: context)
            let first = heights.row(at: offset)
            firstInSight = offset > 0 && first < count ? (first, source.key(first), heights.top(ofRow: first)) : nil
            if wantedRows == wanted { return }
        }
    }

    /// The rows in sight, and those that the focus may go to next: their neighbours, and both ends of the list. Held
    /// rows stay too.
    private var wantedRows: [Int] {
        guard count > 0 else { return [] }
        let first = min(count - 1, heights.row(at: offset))
        let last = heights.row(at: offset + min(bounds.height, Double(PixelSize.longestSide)))
        var wanted = Array(first - 1...max(first, last) + 1) + Array(0..<Self.usualRows) + [count - 1]
        for row in rows where isHeld(row) { wanted += row.index - 1...row.index + 1 }
        var result: [Int] = []
        for index in wanted.ordered(by: <) where index >= 0 && index < count && index != result.last {
            result.append(index)
        }
        return result
    }

    private func isHeld(_ row: Row) -> Bool { row.layer.focusedControl != nil || heldKeys.contains(row.key) }

    private func followMovedRows(in source: Source) {
        func index(of key: String, near old: Int) -> Int {
            for distance in 0...Self.farthestMove {
                for place in [old + distance, old - distance]
                where place >= 0 && place < source.count && source.key(place) == key {
                    return place
                }
            }
            return min(old, source.count - 1)
        }
        if let row = firstInSight { firstInSight?.index = max(0, index(of: row.key, near: row.index)) }
        for (place, row) in rows.enumerated() where isHeld(row) {
            rows[place].index = index(of: row.key, near: row.index)
        }
        keepFirstInSight()
    }

    private func build(_ wanted: [Int], from source: Source) {
        let layers = source.layers(wanted)
        rows = zip(wanted, layers).map { ($0, source.key($0), $1) }
        if !layers.elementsEqual(content.sublayers, by: ===) { content.sublayers = layers }
    }

    private func height(of row: Row, width: Double, in context: LayoutContext) -> Double {
        max(1, context.snapped(row.layer.size(offering: width, in: context).height))
    }

    private func placeRows(in context: LayoutContext) {
        let measured = rows.map { height(of: $0, width: bounds.width, in: context) }
        // At the top, no place depends on the heights of rows that are gone, and those may be long out of date.
        if offset == 0 && restingPosition.offset ?? 0 == 0 { heights = RowHeights(estimate: heights.estimate) }
        for (row, height) in zip(rows, measured) { heights.set(height, ofRow: row.index) }
        for (row, height) in zip(rows, measured) {
            row.layer.frame = Rect(
                x: 0, y: context.snapped(heights.top(ofRow: row.index)), width: bounds.width, height: height)
        }
        content.sizing.height = heights.top(ofRow: count)
        keepFirstInSight()
    }

    private func keepFirstInSight() {
        guard let row = firstInSight else { return }
        let top = heights.top(ofRow: row.index)
        if abs(top - row.top) > 1e-3 { shift(by: top - row.top) }
        firstInSight?.top = top
    }
}
