import SheenBase
import SheenLayers
import SheenText
import SheenValues
import SheenWidgets

/// A sheet's content: a title over scrolling text, and under the text either rows of controls or a log.
final class SheetContent: Stack {
    /// On a narrow sheet, the margins at the sides and the top are at most these fractions of its width.
    private static var widestSideMargin: Double { 0.06 }
    private static var widestTopMargin: Double { 0.09 }
    private static var topMargin: Double { 26 }
    private static var bottomMargin: Double { 8 }
    private static var titleGap: Double { 10 }
    private static var rowGap: Double { 6 }
    /// The fraction of a row that a control may take from its caption.
    private static var widestControl: Double { 0.55 }

    let title: Label = Label(style: TextStyle(weight: .bold), lineLimit: 2)
    let text: Label = Label()
    let scrollView: ScrollView
    /// For a log, the offset counts as if every line had one row, and nil stands for its end.
    var scrollPosition: ScrollPosition = ScrollPosition()
    var onScroll: ((ScrollPosition) -> Void)?

    private let introduction: TextWithCode
    private let column: Stack
    private var captioned: [(caption: Label, word: Words.Key, control: Control)] = []
    private var logList: LogList?
    /// Where the log's lines were in the last layout.
    private var logMeasures: LogMeasures?
    private let lines: LineRuler = LineRuler()
    private var textStyle: TextStyle = TextStyle()

    init() {
        introduction = TextWithCode(text)
        column = Stack(.vertical, spacing: Self.rowGap, [introduction])
        scrollView = ScrollView(column)
        scrollView.isElastic = false
        super.init(.vertical, spacing: Self.titleGap, [title, scrollView])
        scrollView.onScroll = lifetime.callback(to: self) { $0.report(offset: $1.offset ?? 0) }
        start(in: Environment())
    }

    var code: QRCode { introduction.code }

    /// Adds a control, with a caption before it. One with no caption takes the whole width.
    func add(_ control: Control, caption word: Words.Key? = nil) {
        guard let word else { return column.sublayers.append(control) }
        let label = Label(words[word], style: textStyle, lineLimit: 1)
        captioned.append((label, word, control))
        column.sublayers.append(Stack(.horizontal, alignment: .center, [label.sized(flex: 1), control]))
    }

    /// Shows a log, and keeps to its end unless a person has scrolled back.
    func show(_ lines: LogLines) {
        if logList == nil {
            let list = LogList()
            list.use(textStyle, placeholder: words[.noDetails])
            column.sublayers.append(list.rows)
            logList = list
        }
        logList?.log = lines
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        let style = change.theme.sheet
        (title.style.size, title.style.color) = (style.titleSize, style.titleColor)
        textStyle = TextStyle(size: style.textSize, color: style.textColor, lineSpacing: 1.5)
        for (caption, word, _) in captioned { (caption.string, caption.style) = (words[word], textStyle) }
        logList?.use(textStyle, placeholder: words[.noDetails])
    }

    override func layout(in context: LayoutContext) {
        let margin = context.snapped(min(themeInForce.sheet.padding, Self.widestSideMargin * bounds.width))
        let width = bounds.width - 2 * margin
        padding = Insets(top: min(Self.topMargin, Self.widestTopMargin * bounds.width), bottom: Self.bottomMargin)
        // The margins are within the scroll view, so that its bar runs along the sheet's edge.
        title.padding = Insets(sides: margin, topAndBottom: 0)
        column.padding = Insets(leading: margin, bottom: logList == nil ? Self.rowGap : 0, trailing: margin)
        introduction.isHidden = text.string.isEmpty && code.isEmpty
        for (_, _, control) in captioned { control.sizing.maximumWidth = Self.widestControl * width }
        text.style = textStyle
        lines.read(text, in: context)
        lines.fit(&text.style, within: introduction.measures.textWidth(within: width, in: context), in: context)
        scrollView.restingPosition = scrollPosition
        super.layout(in: context)
        if let logList { showVisibleLines(of: logList, width: width, in: context) }
    }

    private func showVisibleLines(of list: LogList, width: Double, in context: LayoutContext) {
        list.countRows(width: width, in: context)
        let measures = list.measures(
            top: introduction.isHidden ? 0 : introduction.preferredSize(width: width, in: context).height)
        logMeasures = measures
        scrollView.restingPosition.offset =
            scrollPosition.offset.map { measures.offset(for: $0, droppedLines: scrollPosition.droppedLines) }
            ?? .infinity
        guard let frame = scrollView.frameAfterLayout(of: list.rows, in: context) else { return }
        list.showRows(from: -frame.y, height: scrollView.bounds.height)
    }

    private func report(offset: Double) {
        let followsLog = logMeasures != nil && offset >= scrollView.offsets.upperBound - 1
        scrollPosition = ScrollPosition(
            offset: followsLog ? nil : logMeasures?.position(at: offset) ?? offset,
            droppedLines: logMeasures?.droppedLines ?? 0, showsFocus: false)
        onScroll?(scrollPosition)
    }
}
