import SheenBase
import SheenLayers
import SheenText
import SheenValues
import SheenWidgets

/// Shows a log. A line that is too long for a row goes on in the next ones, a little further in.
final class LogList {
    /// The distance between rows, and the indent of a line's later rows, as multiples of the text's size.
    private static var lineSpacing: Double { 1.85 }
    private static var indent: Double { 1 }

    var log: LogLines = LogLines() { didSet { isWrapped = false } }

    let rows: Rows = Rows()

    private var style: TextStyle = TextStyle()
    private var placeholder: String = ""
    private var wrapper: (rules: RoughWrapper, width: Double, fontGeneration: Int?)?
    private var isWrapped: Bool = false
    /// The log as it was last wrapped, and the byte offsets at which each of its lines breaks into a new row.
    private var wrapped: LogLines = LogLines()
    private var breaks: [[Int]] = []
    /// The first row of each line, and then the number of rows.
    private var firstRows: [Int] = [0]

    /// - Parameter placeholder: Shows while the log is empty.
    func use(_ newStyle: TextStyle, placeholder: String) {
        (style, self.placeholder, wrapper) = (newStyle, placeholder, nil)
    }

    /// Call this before the rows are measured.
    func countRows(width: Double, in context: LayoutContext) {
        rows.rowHeight = max(1, context.snapped(Self.lineSpacing * style.size))
        if wrapper?.width != width || wrapper?.fontGeneration != context.fonts?.generation {
            let rules = RoughWrapper(width: width / style.size, indent: Self.indent, fonts: context.fonts)
            (breaks, isWrapped) = ([], false)
            wrapper = (rules, width, context.fonts?.generation)
        }
        guard !isWrapped, let rules = wrapper?.rules else { return }
        wrap(by: rules)
        rows.count = max(1, firstRows[firstRows.count - 1])
        rows.forgetContents()
    }

    /// What a scroll view needs to keep its position, when the list starts `top` points down its content.
    func measures(top: Double) -> LogMeasures {
        LogMeasures(droppedLines: log.dropped, top: top, rowHeight: rows.rowHeight, firstRows: firstRows)
    }

    func showRows(from top: Double, height: Double) {
        rows.update(from: top, height: height, make: makeRow, show: show)
    }

    /// Wraps only the lines that have been added since the last call.
    private func wrap(by rules: RoughWrapper) {
        let gone = Int(clamping: log.dropped - wrapped.dropped)
        let kept = gone < 0 ? [] : breaks.dropFirst(gone).prefix(log.lines.count)
        let isSameLog = kept.isEmpty || log.lines[kept.count - 1].hasSameBytes(as: wrapped.lines[kept.endIndex - 1])
        breaks = isSameLog ? Array(kept) : []
        breaks += log.lines[breaks.count...].map(rules.breaks)
        firstRows = [0]
        for line in breaks { firstRows.append(firstRows[firstRows.count - 1] + line.count + 1) }
        (wrapped, isWrapped) = (log, true)
    }

    private func makeRow() -> Layer {
        let label = Label(lineLimit: 1)
        label.shrinksToFit = true
        return label
    }

    private func show(in layer: Layer, row: Int) {
        guard let label = layer as? Label else { return }
        label.style = style
        guard let line = firstRows.dropLast().lastIndex(where: { $0 <= row }) else {
            label.string = placeholder
            return
        }
        let bytes = wrapped.lines[line].utf8
        let bounds = [0] + breaks[line] + [bytes.count]
        let part = row - firstRows[line]
        label.string = String(utf8: bytes.prefix(bounds[part + 1]).dropFirst(bounds[part]))
        label.padding.leading = part == 0 ? 0 : Self.indent * style.size
    }
}
