import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues
import SheenWidgets

/// A question with a list and buttons. It keeps no state of its own, and stays until it is dismissed.
final class ListDialog: Dialog {
    struct Contents: Equatable {
        var title: String = ""
        var message: String = ""
        /// In each item, the text after a line feed is the second line.
        var items: [String] = []
        var okTitle: String = ""
        /// Nil for no such button.
        var cancelTitle: String?
        /// The titles of the buttons other than OK and Cancel.
        var extraTitles: [String] = []
        /// Whether a timeout answers, and so counts down on OK instead of Cancel.
        var timeoutAnswers: Bool = false
    }

    /// How much wider the card is than an alert's.
    private static var extraWidth: Double { 160 }
    /// How many rows should be visible. The half row shows that there are more.
    private static var wantedRows: Double { 3.5 }
    /// How many items are sampled to decide whether the list is a table.
    private static var sampledItems: Int { 40 }
    /// A row's text wraps onto at most this many lines, and shrinks after that.
    private static var mostLines: Int { 3 }
    /// The width of a row's tick or box, in points.
    private static var tickWidth: Double { 21 }

    var contents: Contents = Contents() { didSet { if contents != oldValue { showContents() } } }
    let heading: Heading
    let list: ChoiceList
    let ok: Button
    let cancel: Button
    let extras: [Button]

    private let buttons: ButtonGroup
    private let listHolder: Stack
    /// The row, from 0, that keys act on.
    private var focusedRow: Int?
    /// Until a key has moved the focus, its row is not marked on a touchscreen, where that could be taken for a choice.
    private var isUsedWithKeys: Bool = false
    /// Labels that measure the longest first lines and second lines, since measuring every row would take too long.
    private var titleRulers: [Label] = []
    private var detailRulers: [Label] = []

    init(isMultiple: Bool) {
        heading = Heading()
        list = ChoiceList(isMultiple: isMultiple)
        ok = Button("")
        cancel = Button("")
        extras = (0..<Limit.extraButtons).map { _ in Button("") }
        buttons = ButtonGroup()
        listHolder = Stack(.vertical, [list])
        super.init()
        buttons.buttons = extras.reversed() + [cancel, ok]
        content.sublayers = [heading, listHolder, buttons]
    }

    /// The visible rows and the buttons, with the frames that they will have once the dialog has stopped moving.
    var restingButtons: [(title: String, frame: Rect)] {
        let origin = restingFrame(of: list).origin
        let rows = list.restingRows.map { (title: list.item($0.index).title, frame: $0.frame.offset(by: origin)) }
        let cancelling = contents.cancelTitle.map { [(title: $0, frame: restingFrame(of: cancel))] } ?? []
        let others = zip(contents.extraTitles, extras).map { (title: $0, frame: restingFrame(of: $1)) }
        return rows + others + cancelling + [(title: contents.okTitle, frame: restingFrame(of: ok))]
    }

    func show(_ behavior: ChoiceBehavior) {
        focusedRow = behavior.focusedRow.map { $0 - 1 }
        isUsedWithKeys = behavior.hasMovedFocus
        ok.isEnabled = behavior.isMultiple || !behavior.ticks.isEmpty
        ok.isProminent = behavior.focusedButton ?? .ok == .ok
        switch behavior.focusedButton {
        case .ok: buttons.highlight(ok)
        case .cancel: buttons.highlight(cancel)
        case .extra(let number): buttons.highlight(extras[number - 1])
        case nil: buttons.highlight(nil)
        }
        list.ticks = behavior.ticks.map { $0 - 1 }
        list.rowInSight = focusedRow ?? list.ticks.last
    }

    override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        list.highlightedRow = isUsedWithKeys || !offersKeyboard ? focusedRow : nil
        return fitCard(within: room, in: context) { arrange($0, within: room, in: context) }
    }

    private static func item(_ text: String) -> ListView.Item {
        let (title, detail) = text.firstLineAndRest
        return ListView.Item(title, detail: detail.printableLine)
    }

    private static func rulers(for texts: [String]) -> [Label] {
        LineRuler.longest(of: texts).map { Label($0.printableLine, lineLimit: mostLines) }
    }

    private static func hasColumns(_ texts: [String]) -> Bool { Array(texts.prefix(sampledItems)).haveColumns }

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

    private func arrange(_ density: Density, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        let padding = context.snapped(density.padding(theme.dialog.padding, within: room.width, in: context))
        let countsOnOK = contents.timeoutAnswers || cancel.isHidden
        ok.title = countsOnOK ? countdown.added(to: contents.okTitle, in: words) : contents.okTitle
        cancel.title = contents.cancelTitle ?? ""
        if !countsOnOK { cancel.title = countdown.added(to: cancel.title, in: words) }
        heading.apply(density, in: context)
        content.padding = Insets(sides: 0, topAndBottom: padding)
        content.spacing = padding
        listHolder.padding = Insets(sides: padding, topAndBottom: 0)
        list.textSizes = (
            density.textSize(theme.list.textSize, in: context), density.textSize(theme.list.detailSize, in: context)
        )
        arrangeRows(density)

        let width = cardWidth(density, padding: padding, within: room, in: context)
        let textWidth = fitRows(density, padding: padding, within: width, in: context)
        let buttonHeight = buttons.arrange(density, width: width, padding: padding, prefersRow: true, in: context)
        let text = heading.heights(width: width, in: context)
        let inside = room.height - 4 * padding - buttonHeight
        let tallestRow = inside - heading.title.lineHeight(in: context)
        list.rowHeight = rowHeight(density, textWidth: textWidth, atMost: tallestRow, in: context)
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

    private func cardWidth(_ density: Density, padding: Double, within room: Size, in context: LayoutContext) -> Double
    {
        let margins = rowMargins(density, padding: padding) + 2
        let items = (widths(of: titleRulers + detailRulers, in: context).max() ?? 0) + margins
        let table = (widths(of: tableRulers, in: context).max() ?? 0) + margins
        let buttonRow = buttons.rowWidth(density, in: context) + 2 * padding + 1
        let usual = theme.dialog.width + Self.extraWidth
        return cardWidth(
            usually: items.clamped(to: usual...2 * usual),
            atLeast: max(table, buttonRow, heading.widthForLines(in: context)),
            density, within: room, in: context)
    }

    /// Returns the width for the rows' text. Text that has to shrink for that width gets the margins of a scale of 1,
    /// so that a larger scale does not make it smaller. A table's rows all shrink alike, so that their columns stay in
    /// line.
    private func fitRows(_ density: Density, padding: Double, within width: Double, in context: LayoutContext) -> Double
    {
        let rows = widths(of: tableRulers, in: context)
        let usualRoom = width - rowMargins(density, padding: padding)
        let isTooNarrow =
            rows.contains { $0 > usualRoom }
            || (context.scale > 1
                && (titleRulers + detailRulers).contains { $0.splitsWord(atWidth: usualRoom, in: context) })
        guard isTooNarrow else { return usualRoom }
        let narrow = density.withUnscaledMargins(in: context)
        let side = context.snapped(narrow.gap(theme.dialog.padding))
        let room = width - rowMargins(narrow, padding: side)
        listHolder.padding = Insets(sides: side, topAndBottom: 0)
        func fitted(_ size: Double) -> Double { LineRuler.textSize(size, forRowsOf: rows, within: room, in: context) }
        list.textSizes = (fitted(list.textSizes.title), fitted(list.textSizes.detail))
        arrangeRows(narrow)
        return room
    }

    private var tableRulers: [Label] {
        (list.hasColumns.title ? titleRulers : []) + (list.hasColumns.detail ? detailRulers : [])
    }

    /// All of the card's width that is not for a row's text.
    private func rowMargins(_ density: Density, padding: Double) -> Double {
        2 * padding + 2 * ChoiceList.sidePadding(density) + density.gap(8) + density.zoom * Self.tickWidth
    }

    private func widths(of rulers: [Label], in context: LayoutContext) -> [Double] {
        rulers.map { $0.measure(width: .infinity, in: context).width }
    }

    private func arrangeRows(_ density: Density) {
        list.density = density
        let lines = [
            (titleRulers, list.textSizes.title, list.hasColumns.title),
            (detailRulers, list.textSizes.detail, list.hasColumns.detail),
        ]
        for (rulers, size, hasColumns) in lines {
            var style = TextStyle(size: size, lineSpacing: density.lineSpacing(1.3))
            style.isFixedPitch = hasColumns
            for ruler in rulers { ruler.style = style }
        }
        list.cornerRadius = density.gap(theme.list.cornerRadius)
        list.reload()
    }

    private func rowHeight(_ density: Density, textWidth: Double, atMost most: Double, in context: LayoutContext)
        -> Double
    {
        func height(of rulers: [Label]) -> Double {
            rulers.map { $0.measure(width: textWidth, in: context).height }.max() ?? 0
        }
        let usual = density.height(theme.list.rowHeight, forText: theme.list.textSize, in: context)
        list.detailHeight = height(of: detailRulers)
        let needed = height(of: titleRulers) + list.detailHeight + density.gap(8)
        return context.snapped(max(usual, min(needed, context.floored(most))))
    }
}
