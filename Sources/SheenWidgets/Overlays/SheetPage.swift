import SheenLayers

/// A sheet's content: a title over scrolling text, and under the text either rows of controls or a log.
package final class SheetPage: Stack {
    /// On a narrow sheet, the margins at the sides and the top are at most these fractions of its width.
    private static var widestSideMargin: Double { 0.06 }
    private static var widestTopMargin: Double { 0.09 }
    private static var topMargin: Double { 26 }
    private static var bottomMargin: Double { 8 }
    private static var titleGap: Double { 10 }
    private static var rowGap: Double { 6 }
    /// The fraction of a row that a control may take from its caption.
    private static var widestControl: Double { 0.55 }

    package let title: Label
    package let text: Label
    package let scrollView: ScrollView
    package private(set) var controls: [Control] = []

    private let theme: Theme
    private let introduction: TextWithCode
    private let column: Stack
    private var captioned: [Control] = []
    private var logList: LogList?
    private let lines: LineRuler = LineRuler()
    private let textStyle: TextStyle

    package init(theme: Theme) {
        self.theme = theme
        title = Label(
            style: TextStyle(size: theme.sheet.titleSize, color: theme.sheet.titleColor, weight: .bold), lineLimit: 2)
        textStyle = TextStyle(size: theme.sheet.textSize, color: theme.sheet.textColor, lineSpacing: 1.5)
        text = Label(style: textStyle)
        introduction = TextWithCode(text, theme: theme)
        column = Stack(.vertical, spacing: Self.rowGap, [introduction])
        scrollView = ScrollView(column)
        scrollView.indicatorColor = theme.scrollIndicatorColor
        scrollView.isElastic = false
        scrollView.takesKeys = false
        super.init(.vertical, spacing: Self.titleGap, [title, scrollView])
    }

    package var code: QRCode { introduction.code }

    /// Adds a control, with a caption before it. One with no caption takes the whole width.
    package func add(_ control: Control, caption: String = "") {
        controls.append(control)
        guard !caption.isEmpty else { return column.sublayers.append(control) }
        let label = Label(caption, style: textStyle, lineLimit: 1)
        captioned.append(control)
        column.sublayers.append(Stack(.horizontal, alignment: .center, [label.sized(flex: 1), control]))
    }

    /// Shows a log, and keeps to its end unless a person has scrolled back.
    package func show(_ lines: LogLines) {
        if logList == nil {
            let list = LogList(style: textStyle, placeholder: theme.words[.noDetails])
            column.sublayers.append(list)
            logList = list
        }
        logList?.log = lines
    }

    package override func layout(in context: LayoutContext) {
        let margin = context.snapped(min(theme.sheet.padding, Self.widestSideMargin * bounds.width))
        let width = bounds.width - 2 * margin
        padding = Insets(top: min(Self.topMargin, Self.widestTopMargin * bounds.width), bottom: Self.bottomMargin)
        // The margins are within the scroll view, so that its bar runs along the sheet's edge.
        title.padding = Insets(sides: margin, topAndBottom: 0)
        column.padding = Insets(leading: margin, bottom: logList == nil ? Self.rowGap : 0, trailing: margin)
        introduction.isHidden = text.string.isEmpty && code.isEmpty
        for control in captioned { control.sizing.maximumWidth = Self.widestControl * width }
        text.style = textStyle
        lines.read(text, in: context)
        lines.fit(text, within: introduction.textWidth(within: width, in: context), in: context)
        super.layout(in: context)
        if let logList { showVisibleLines(of: logList, width: width, in: context) }
    }

    private func showVisibleLines(of list: LogList, width: Double, in context: LayoutContext) {
        list.countRows(width: width, in: context)
        scrollView.log = list.measures(
            top: introduction.isHidden ? 0 : introduction.preferredSize(width: width, in: context).height)
        guard let frame = scrollView.frameAfterLayout(of: list, in: context) else { return }
        list.showRows(from: -frame.y, height: scrollView.bounds.height)
    }
}
