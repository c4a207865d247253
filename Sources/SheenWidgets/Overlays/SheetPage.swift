import SheenLayers

/// A sheet's content: a title over scrolling text, and under the text either rows of controls or a log.
package final class SheetPage: Layer {
    package let title: Label
    package let text: Label
    package let code: QRCode
    package let scrollView: ScrollView = ScrollView()

    private let theme: Theme
    private var rows: [(caption: Label, control: Control)] = []
    private var logList: LogList?

    package init(theme: Theme) {
        self.theme = theme
        title = Label(
            style: TextStyle(size: theme.sheet.titleSize, color: theme.sheet.titleColor, weight: .bold), lineLimit: 2)
        text = Label(style: TextStyle(size: theme.sheet.textSize, color: theme.sheet.textColor, lineSpacing: 1.5))
        code = QRCode(theme: theme)
        super.init()
        scrollView.content.sublayers = [text, code]
        sublayers = [title, scrollView]
    }

    /// Adds a control, with a caption on its left. One with no caption takes the whole width.
    package func add(_ control: Control, caption: String = "") {
        let label = Label(caption, style: text.style, lineLimit: 1)
        rows.append((label, control))
        scrollView.content.sublayers += [label, control]
    }

    /// Shows a log, and keeps to its end unless a person has scrolled back.
    package func show(_ lines: LogLines) {
        if logList == nil {
            let list = LogList(style: text.style, placeholder: theme.words[.noDetails])
            scrollView.content.sublayers.append(list)
            logList = list
        }
        logList?.log = lines
    }

    package override func layout(in context: LayoutContext) {
        let margin: Double = context.snapped(min(theme.sheet.padding, 0.06 * bounds.width))
        let width: Double = bounds.width - 2 * margin
        title.frame = Rect(
            x: margin, y: context.snapped(min(26, 0.09 * bounds.width)), width: width,
            height: title.measure(width: width, in: context).height)
        let top: Double = title.frame.maxY + context.snapped(10)
        scrollView.frame = Rect(x: 0, y: top, width: bounds.width, height: max(0, bounds.height - top - 8))

        let area = Rect(x: margin, y: 0, width: width, height: width)
        let textHeight = code.place(in: area, context: context) {
            text.frame = Rect(x: margin, y: 0, width: $0, height: text.measure(width: $0, in: context).height)
            return text.frame.height
        }.height
        var y: Double = textHeight + (textHeight == 0 ? 0 : context.snapped(6))
        for (caption, control) in rows {
            let controlWidth: Double = caption.string.isEmpty ? width : min(control.bounds.width, 0.55 * width)
            caption.frame = Rect(x: margin, y: y, width: width - controlWidth, height: control.bounds.height)
            control.frame = context.snapped(
                Rect(x: margin + width - controlWidth, y: y, width: controlWidth, height: control.bounds.height))
            y = control.frame.maxY + context.snapped(6)
        }
        scrollView.contentHeight = y
        scrollView.focusedPart = rows.first { $0.control.isFocused }?.control.frame.verticalExtent
        guard let logList else { return }

        logList.frame = Rect(x: margin, y: y, width: width, height: logList.height(in: context))
        scrollView.contentHeight = logList.frame.maxY
        scrollView.log = (logList.log.dropped, logList.rowHeight(in: context))
        scrollView.updateOffset()
        logList.visible = (scrollView.offset - y)...(scrollView.offset - y + scrollView.bounds.height)
    }
}
