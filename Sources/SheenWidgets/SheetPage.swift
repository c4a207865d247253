import SheenLayers

/// A sheet's content: a title over scrolling text, and under the text either rows of controls or a log.
package final class SheetPage: Layer {
    package let title: Label
    package let text: Label
    package let code: QRCode
    package let scrollView: ScrollView = ScrollView()

    private let theme: Theme
    private var rows: [(caption: Label, control: Control)] = []
    private var log: LogList?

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
        let label: Label = Label(caption, style: text.style, lineLimit: 1)
        rows.append((label, control))
        scrollView.content.sublayers += [label, control]
    }

    /// Shows a log, and keeps to its end unless a person has scrolled back. `lines` is read during layout.
    package func follow(_ lines: @escaping () -> LogLines) {
        let list: LogList = LogList(style: text.style, placeholder: theme.words[.noDetails], lines: lines)
        log = list
        scrollView.content.sublayers.append(list)
    }

    package override func layout(in context: LayoutContext) {
        let margin: Double = context.snapped(min(theme.sheet.padding, 0.06 * bounds.width))
        let width: Double = bounds.width - 2 * margin
        title.frame = Rect(
            x: margin, y: context.snapped(min(26, 0.09 * bounds.width)), width: width,
            height: title.measure(width: width, in: context).height)
        let wasAtEnd: Bool = scrollView.$offset.target >= scrollView.offsets.upperBound - 1
        let top: Double = title.frame.maxY + context.snapped(10)
        scrollView.frame = Rect(x: 0, y: top, width: bounds.width, height: max(0, bounds.height - top - 8))

        let (_, textHeight): (Double, Double) = code.place(
            in: Rect(x: margin, y: 0, width: width, height: width), context: context
        ) {
            text.frame = Rect(x: margin, y: 0, width: $0, height: text.measure(width: $0, in: context).height)
            return text.frame.height
        }
        var y: Double = textHeight + (textHeight == 0 ? 0 : context.snapped(6))
        for (caption, control) in rows {
            let controlWidth: Double = caption.string.isEmpty ? width : min(control.bounds.width, 0.55 * width)
            caption.frame = Rect(x: margin, y: y, width: width - controlWidth, height: control.bounds.height)
            control.frame = context.snapped(
                Rect(x: margin + width - controlWidth, y: y, width: controlWidth, height: control.bounds.height))
            y = control.frame.maxY + context.snapped(6)
        }
        scrollView.contentHeight = y
        guard let log else { return }

        let (height, dropped): (Double, Double) = log.refresh(in: context)
        log.frame = Rect(x: margin, y: y, width: width, height: height)
        scrollView.contentHeight = y + height
        if wasAtEnd && !scrollView.isHeld && !scrollView.$offset.isAnimating {
            scrollView.offset = scrollView.offsets.upperBound
        } else if dropped > 0 {
            scrollView.offset = max(0, scrollView.offset - dropped)
        }
        log.visible = (scrollView.offset - y)...(scrollView.offset - y + scrollView.bounds.height)
    }

    /// Keys move the focus among the controls, or else scroll.
    package override func handle(_ key: Key) -> Bool {
        guard let step = key.focusStep, !rows.isEmpty else { return scrollView.scroll(for: key) }
        let current: Int? = rows.firstIndex { $0.control.isFocused }
        let next: Int = current.map { ($0 + step + rows.count) % rows.count } ?? 0
        for (index, row) in rows.enumerated() { row.control.isFocused = index == next }
        scrollView.reveal(rows[next].control.frame)
        return true
    }
}
