import SheenLayers

/// Shows a log a line to a row, with labels for the visible rows only.
final class LogList: Layer {
    var log: LogLines = LogLines()
    /// The part of its height that can be seen.
    var visible: ClosedRange<Double> = 0...0

    private let style: TextStyle
    private let placeholder: String
    private var labels: [Label] = []

    init(style: TextStyle, placeholder: String) {
        self.style = style
        self.placeholder = placeholder
    }

    func rowHeight(in context: LayoutContext) -> Double { max(1, context.snapped(1.85 * style.size)) }

    func height(in context: LayoutContext) -> Double { Double(max(1, log.lines.count)) * rowHeight(in: context) }

    override func layout(in context: LayoutContext) {
        let rowHeight = rowHeight(in: context)
        let first = max(0, Int(rounding: visible.lowerBound / rowHeight, .down))
        let count = Int(rounding: (visible.upperBound - visible.lowerBound) / rowHeight, .up) + 1
        while labels.count < count {
            labels.append(Label(style: style, lineLimit: 1))
            sublayers = labels.map { $0 as Layer }
        }
        for row in first..<first + labels.count {
            // A line keeps its label while it scrolls, and so is laid out only once.
            let label = labels[Int((Int64(row) + log.dropped) % Int64(labels.count))]
            label.string = row < log.lines.count ? log.lines[row] : row == 0 ? placeholder : ""
            label.frame = Rect(x: 0, y: Double(row) * rowHeight, width: bounds.width, height: rowHeight)
        }
    }
}
