import SheenBase
import SheenValues

/// Lays its sublayers out in columns of one width, row after row. Each row is as high as its highest layer.
///
/// Rows with a flexible layer share any height that is left over.
public final class GridStack: Layer {
    /// The most columns that it has.
    public var columns: Int { didSet { setNeedsLayout(if: columns, differsFrom: oldValue) } }
    /// In points. Where its columns would be narrower, it has fewer.
    public var leastColumnWidth: Double = 0 { didSet { setNeedsLayout(if: leastColumnWidth, differsFrom: oldValue) } }
    /// The points between two columns, and between two rows.
    public var spacing: Double { didSet { setNeedsLayout(if: spacing, differsFrom: oldValue) } }

    private var shares: Shares = Shares()

    /// A grid of those sublayers, the first at the top of its leading side.
    public init(columns: Int, spacing: Double = 0, _ sublayers: [Layer] = []) {
        self.columns = columns
        self.spacing = spacing
        super.init()
        reportsChanges = true
        self.sublayers = sublayers
    }

    /// The room in which every column is as wide as the widest sublayer.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let count = Double(columnCount(within: width))
        let widest = max(leastColumnWidth, largestSublayerSize(width: .infinity, in: context).width)
        let natural = context.snapped(widest) * count + context.snapped(spacing) * (count - 1)
        return Size(width: min(width, natural), height: totalHeight(.height, width: min(width, natural), in: context))
    }

    /// The height at which all of its rows are as low as they can be.
    public override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        totalHeight(.leastHeight, width: width, in: context)
    }

    /// Sets the frames of its sublayers.
    public override func layout(in context: LayoutContext) {
        let (rows, width) = arrangement(within: bounds.width, in: context)
        let gap = context.snapped(spacing)
        shares.removeAll()
        for row in rows {
            let least = height(.leastHeight, of: row, width: width, in: context)
            shares.add(
                own: height(.height, of: row, width: width, in: context), limits: least...max(least, 1e15),
                flex: row.contains { $0.sizing.flex > 0 } ? 1 : 0)
        }
        shares.divide(bounds.height - gap * Double(max(0, rows.count - 1)))
        var top = bounds.y
        for (index, row) in rows.enumerated() {
            for (column, layer) in row.enumerated() {
                let cell = Rect(
                    x: bounds.x + Double(column) * (width + gap), y: top, width: width, height: shares[index])
                layer.place(in: cell, at: nil, context)
            }
            top += shares[index] + gap
        }
    }

    private func columnCount(within width: Double) -> Int {
        let fitting =
            leastColumnWidth > 0 ? Int(rounding: (width + spacing) / (leastColumnWidth + spacing) + 0.01, .down) : .max
        return min(columns, fitting).clamped(to: 1...1000)
    }

    private func arrangement(within width: Double, in context: LayoutContext) -> (
        rows: [ArraySlice<Layer>], columnWidth: Double
    ) {
        let layers = sublayers.filter { $0.takesRoom }
        let count = columnCount(within: width)
        let rows = stride(from: 0, to: layers.count, by: count).map { layers[$0...].prefix(count) }
        return (rows, context.floored(max(0, width - context.snapped(spacing) * Double(count - 1)) / Double(count)))
    }

    private func height(
        _ question: Measurements.Question, of row: ArraySlice<Layer>, width: Double, in context: LayoutContext
    ) -> Double {
        context.snapped(row.reduce(0) { max($0, $1.height(question, offering: width, in: context)) })
    }

    private func totalHeight(_ question: Measurements.Question, width: Double, in context: LayoutContext) -> Double {
        let (rows, columnWidth) = arrangement(within: width, in: context)
        let gaps = context.snapped(spacing) * Double(max(0, rows.count - 1))
        return rows.reduce(gaps) { $0 + height(question, of: $1, width: columnWidth, in: context) }
    }
}
