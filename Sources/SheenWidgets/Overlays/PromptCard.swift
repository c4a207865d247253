import SheenBase
import SheenLayers
import SheenText
import SheenValues

/// What is on a prompt's card: its texts, its field, perhaps a number pad, and its buttons.
final class PromptCard: Stack {
    /// The least height in points, which has room for a title, the field and the buttons.
    static var leastHeight: Double { 50 }
    /// The room that a number pad needs as a grid, and as one row.
    private static var padRoom: (grid: Double, row: Double) { (170, 90) }
    private static var padWidth: Double { 280 }
    private static var padKeyHeight: Double { 46 }
    private static var digitSize: Double { 20 }
    /// Beside the field, the buttons get this fraction of the width, and have to leave it so many points.
    private static var buttonShare: Double { 0.38 }
    private static var narrowestField: Double { 90 }

    let heading: Heading = Heading()
    let entry: EntryField
    /// Shows the highlighted key where there is no room for a keyboard, so that two hardware buttons can still type.
    let focusedKey: Button = Button("")
    var onPress: ((KeyCap) -> Void)?

    private let hint: Label = Dialog.label(weight: .regular)
    private let pad: NumberPad?
    private let ok: Button = Button("")
    private let cancel: Button = Button("")
    private let others: [Button] = (0..<Limit.extraButtons).map { _ in Button("") }
    private let buttons: ButtonGroup = ButtonGroup()
    private let fieldRow: Stack = Stack(.horizontal)
    private let controls: Stack = Stack(.vertical)
    private var contents: PromptForm.Contents = PromptForm.Contents()
    /// The highlighted key, for typing with two or three hardware buttons.
    private var focus: KeyCap?
    private var hasKeyboard: Bool = false

    init(isSecret: Bool, hasNumberPad: Bool) {
        entry = EntryField(isSecret: isSecret)
        pad = hasNumberPad ? NumberPad(hidesPresses: isSecret) : nil
        super.init(.vertical, [heading, controls])
        // Each part is in the tree from the start, so that it has the theme when it is first measured.
        fieldRow.sublayers = [entry, focusedKey]
        controls.sublayers = [fieldRow, hint, pad, buttons].compactMap { $0 }
        buttons.buttons = others.reversed() + [cancel, ok]
        for (index, button) in others.enumerated() {
            button.isHidden = true
            button.action = lifetime.callback(to: self) { $0.onPress?(.extra(index + 1)) }
        }
        focusedKey.isHighlighted = true
        entry.sizing.flex = 1
        entry.line.isCentered = hasNumberPad
        ok.action = lifetime.callback(to: self) { $0.onPress?(.key(.enter)) }
        cancel.action = lifetime.callback(to: self) { $0.onPress?(.key(.escape)) }
        entry.eye.action = lifetime.callback(to: self) { $0.onPress?(.reveal) }
        pad?.onPress = lifetime.callback(to: self) { $0.onPress?($1) }
    }

    private var theme: Theme { themeInForce }

    var hasNumberPad: Bool { pad != nil }

    /// The visible buttons and number keys in their order on the screen, so OK is the last.
    var shownButtons: [Button] {
        let keys = pad?.isHidden == false ? pad?.entries.map { $0.button } ?? [] : []
        let all = [entry.eye] + keys.filter { !$0.isProminent } + buttons.buttons + keys.filter { $0.isProminent }
        return all.filter { !$0.isHidden }
    }

    /// The height in points that a keyboard should leave free for the card.
    static func modestHeight(for contents: PromptForm.Contents) -> Double {
        let lines = [contents.message, contents.error].count { !$0.isEmpty } + (contents.isCapsLocked ? 1 : 0)
        return leastHeight + 20 + 18 * Double(lines)
    }

    func show(_ contents: PromptForm.Contents, focus: KeyCap?, hasKeyboard: Bool) {
        self.contents = contents
        self.focus = focus
        self.hasKeyboard = hasKeyboard
        heading.title.string = contents.title
        heading.message.string = contents.message
        heading.error.string = contents.error
        entry.line.placeholder = contents.placeholder
        entry.eye.isHighlighted = focus == .reveal
        ok.title = contents.okTitle ?? words[.ok]
        ok.isProminent = focus == nil || focus == .key(.enter)
        cancel.title = contents.cancelTitle ?? words[.cancel]
        cancel.isHidden = !contents.allowsCancelling
        Button.show(contents.extraTitles, on: others)
        switch focus {
        case .key(.enter): buttons.highlight(ok)
        case .key(.escape): buttons.highlight(cancel)
        case .extra(let number): buttons.highlight(others[number - 1])
        default: buttons.highlight(nil)
        }
        pad?.okTitle = ok.title
        pad?.focus = focus
    }

    /// The width at which its message's lines stay whole, and its extra buttons stand in a row with the others.
    func leastWidth(_ density: Density, in context: LayoutContext) -> Double {
        heading.apply(density, in: context)
        let row = buttons.rowWidth(density, in: context) + 2 * density.gap(theme.dialog.padding) + 2
        return max(heading.widthForLines(in: context), contents.extraTitles.isEmpty ? 0 : row)
    }

    /// The card's width. It is limited for a number pad, which gains nothing from being wide.
    func width(within room: Double, _ density: Density) -> Double {
        hasNumberPad && density.text == 1 ? min(room, Self.padWidth) : room
    }

    func arrange(_ density: Density, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        let margin = context.snapped(density.padding(theme.dialog.padding, within: room.width, in: context))
        padding = Insets(sides: 0, topAndBottom: margin)
        spacing = density.gap(0.75 * theme.dialog.padding)
        controls.padding = Insets(sides: margin, topAndBottom: 0)
        controls.spacing = spacing
        heading.apply(density, in: context)
        arrangePad(density, height: room.height, in: context)
        arrangeHint(density, in: context)
        arrangeFieldAndButtons(density, width: room.width - 2 * margin, in: context)

        let text = heading.heights(width: room.width, in: context)
        let others = controls.preferredSize(width: room.width, in: context).height
        let textRoom = room.height - 2 * margin - context.snapped(spacing) - others
        heading.sizing.height = context.floored(min(text.whole, max(textRoom, heading.title.lineHeight(in: context))))
        // Spare height goes to the number pad, whose keys are then easier to hit.
        if let pad, let height = pad.sizing.height {
            let ample = Double(pad.rows.count) * Self.padKeyHeight
            pad.sizing.height = max(height, context.floored(min(ample, height + textRoom - text.whole)))
        }
        return CardFitter.Attempt(
            size: Size(width: room.width, height: min(room.height, leastHeight(width: room.width, in: context))),
            showsAll: text.whole <= textRoom, showsEssentials: text.essential <= textRoom)
    }

    private func arrangePad(_ density: Density, height: Double, in context: LayoutContext) {
        guard let pad else { return }
        pad.isHidden = height < context.unscaledPoint * Self.padRoom.row
        pad.isOneRow = height < context.unscaledPoint * Self.padRoom.grid
        pad.gap = density.gap(7)
        pad.digitSize = density.zoom * (pad.isOneRow ? theme.dialog.fieldTextSize : Self.digitSize)
        let keyHeight = density.height(Self.padKeyHeight, forText: Self.digitSize, in: context)
        pad.sizing.height = Double(pad.rows.count) * keyHeight
        ok.isHidden = !pad.isOneRow
    }

    /// Sets the hint about Caps Lock and the keyboard layout. An on-screen keyboard names its layout on a key, so the
    /// hint then names it only with Caps Lock on.
    private func arrangeHint(_ density: Density, in context: LayoutContext) {
        let typesBlind = !entry.eye.isHidden && !hasKeyboard
        let showsName = (typesBlind || contents.isCapsLocked) && !density.isTightest
        let parts = [contents.isCapsLocked ? words[.capsLock] : "", showsName ? contents.layoutName : ""]
        hint.string = parts.filter { !$0.isEmpty }.joined(separator: " · ")
        hint.isHidden = hint.string.isEmpty || hasNumberPad
        hint.style.size = density.textSize(0.9 * theme.dialog.messageSize, in: context)
        hint.style.color = theme.dialog.messageColor
        hint.style.lineSpacing = 1.2
        hint.style.weight = contents.isCapsLocked ? .bold : .regular
    }

    private func arrangeFieldAndButtons(_ density: Density, width: Double, in context: LayoutContext) {
        let textSize = theme.dialog.fieldTextSize
        let fieldHeight = density.height(textSize + (hasNumberPad ? 24 : 16), forText: textSize, in: context)
        entry.line.textSize = density.textSize(textSize, in: context)
        entry.sizing.minimumHeight = fieldHeight

        let isOnAKey = focus != nil && !(buttons.buttons + [entry.eye]).contains { $0.isHighlighted }
        focusedKey.isHidden = !isOnAKey || hasKeyboard || pad?.isHidden == false
        focusedKey.sizing = Sizing(width: context.snapped(width / 3), height: fieldHeight)

        let neededWidth = context.snapped(buttons.rowWidth(density, in: context) + 1)
        let rowWidth = max(neededWidth, context.snapped(Self.buttonShare * width))
        let isGrid = pad?.isOneRow == false
        let areBeside =
            density.spacing < 1 && !isGrid && focusedKey.isHidden
            && width - rowWidth >= density.zoom * Self.narrowestField
        let buttonWidth = areBeside ? rowWidth : width
        let height = buttons.arrange(density, width: buttonWidth, padding: 0, prefersRow: true, in: context)
        buttons.sizing = Sizing(width: buttonWidth, height: height)
        buttons.isHidden = buttons.shownButtons.isEmpty
        fieldRow.spacing = density.gap(theme.controls.gap)
        fieldRow.sublayers = areBeside ? [entry, buttons] : [entry, focusedKey]
        let rows: [Layer?] = [fieldRow, hint, pad, areBeside ? nil : buttons]
        controls.sublayers = rows.compactMap { $0 }
    }
}
