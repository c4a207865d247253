import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// Turns a series of values into the paths that show it. A value that is not finite leaves a gap.
///
/// Where there are more values than the plot has room for, each column shows the lowest and the highest of its own.
/// So no peak is lost, and the cost depends on the plot's width and not on the series' length.
struct ChartPlot {
    /// The values that fall on one place: where that is, and the y coordinates between which they lie.
    private struct Column {
        let x: Double
        let top: Double
        let bottom: Double
    }

    /// The share of its slot that a group of bars takes.
    private static var barShare: Double { 0.7 }

    let area: Rect
    let axis: ChartAxis
    /// How many values the width has room for.
    let slots: Int
    /// In points. It is also the width of a column, since a line that wide hides anything finer.
    let lineWidth: Double

    /// Whether values share columns.
    var isDense: Bool { Double(slots) * lineWidth > area.width }

    /// The line through the values, to be stroked. A value between two gaps is a dot.
    func line(of values: [Double]) -> Path {
        var path = Path()
        for run in runs(of: values) {
            path.move(to: Point(x: run[0].x, y: run[0].top))
            for column in run.dropFirst(min(1, run.count - 1)) { path.line(to: Point(x: column.x, y: column.top)) }
        }
        return path
    }

    /// For a dense plot, what its line would cover, to be filled.
    func band(of values: [Double]) -> Path {
        let half = lineWidth / 2
        var path = Path()
        for run in runs(of: values) {
            path.move(to: Point(x: run[0].x - half, y: (run[0].top + run[0].bottom) / 2))
            // A column reaches to its neighbours, so that a steep line keeps its width.
            for (index, column) in run.enumerated() {
                let reach = min(run[max(0, index - 1)].bottom, run[min(run.count - 1, index + 1)].bottom)
                path.line(to: Point(x: column.x, y: min(column.top - half, (column.top + reach) / 2)))
            }
            let last = run[run.count - 1]
            path.line(to: Point(x: last.x + half, y: (last.top + last.bottom) / 2))
            for (index, column) in run.enumerated().reversed() {
                let reach = max(run[max(0, index - 1)].top, run[min(run.count - 1, index + 1)].top)
                path.line(to: Point(x: column.x, y: max(column.bottom + half, (column.bottom + reach) / 2)))
            }
            path.close()
        }
        return path
    }

    /// What lies between the values and zero, to be filled.
    func region(under values: [Double]) -> Path {
        let zero = axis.y(of: 0, in: area)
        var path = Path()
        for run in runs(of: values) {
            path.move(to: Point(x: run[0].x, y: zero))
            for column in run { path.line(to: Point(x: column.x, y: zero.clamped(to: column.top...column.bottom))) }
            path.line(to: Point(x: run[run.count - 1].x, y: zero))
            path.close()
        }
        return path
    }

    /// A bar for each value, on whole pixels.
    /// - Parameter place: Which of several series this is, whose bars stand side by side.
    func bars(of values: [Double], place: (index: Int, count: Int), in context: LayoutContext) -> [Rect] {
        let zero = context.snapped(axis.y(of: 0, in: area))
        let group = isDense ? lineWidth : Self.barShare * area.width / Double(slots)
        let width = group / Double(place.count)
        return runs(of: values, isCentered: true).joined().map { column in
            let (top, bottom) = (context.snapped(min(zero, column.top)), context.snapped(max(zero, column.bottom)))
            let x = context.snapped(column.x - group / 2 + Double(place.index) * width)
            return Rect(x: x, y: top, width: max(1 / context.scale, context.snapped(width)), height: bottom - top)
        }
    }

    /// For a dense plot, the outline of bars that touch each other, to be filled.
    func skyline(of values: [Double]) -> Path {
        let (zero, half) = (axis.y(of: 0, in: area), lineWidth / 2)
        var path = Path()
        for run in runs(of: values, isCentered: true) {
            path.move(to: Point(x: run[0].x - half, y: zero))
            for column in run {
                for x in [column.x - half, column.x + half] { path.line(to: Point(x: x, y: min(zero, column.top))) }
            }
            for column in run.reversed() {
                for x in [column.x + half, column.x - half] { path.line(to: Point(x: x, y: max(zero, column.bottom))) }
            }
            path.close()
        }
        return path
    }

    /// The stretches of columns between the gaps.
    /// - Parameter isCentered: Whether a value stands in the middle of a slot, and not the first and last at the edges.
    @_optimize(speed)
    private func runs(of values: [Double], isCentered: Bool = false) -> [[Column]] {
        let count = isDense ? max(1, Int(rounding: area.width / lineWidth, .down)) : slots
        let pitch = area.width / Double(isCentered ? count : max(1, count - 1))
        var runs: [[Column]] = []
        var run: [Column] = []
        var start = 0
        for place in 0..<count where start < values.count {
            let end = min(values.count, Int(Int64(place + 1) * Int64(slots) / Int64(count)))
            var (low, high) = (Double.infinity, -Double.infinity)
            for index in start..<end where values[index].isFinite {
                if values[index] < low { low = values[index] }
                if values[index] > high { high = values[index] }
            }
            start = end
            if low <= high {
                let x = area.x + (Double(place) + (isCentered ? 0.5 : 0)) * pitch
                run.append(Column(x: x, top: axis.y(of: high, in: area), bottom: axis.y(of: low, in: area)))
            } else if !run.isEmpty {
                runs.append(run)
                run = []
            }
        }
        return run.isEmpty ? runs : runs + [run]
    }
}
