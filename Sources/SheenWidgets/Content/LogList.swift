import SheenLayers

/// Shows a log a line to a row.
final class LogList: Rows {
    /// Times the text's size.
    private static var lineSpacing: Double { 1.85 }

    var log: LogLines = LogLines() { didSet { forgetContents() } }

    private let style: TextStyle
    private let placeholder: String

    init(style: TextStyle, placeholder: String) {
        self.style = style
        self.placeholder = placeholder
    }

    /// It comes before the list is measured.
    func countRows(in context: LayoutContext) {
        count = max(1, log.lines.count)
        dropped = log.dropped
        rowHeight = max(1, context.snapped(Self.lineSpacing * style.size))
    }

    func showRows(from top: Double, height: Double) {
        update(from: top, height: height, make: { Label(style: style, lineLimit: 1) }, show: show)
    }

    private func show(in row: Layer, line index: Int) {
        (row as? Label)?.string = index < log.lines.count ? log.lines[index] : placeholder
    }
}
