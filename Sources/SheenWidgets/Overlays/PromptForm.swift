import SheenLayers

/// What is on a prompt's card: its texts, its field, perhaps a number pad, and its buttons.
final class PromptForm: Stack {
    /// In points, for a title, the field and the buttons.
    static var leastHeight: Double { 50 }
    /// The room that a number pad needs as a grid, and as one row.
    private static var padRoom: (grid: Double, row: Double) { (170, 90) }
    private static var padWidth: Double { 280 }
    private static var padKeyHeight: Double { 46 }
    private static var digitSize: Double { 20 }
    /// Beside the field, the buttons get this fraction of the width, and have to leave it so many points.
    private static var buttonShare: Double { 0.38 }
    private static var narrowestField: Double { 90 }

    let heading: Heading
    let entry: EntryField
    /// Stands in for all keys where they have no room, so that two buttons can still type.
    let focusedKey: Button
    var onPress: ((KeyCap) -> Void)?

    private let theme: Theme
    private let hint: Label
    private let pad: NumberPad?
    private let ok: Button
    private let cancel: Button
    private let others: [Button]
    private let buttons: ButtonGroup
    private let fieldRow: Stack = Stack(.horizontal)
    private let controls: Stack = Stack(.vertical)
    private var extras: Prompt.Extras
    private var hasKeyboard: Bool = false

    init(isSecret: Bool, hasNumberPad: Bool, theme: Theme) {
        self.theme = theme
        extras = Prompt.Extras(in: theme.words)
        heading = Heading(theme: theme)
        entry = EntryField(isSecret: isSecret, theme: theme)
        hint = Dialog.label(size: theme.dialog.messageSize, color: theme.dialog.messageColor, weight: .regular)
        pad = hasNumberPad ? NumberPad(theme: theme, isDiscreet: isSecret) : nil
        focusedKey = Button("", theme: theme)
        ok = Button("", theme: theme)
        cancel = Button("", theme: theme)
        others = (0..<Limit.extraButtons).map { _ in Button("", theme: theme) }
        buttons = ButtonGroup(theme: theme)
        super.init(.vertical, [heading, controls])
        buttons.buttons = others.reversed() + [cancel, ok]
        for (index, button) in others.enumerated() {
            button.isHidden = true
            button.action = lifetime.callback(to: self) { $0.onPress?(.extra(index + 1)) }
        }
        focusedKey.isFocused = true
        focusedKey.takesKeys = false
        entry.sizing.flex = 1
        entry.field.isCentered = hasNumberPad
        ok.action = lifetime.callback(to: self) { $0.onPress?(.key(.enter)) }
        cancel.action = lifetime.callback(to: self) { $0.onPress?(.key(.escape)) }
        entry.eye.action = lifetime.callback(to: self) { $0.onPress?(.reveal) }
        pad?.onPress = lifetime.callback(to: self) { $0.onPress?($1) }
    }

    var hasNumberPad: Bool { pad != nil }

    /// The last of them answers.
    var shownButtons: [Button] {
        let keys = pad?.isHidden == false ? pad?.entries.map { $0.button } ?? [] : []
        let all = [entry.eye] + keys.filter { !$0.isProminent } + buttons.buttons + keys.filter { $0.isProminent }
        return all.filter { !$0.isHidden }
    }

    /// The points that a keyboard should leave for it.
    static func modestHeight(for extras: Prompt.Extras) -> Double {
        let lines = [extras.message, extras.error].count { !$0.isEmpty } + (extras.isCapsLocked ? 1 : 0)
        return leastHeight + 20 + 18 * Double(lines)
    }

    func show(_ title: String, _ extras: Prompt.Extras, hasKeyboard: Bool) {
        self.extras = extras
        self.hasKeyboard = hasKeyboard
        heading.title.string = title
        heading.message.string = extras.message
        heading.error.string = extras.error
        entry.field.placeholder = extras.placeholder
        entry.eye.isFocused = extras.focus == .reveal
        ok.title = extras.okTitle
        ok.isFocused = extras.focus == .key(.enter)
        ok.isProminent = extras.focus == nil || ok.isFocused
        cancel.title = extras.cancelTitle ?? ""
        cancel.isHidden = extras.cancelTitle == nil
        cancel.isFocused = extras.focus == .key(.escape)
        Button.show(extras.extraTitles, on: others)
        for (index, button) in others.enumerated() { button.isFocused = extras.focus == .extra(index + 1) }
        pad?.okTitle = extras.okTitle
        pad?.focus = extras.focus
    }

    /// The width at which its message's lines stay whole, and its extra buttons stand in a row with the others.
    func leastWidth(_ fit: Fit, in context: LayoutContext) -> Double {
        heading.apply(fit, in: context)
        let row = buttons.rowWidth(fit, in: context) + 2 * fit.gap(theme.dialog.padding) + 2
        return max(heading.widthForLines(in: context), extras.extraTitles.isEmpty ? 0 : row)
    }

    /// A number pad is no better for being wide.
    func width(within room: Double, _ fit: Fit) -> Double {
        hasNumberPad && fit.text == 1 ? min(room, Self.padWidth) : room
    }

    func arrange(_ fit: Fit, within room: Size, in context: LayoutContext) -> CardFitter.Attempt {
        let margin = context.snapped(fit.padding(theme.dialog.padding, within: room.width, in: context))
        padding = Insets(sides: 0, topAndBottom: margin)
        spacing = fit.gap(0.75 * theme.dialog.padding)
        controls.padding = Insets(sides: margin, topAndBottom: 0)
        controls.spacing = spacing
        heading.apply(fit, in: context)
        arrangePad(fit, height: room.height, in: context)
        arrangeHint(fit, in: context)
        arrangeFieldAndButtons(fit, width: room.width - 2 * margin, in: context)

        let text = heading.heights(width: room.width, in: context)
        let others = controls.preferredSize(width: room.width, in: context).height
        let textRoom = room.height - 2 * margin - context.snapped(spacing) - others
        heading.sizing.height = context.floored(min(text.whole, max(textRoom, heading.title.lineHeight(in: context))))
        // A finger needs all that is left over.
        if let pad, let height = pad.sizing.height {
            let ample = Double(pad.rows.count) * Self.padKeyHeight
            pad.sizing.height = max(height, context.floored(min(ample, height + textRoom - text.whole)))
        }
        return CardFitter.Attempt(
            size: Size(width: room.width, height: min(room.height, leastHeight(width: room.width, in: context))),
            showsAll: text.whole <= textRoom, showsEssentials: text.essential <= textRoom)
    }

    private func arrangePad(_ fit: Fit, height: Double, in context: LayoutContext) {
        guard let pad else { return }
        pad.isHidden = height < context.unscaledPoint * Self.padRoom.row
        pad.isOneRow = height < context.unscaledPoint * Self.padRoom.grid
        pad.gap = fit.gap(7)
        pad.digitSize = fit.zoom * (pad.isOneRow ? theme.dialog.fieldTextSize : Self.digitSize)
        let keyHeight = fit.height(Self.padKeyHeight, forText: Self.digitSize, in: context)
        pad.sizing.height = Double(pad.rows.count) * keyHeight
        ok.isHidden = !pad.isOneRow
    }

    /// The keyboard on the screen has its own name on a key.
    private func arrangeHint(_ fit: Fit, in context: LayoutContext) {
        let typesBlind = !entry.eye.isHidden && !hasKeyboard
        let showsName = (typesBlind || extras.isCapsLocked) && !fit.isTightest
        let parts = [extras.isCapsLocked ? theme.words[.capsLock] : "", showsName ? extras.layoutName : ""]
        hint.string = parts.filter { !$0.isEmpty }.joined(separator: " · ")
        hint.isHidden = hint.string.isEmpty || hasNumberPad
        hint.style.size = fit.textSize(0.9 * theme.dialog.messageSize, in: context)
        hint.style.lineSpacing = 1.2
        hint.style.weight = extras.isCapsLocked ? .bold : .regular
    }

    private func arrangeFieldAndButtons(_ fit: Fit, width: Double, in context: LayoutContext) {
        let textSize = theme.dialog.fieldTextSize
        let fieldHeight = fit.height(textSize + (hasNumberPad ? 24 : 16), forText: textSize, in: context)
        entry.field.textSize = fit.textSize(textSize, in: context)
        entry.sizing.minimumHeight = fieldHeight

        let isOnAKey = extras.focus != nil && !(buttons.buttons + [entry.eye]).contains { $0.isFocused }
        focusedKey.isHidden = !isOnAKey || hasKeyboard || pad?.isHidden == false
        focusedKey.sizing = Sizing(width: context.snapped(width / 3), height: fieldHeight)

        let neededWidth = context.snapped(buttons.rowWidth(fit, in: context) + 1)
        let rowWidth = max(neededWidth, context.snapped(Self.buttonShare * width))
        let isGrid = pad?.isOneRow == false
        let areBeside =
            fit.spacing < 1 && !isGrid && focusedKey.isHidden && width - rowWidth >= fit.zoom * Self.narrowestField
        let buttonWidth = areBeside ? rowWidth : width
        let height = buttons.arrange(fit, width: buttonWidth, padding: 0, prefersRow: true, in: context)
        buttons.sizing = Sizing(width: buttonWidth, height: height)
        buttons.isHidden = buttons.shownButtons.isEmpty
        fieldRow.spacing = fit.gap(theme.controls.gap)
        fieldRow.sublayers = areBeside ? [entry, buttons] : [entry, focusedKey]
        let rows: [Layer?] = [fieldRow, hint, pad, areBeside ? nil : buttons]
        controls.sublayers = rows.compactMap { $0 }
    }
}
