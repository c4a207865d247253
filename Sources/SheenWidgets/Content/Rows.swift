import SheenBase
import SheenLayers
import SheenValues

/// Any number of equally high rows, with layers for the visible ones only.
///
/// A row keeps its layer while it scrolls, and so is laid out only once.
package final class Rows: Layer {
    package var count: Int = 0 { didSet { setNeedsLayout(if: count, differsFrom: oldValue) } }
    /// In points, and on whole pixels.
    package var rowHeight: Double = 1 { didSet { setNeedsLayout(if: rowHeight, differsFrom: oldValue) } }

    /// The reusable layers, each with the row that it shows and whether its contents are up to date.
    private var pool: [(layer: Layer, row: Int?, isCurrent: Bool)] = []

    package override init() {
        super.init()
        reportsChanges = true
    }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Size(width: 0, height: Double(count) * rowHeight)
    }

    package func frame(ofRow index: Int) -> Rect {
        Rect(x: 0, y: Double(index) * rowHeight, width: bounds.width, height: rowHeight)
    }

    package func row(at y: Double) -> Int? {
        let index = Int(rounding: y / rowHeight, .down)
        return index >= 0 && index < count ? index : nil
    }

    /// Has every row shown afresh by the next update.
    package func forgetContents() {
        for slot in pool.indices { pool[slot].isCurrent = false }
    }

    /// Has the next update make new layers.
    func forgetLayers() {
        pool = []
        sublayers = []
    }

    /// Gives a layer to each row in the part of its height that can be seen.
    package func update(from top: Double, height: Double, make: () -> Layer, show: (Layer, Int) -> Void) {
        let first = max(0, Int(rounding: top / rowHeight, .down))
        // Limit the number of layers to what the tallest screen could show, whatever `height` is.
        let fitting = Int(rounding: min(height, Double(PixelSize.longestSide)) / rowHeight, .up) + 1
        let end = min(count, first + fitting)
        if pool.count < end - first {
            while pool.count < end - first { pool.append((make(), nil, false)) }
            sublayers = pool.map { $0.layer }
        }
        for row in first..<first + pool.count {
            let slot = row % pool.count
            let layer = pool[slot].layer
            layer.isHidden = row >= end
            guard row < end else { continue }
            layer.frame = frame(ofRow: row)
            guard pool[slot].row != row || !pool[slot].isCurrent else { continue }
            // The layer is being reused for another row, so a control in it must not keep the focus.
            let isReused = pool[slot].row != row
            if isReused { layer.removeFocus() }
            pool[slot] = (layer, row, true)
            show(layer, row)
            if isReused { layer.discardOutdatedFills() }
        }
    }
}

extension Layer {
    /// Keeps one row's picture from showing in another row while that row's own is being decoded.
    fileprivate func discardOutdatedFills() {
        if showsOutdatedFill { (fill, showsOutdatedFill) = (nil, false) }
        for sublayer in sublayers { sublayer.discardOutdatedFills() }
    }
}
