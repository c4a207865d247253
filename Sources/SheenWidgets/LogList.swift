import SheenLayers

/// The most recent lines of a log.
package struct LogLines: Equatable, Sendable {
    package static var capacity: Int { 2000 }
    /// In bytes. With the capacity, it bounds the log's memory.
    package static var longestLine: Int { 512 }

    package private(set) var lines: [String] = []
    /// How many have been dropped from the front.
    package private(set) var dropped: Int64 = 0

    package init() {}

    /// Text with line feeds makes several lines.
    package mutating func append(_ text: String) {
        lines += text.pieces(separatedBy: "\n").suffix(Self.capacity).map { $0.cut(toBytes: Self.longestLine) }
        let excess: Int = max(0, lines.count - Self.capacity)
        lines.removeFirst(excess)
        dropped += Int64(excess)
    }
}

/// Shows a log a line to a row, with labels for the visible rows only.
final class LogList: Layer {
    /// The part of its height that can be seen.
    var visible: ClosedRange<Double> = 0...0

    private let style: TextStyle
    private let placeholder: String
    private let lines: () -> LogLines
    private var labels: [Label] = []
    private var dropped: Int64?

    init(style: TextStyle, placeholder: String, lines: @escaping () -> LogLines) {
        (self.style, self.placeholder, self.lines) = (style, placeholder, lines)
    }

    /// The height of all rows, and of those that have been dropped since the last call.
    func refresh(in context: LayoutContext) -> (height: Double, dropped: Double) {
        let log: LogLines = lines()
        defer { dropped = log.dropped }
        return (
            Double(max(1, log.lines.count)) * pitch(in: context),
            Double(log.dropped - (dropped ?? log.dropped)) * pitch(in: context)
        )
    }

    override func layout(in context: LayoutContext) {
        let (log, pitch): (LogLines, Double) = (lines(), pitch(in: context))
        let first: Int = max(0, Int(rounding: visible.lowerBound / pitch, .down))
        let count: Int = Int(rounding: (visible.upperBound - visible.lowerBound) / pitch, .up) + 1
        while labels.count < count {
            labels.append(Label(style: style, lineLimit: 1))
            sublayers = labels.map { $0 as Layer }
        }
        for row in first..<first + labels.count {
            // A line keeps its label while it scrolls, and so is laid out only once.
            let label: Label = labels[Int((Int64(row) + log.dropped) % Int64(labels.count))]
            label.string = row < log.lines.count ? log.lines[row] : row == 0 ? placeholder : ""
            label.frame = Rect(x: 0, y: Double(row) * pitch, width: bounds.width, height: pitch)
        }
    }

    private func pitch(in context: LayoutContext) -> Double { max(1, context.snapped(1.85 * style.size)) }
}
