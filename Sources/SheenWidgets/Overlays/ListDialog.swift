import SheenLayers

/// A question with a list and buttons. It keeps no state of its own, and stays until it is dismissed.
package final class ListDialog: Dialog {
    package struct Contents: Equatable {
        package var title: String = ""
        package var message: String = ""
        /// What follows a line feed in one is its second line.
        package var items: [String] = []
        package var okTitle: String = ""
        /// Nil for no such button.
        package var cancelTitle: String?
        /// Of the buttons beyond those two.
        package var extraTitles: [String] = []
        /// Whether a timeout answers, and so counts down on OK instead of Cancel.
        package var timeoutAnswers: Bool = false

        package init() {}
    }

    /// How much wider the card is than an alert's.
    private static var extraWidth: Double { 160 }
    /// Half a row shows that there is more.
    private static var wantedRows: Double { 3.5 }
    /// So many rows tell whether the list is a table.
    private static var sampledItems: Int { 40 }
    /// A row's text wraps onto so many lines, and shrinks after that.
    private static var mostLines: Int { 3 }
    /// In points, of a row's tick or box.
    private static var tickWidth: Double { 21 }

    package var contents: Contents = Contents() { didSet { if contents != oldValue { showContents() } } }
    package let heading: Heading
    package let list: ChoiceList
    package let ok: Button
    package let cancel: Button
    package let extras: [Button]
    /// The row, from 0, that keys act on.
    package var focusedRow: Int?
    /// False leaves that row unmarked where there is a touchscreen, as it could be taken for a choice.
    package var isUsedWithKeys: Bool = false

    private let buttons: ButtonGroup
    private let listHolder: Stack
    /// For the longest first lines and second lines, since measuring all would take too long.
    private var titleRulers: [Label] = []
    private var detailRulers: [Label] = []

    package init(isMultiple: Bool, theme: Theme) {
        heading = Heading(theme: theme)
        list = ChoiceList(isMultiple: isMultiple, theme: theme)
        ok = Button("", theme: theme)
        cancel = Button("", theme: theme)
        extras = (0..<Limit.extraButtons).map { _ in Button("", theme: theme) }
        buttons = ButtonGroup(theme: theme)
        listHolder = Stack(.vertical, [list])
        super.init(theme: theme)
        buttons.buttons = extras.reversed() + [cancel, ok]
        content.sublayers = [heading, listHolder, buttons]
    }

    /// The rows in sight and its buttons, and where they will be once it has come to rest.
    package var restingButtons: [(title: String, frame: Rect)] {
        let origin = restingFrame(of: list).origin
        let rows = list.restingRows.map { (title: list.item($0.index).title, frame: $0.frame.offset(by: origin)) }
        let cancelling = contents.cancelTitle.map { [(title: $0, frame: restingFrame(of: cancel))] } ?? []
        let others = zip(contents.extraTitles, extras).map { (title: $0, frame: restingFrame(of: $1)) }
        return rows + others + cancelling + [(title: contents.okTitle, frame: restingFrame(of: ok))]
    }

    package override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        list.outlinedRow = isUsedWithKeys || !offersKeyboard ? focusedRow : nil
        return fitCard(within: room, in: context) { arrange($0, within: room, in: context) }
    }

    private static func item(_ text: String) -> ListView.Item {
        let (title, detail) = text.firstLineAndRest
        return ListView.Item(title, detail: detail.printableLine)
    }

    private static func rulers(for texts: [String]) -> [Label] {
        LineRuler.longest(of: texts).map { Label($0.printableLine, lineLimit: mostLines) }
    }

    private static func hasColumns(_ texts: [String]) -> Bool {
        texts.prefix(sampledItems).joined(separator: "\n").hasColumns
    }

    private func showContents() {
        let items = contents.items
        heading.title.string = contents.title
        heading.message.string = contents.message
        list.setRows(count: items.count) { Self.item(items[$0]) }
        let rows = items.map { $0.firstLineAndRest }
        titleRulers = Self.rulers(for: rows.map { $0.line })
        detailRulers = Self.rulers(for: rows.map { $0.rest })
        list.hasColumns = (Self.hasColumns(rows.map { $0.line }), Self.hasColumns(rows.map { $0.rest }))
        cancel.isHidden = contents.cancelTitle == nil
        Button.show(contents.extraTitles, on: extras)
        setNeedsFitting()
    }

    private func arrange(_ fit: Fit, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        let padding = context.snapped(fit.padding(theme.dialog.padding, within: room.width, in: context))
        let countsOnOK = contents.timeoutAnswers || cancel.isHidden
        ok.title = countsOnOK ? countdown.added(to: contents.okTitle, in: theme.words) : contents.okTitle
        cancel.title = contents.cancelTitle ?? ""
        if !countsOnOK { cancel.title = countdown.added(to: cancel.title, in: theme.words) }
        heading.apply(fit, in: context)
        content.padding = Insets(sides: 0, topAndBottom: padding)
        content.spacing = padding
        listHolder.padding = Insets(sides: padding, topAndBottom: 0)
        list.textSizes = (
            fit.textSize(theme.list.textSize, in: context), fit.textSize(theme.list.detailSize, in: context)
        )
        arrangeRows(fit)

        let margins = 2 * padding + 2 * ChoiceList.sidePadding(fit) + fit.gap(8) + fit.zoom * Self.tickWidth
        let items = (title: width(of: titleRulers, in: context), detail: width(of: detailRulers, in: context))
        let table = max(list.hasColumns.title ? items.title : 0, list.hasColumns.detail ? items.detail : 0)
        let usual = theme.dialog.width + Self.extraWidth
        let least = max(
            table + margins + 2, heading.widthForLines(in: context),
            buttons.rowWidth(fit, in: context) + 2 * padding + 1)
        let width = cardWidth(
            usually: (max(items.title, items.detail) + margins + 2).clamped(to: usual...2 * usual), atLeast: least, fit,
            within: room, in: context)
        if table > 0 {
            // All rows shrink alike, so that their columns stay in line.
            let sizes = [list.textSizes.title, list.textSizes.detail].map {
                LineRuler.textSize($0, forLineOf: table, within: width - margins, in: context)
            }
            list.textSizes = (sizes[0], sizes[1])
            arrangeRows(fit)
        }
        let buttonHeight = buttons.arrange(fit, width: width, padding: padding, prefersRow: true, in: context)
        let text = heading.heights(width: width, in: context)
        let inside = room.height - 4 * padding - buttonHeight
        let tallestRow = inside - heading.title.lineHeight(in: context)
        list.rowHeight = rowHeight(fit, textWidth: width - margins, atMost: tallestRow, in: context)
        func height(ofRows rows: Double) -> Double { min(Double(list.count), rows) * list.rowHeight }
        let textRoom = max(inside - height(ofRows: Self.wantedRows), min(text.essential, inside - height(ofRows: 1)))
        let textHeight = min(text.whole, max(textRoom, heading.title.lineHeight(in: context)))
        heading.sizing.height = context.floored(textHeight)
        list.sizing.height = context.floored(max(0, min(height(ofRows: .infinity), inside - textHeight)))
        buttons.sizing.height = buttonHeight
        return CardFitter.Attempt(
            size: Size(width: width, height: min(room.height, content.leastHeight(width: width, in: context))),
            showsAll: text.whole + height(ofRows: Self.wantedRows) <= inside,
            showsEssentials: text.essential + height(ofRows: 1.5) <= inside)
    }

    private func width(of rulers: [Label], in context: LayoutContext) -> Double {
        rulers.map { $0.measure(width: .infinity, in: context).width }.max() ?? 0
    }

    private func arrangeRows(_ fit: Fit) {
        list.fit = fit
        let lines = [
            (titleRulers, list.textSizes.title, list.hasColumns.title),
            (detailRulers, list.textSizes.detail, list.hasColumns.detail),
        ]
        for (rulers, size, hasColumns) in lines {
            var style = TextStyle(size: size, lineSpacing: fit.lineSpacing(1.3))
            style.isFixedPitch = hasColumns
            for ruler in rulers { ruler.style = style }
        }
        list.cornerRadius = fit.gap(theme.list.cornerRadius)
        list.reload()
    }

    private func rowHeight(_ fit: Fit, textWidth: Double, atMost most: Double, in context: LayoutContext) -> Double {
        func height(of rulers: [Label]) -> Double {
            rulers.map { $0.measure(width: textWidth, in: context).height }.max() ?? 0
        }
        let usual = fit.height(theme.list.rowHeight, forText: theme.list.textSize, in: context)
        list.detailHeight = height(of: detailRulers)
        let needed = height(of: titleRulers) + list.detailHeight + fit.gap(8)
        return context.snapped(max(usual, min(needed, context.floored(most))))
    }
}
