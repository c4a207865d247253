// What keys and taps do to a list. The focus goes through its rows, then OK and then the other buttons, so that
// two buttons do not pass Cancel on their way to an answer.

/// What can have the focus in a list.
package enum ListFocus: Equatable {
    /// From 1.
    case row(Int)
    case cancel, ok
    /// From 1.
    case extra(Int)
}

extension ListRequest {
    var focusCount: Int { items.count + usualButtons + buttons.extras.count }

    private var usualButtons: Int { buttons.allowsCancelling ? 2 : 1 }

    package func focus(_ interaction: Interaction) -> ListFocus {
        let focus = interaction.focus ?? 1
        let button = focus - items.count
        return button < 1
            ? .row(focus) : button == 1 ? .ok : button == usualButtons ? .cancel : .extra(button - usualButtons)
    }

    func outcome(ofExtraButton number: Int, after interaction: Interaction) -> Outcome {
        let current = [interaction.focus, interaction.lastRow].compactMap { $0 }.first {
            (1...items.count).contains($0)
        }
        return .extraButton(number, .ticked(choices(at: interaction.ticks), timedOut: false), current: current ?? 1)
    }

    private func choices(at indices: [Int]) -> [Choice] {
        indices.map { Choice(index: $0, title: title(of: $0), bytes: exactNames[$0]) }
    }

    /// Nil if one item is wanted and none is ticked.
    func outcome(ticking indices: [Int], timedOut: Bool = false) -> Outcome? {
        let choices = choices(at: indices)
        return isMultiple ? .ticked(choices, timedOut: timedOut) : choices.first.map { .chosen($0, timedOut: timedOut) }
    }

    /// The next row that starts with a character, going round.
    fileprivate func row(after focus: Int, startingWith scalar: Unicode.Scalar) -> Int? {
        func folded(_ letter: Unicode.Scalar) -> UInt32 { letter.value | (("A"..."Z").contains(letter) ? 0x20 : 0) }
        let rows = (0..<items.count).lazy.map { (focus + $0) % items.count + 1 }
        return rows.first { items[$0 - 1].unicodeScalars.first.map(folded) == folded(scalar) }
    }
}

extension Model {
    private static var rowsOnAPage: Int { 5 }

    mutating func press(_ key: Key, onList overlay: Overlay, _ list: ListRequest) -> [Effect] {
        guard key.activates else { return moveFocus(of: overlay, in: list, for: key) }
        switch list.focus(overlay.interaction) {
        case .cancel: return decline(overlay)
        case .ok: return submit(overlay)
        case .extra(let number): return press(extraButton: number, of: overlay)
        case .row(let row):
            // Two buttons have only Enter to tick with. Whoever has used Space expects Enter to answer.
            if key == .enter && list.isMultiple && overlay.interaction.hasTyped { return submit(overlay) }
            tick(row, of: overlay, list)
            if key != .enter { overlays[overlay.serial]?.interaction.hasTyped = true }
            guard key == .enter, !list.isMultiple, let ticked = overlays[overlay.serial] else { return [.stateChanged] }
            return submit(ticked)
        }
    }

    mutating func tick(_ row: Int, of overlay: Overlay, _ list: ListRequest) {
        let old = overlay.interaction.ticks
        let toggled = old.filter { $0 < row } + (old.contains(row) ? [] : [row]) + old.filter { $0 > row }
        overlays[overlay.serial]?.interaction.ticks = list.isMultiple ? toggled : [row]
        overlays[overlay.serial]?.interaction.focus = row
    }

    private mutating func moveFocus(of overlay: Overlay, in list: ListRequest, for key: Key) -> [Effect] {
        let focus = overlay.interaction.focus ?? 1
        let rows = 1...list.items.count
        let firstButton = rows.count + 1
        let tickedRow = overlay.interaction.ticks.first ?? 1
        let wanted: Int?
        switch key {
        case .left where focus >= firstButton: wanted = min(focus + 1, list.focusCount)
        case .right where focus >= firstButton: wanted = max(focus - 1, firstButton)
        // These leave the rows in one step, however many there are.
        case .tab, .right: wanted = focus == list.focusCount ? tickedRow : max(focus + 1, firstButton)
        case .backTab, .left:
            wanted = focus < firstButton ? list.focusCount : focus == firstButton ? tickedRow : focus - 1
        case .down: wanted = focus % list.focusCount + 1
        case .up: wanted = focus == 1 ? list.focusCount : focus - 1
        case .pageDown: wanted = (focus + Self.rowsOnAPage).clamped(to: rows)
        case .pageUp: wanted = (focus - Self.rowsOnAPage).clamped(to: rows)
        case .home: wanted = 1
        case .end: wanted = rows.count
        case .character(let scalar): wanted = list.row(after: focus, startingWith: scalar)
        default: wanted = nil
        }
        guard let wanted else { return [] }
        if rows.contains(focus) && !rows.contains(wanted) { overlays[overlay.serial]?.interaction.lastRow = focus }
        overlays[overlay.serial]?.interaction.moveFocus(byKeyTo: wanted)
        // Where one item is wanted, what Enter and OK would answer must be the same.
        if !list.isMultiple && rows.contains(wanted) { overlays[overlay.serial]?.interaction.ticks = [wanted] }
        guard key == .pageUp || key == .pageDown else { return [.stateChanged] }
        return [.stateChanged, .scroll(overlay.serial, key, otherwise: nil)]
    }
}
