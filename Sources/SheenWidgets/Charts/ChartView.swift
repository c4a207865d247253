import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// How a chart shows its values.
public enum ChartStyle: Sendable {
    /// As a line.
    case line
    /// As a line, with what lies between it and zero tinted.
    case area
    /// As a bar for each.
    case bars
}

/// One series of a chart.
public struct ChartSeries: Equatable, Sendable {
    /// At even distances, from the left. One that is not finite, such as `.nan`, is missing and leaves a gap.
    public var values: [Double]
    /// Nil for the chart's own.
    public var color: Color?

    /// A series of those values.
    public init(_ values: [Double], color: Color? = nil) {
        self.values = values
        self.color = color
    }

    /// Whether both have the same colour, values and gaps.
    public static func == (a: ChartSeries, b: ChartSeries) -> Bool {
        a.color == b.color && a.values.elementsEqual(b.values) { $0.bitPattern == $1.bitPattern }
    }
}

/// Draws series of values over a grid, with numbers at its side and labels under it. It is never mirrored.
package final class ChartView: Layer {
    package struct Contents: Equatable {
        package var series: [ChartSeries] = []
        package var style: ChartStyle = .line
        /// Nil for one that fits the values.
        package var range: ClosedRange<Double>?
        /// How many values its width has room for, at least.
        package var capacity: Int = 0
        /// Spread evenly under it.
        package var labels: [String] = []
        package var color: Color = .clear
        package var gridColor: Color = .clear
        package var textStyle: TextStyle = TextStyle()

        package init() {}
    }

    private static var usualSize: Size { Size(width: 240, height: 140) }
    private static var lineWidth: Double { 2 }
    /// In points: between the plot and its texts, and the least between two lines of the grid.
    private static var gap: Double { 6 }
    private static var gridPitch: Double { 36 }

    package var contents: Contents = Contents() { didSet { setNeedsLayout(if: contents, differsFrom: oldValue) } }

    private let grid: PathLayer = PathLayer()
    private let numbers: Layer = Layer()
    private let captions: Layer = Layer()
    /// Two for each series: its filled area, and its line or bars.
    private var shapes: [PathLayer] = []

    package override init() {
        super.init()
        reportsChanges = true
        layoutDirection = .leftToRight
    }

    package override var accessibility: Accessibility? {
        Accessibility(.chart, value: contents.series.first?.values.last { $0.isFinite }?.decimalText ?? "")
    }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { Self.usualSize }

    package override func leastHeight(width: Double, in context: LayoutContext) -> Double { Self.usualSize.height / 3 }

    package override func layout(in context: LayoutContext) {
        let lineHeight = context.snapped(contents.textStyle.size * contents.textStyle.lineSpacing)
        let below = contents.labels.isEmpty ? lineHeight / 2 : lineHeight + Self.gap
        var area = bounds.inset(by: Insets(top: lineHeight / 2, bottom: below, trailing: Self.lineWidth))
        let axis = ChartAxis(
            covering: wantedRange, isExact: contents.range != nil,
            mostSteps: Int(rounding: area.height / Self.gridPitch).clamped(to: 1...8))
        area = context.snapped(
            area.inset(by: Insets(leading: placeNumbers(of: axis, beside: area, in: context) + Self.gap)))
        guard area.width > 0 && area.height > 0 else {
            sublayers = []
            return
        }
        drawGrid(of: axis, in: area, context)
        placeCaptions(under: area, in: context)

        while shapes.count < 2 * contents.series.count { shapes.append(PathLayer()) }
        shapes.removeLast(shapes.count - 2 * contents.series.count)
        let slots = contents.series.reduce(max(1, contents.capacity)) { max($0, $1.values.count) }
        let plot = ChartPlot(area: area, axis: axis, slots: slots, lineWidth: Self.lineWidth)
        for index in contents.series.indices { draw(series: index, on: plot, in: context) }
        sublayers = [grid, numbers, captions] + shapes.map { $0 as Layer }
    }

    /// Areas and bars stand on zero, since their size would mislead otherwise.
    private var wantedRange: ClosedRange<Double> {
        if let range = contents.range { return range }
        let ranges =
            contents.series.compactMap { ChartAxis.range(of: $0.values) } + (contents.style == .line ? [] : [0...0])
        return (ranges.map { $0.lowerBound }.min() ?? 0)...(ranges.map { $0.upperBound }.max() ?? 1)
    }

    private func draw(series index: Int, on plot: ChartPlot, in context: LayoutContext) {
        let (values, color) = (contents.series[index].values, contents.series[index].color ?? contents.color)
        let (tint, line) = (shapes[2 * index], shapes[2 * index + 1])
        tint.path = contents.style == .area ? plot.region(under: values) : Path()
        // A dense chart usually changes all over, and a flat tint is quicker to paint than a gradient.
        let shades = plot.isDense ? [0.22] : [0.4, 0.04]
        tint.pathFill = Fill(shades.map { color.withAlpha($0 * color.alpha) })
        let isStroked = contents.style != .bars && !plot.isDense
        let hasOwnBars = contents.style == .bars && (!plot.isDense || contents.series.count > 1)
        line.stroke = isStroked ? Stroke(.color(color), width: Self.lineWidth, cap: .round, join: .round) : nil
        line.pathFill = isStroked ? nil : .color(color)
        line.path =
            switch contents.style {
            case .bars: hasOwnBars ? Path() : plot.skyline(of: values)
            case .line, .area: isStroked ? plot.line(of: values) : plot.band(of: values)
            }
        let bars = hasOwnBars ? plot.bars(of: values, place: (index, contents.series.count), in: context) : []
        line.sublayers = bars.indices.map { $0 < line.sublayers.count ? line.sublayers[$0] : Layer() }
        for (layer, frame) in zip(line.sublayers, bars) {
            (layer.frame, layer.fill, layer.cornerRadius) = (frame, .color(color), frame.width < 8 ? 0 : 3)
        }
    }

    private func drawGrid(of axis: ChartAxis, in area: Rect, _ context: LayoutContext) {
        let thickness = max(1 / context.scale, context.floored(0.8))
        var lines = Path()
        for mark in axis.marks {
            let y = context.snapped(axis.y(of: mark, in: area)) + thickness / 2
            lines.append(Path(through: [Point(x: area.x, y: y), Point(x: area.maxX, y: y)]))
        }
        grid.path = lines
        grid.stroke = Stroke(.color(contents.gridColor), width: thickness, dashes: [context.snapped(3)])
    }

    /// Returns the width that they take.
    private func placeNumbers(of axis: ChartAxis, beside area: Rect, in context: LayoutContext) -> Double {
        let (marks, decimals, decimalMark) = (axis.marks, axis.decimals, words[.decimalMark])
        let labels = show(marks.map { $0.text(decimals: decimals, mark: decimalMark) }, in: numbers)
        let width = numbers.largestSublayerSize(width: .infinity, in: context).width
        for (mark, label) in zip(marks, labels) {
            label.place(x: .end(at: area.x + width), y: .center(at: axis.y(of: mark, in: area)), in: context)
        }
        return width
    }

    /// Where the labels would run into each other, only every second, third and so on shows.
    private func placeCaptions(under area: Rect, in context: LayoutContext) {
        let count = contents.labels.count
        let pitch = area.width / Double(max(1, contents.style == .bars ? count : count - 1))
        _ = show(LineRuler.longest(of: contents.labels), in: captions)
        let widest = captions.largestSublayerSize(width: .infinity, in: context).width
        let shown = Array(
            stride(from: 0, to: count, by: max(1, Int(rounding: (widest + Self.gap) / max(1e-3, pitch), .up))))
        for (index, label) in zip(shown, show(shown.map { contents.labels[$0] }, in: captions)) {
            let x = area.x + (Double(index) + (contents.style == .bars ? 0.5 : 0)) * pitch
            label.place(x: .center(at: x).kept(within: bounds.width), y: .start(at: area.maxY + Self.gap), in: context)
        }
    }

    /// Gives a layer one label for each text, reusing those that it has.
    private func show(_ texts: [String], in holder: Layer) -> [Label] {
        var labels = Array(holder.sublayers.compactMap { $0 as? Label }.prefix(texts.count))
        while labels.count < texts.count { labels.append(Label(lineLimit: 1)) }
        for (label, text) in zip(labels, texts) { (label.string, label.style) = (text, contents.textStyle) }
        holder.sublayers = labels.map { $0 as Layer }
        return labels
    }
}
