import SheenBase
import SheenValues

/// What keys and taps do to a question with a list and buttons. Rows count from 1, as in its answer.
///
/// The focus goes through the rows, then OK and then the other buttons, so that two hardware buttons do not pass Cancel
/// on their way to an answer.
package struct ChoiceBehavior: Equatable {
    /// What the question's owner is to do after a key.
    package enum Action: Equatable {
        case press(QuestionButton)
        /// Bring the row that now has the focus into sight, and scroll the text if a key is given.
        case showFocus(scrollingText: Key?)
    }

    package let isMultiple: Bool
    /// The buttons, in focus order.
    package let buttons: [QuestionButton]
    /// The ticked rows, in ascending order.
    package var ticks: [Int] = []
    /// Nil while a row has the focus.
    package private(set) var focusedButton: QuestionButton?
    package var hasMovedFocus: Bool = false
    /// Whether Space has ticked a row, which shows that the person has a whole keyboard.
    package var hasUsedSpace: Bool = false

    private var rows: ListBehavior

    package init(rows count: Int, isMultiple: Bool, buttons: [QuestionButton]) {
        rows = ListBehavior(count: count)
        self.isMultiple = isMultiple
        self.buttons = buttons
    }

    /// The row that has the focus, or that had it last.
    package var currentRow: Int {
        get { rows.cursor + 1 }
        set { rows.moveCursor(to: newValue - 1) }
    }

    package var focusedRow: Int? { focusedButton == nil ? currentRow : nil }

    /// The position in the focus order, from 1: first the rows, and then the buttons.
    package var focus: Int {
        get { focusedButton.flatMap { buttons.firstIndex(of: $0) }.map { rows.count + 1 + $0 } ?? currentRow }
        set {
            let place = newValue.clamped(to: 1...lastPlace)
            focusedButton = place > rows.count ? buttons[place - rows.count - 1] : nil
            if focusedButton == nil { currentRow = place }
        }
    }

    /// - Parameter items: The rows' texts. A letter goes to the next row that starts with it.
    package mutating func handle(_ key: Key, items: [String]) -> Action? {
        if key.activates { return activate(with: key) }
        if key == .escape { return buttons.contains(.cancel) ? .press(.cancel) : nil }
        guard let place = place(after: key, items: items) else { return nil }
        focus = place
        hasMovedFocus = true
        // In a single-choice list the tick follows the focus, so that Enter on a row and OK give the same answer.
        if !isMultiple, let focusedRow { ticks = [focusedRow] }
        return .showFocus(scrollingText: key == .pageUp || key == .pageDown ? key : nil)
    }

    /// Gives a button the focus, or the first row if there is no such button.
    package mutating func focus(on button: QuestionButton) {
        focus = buttons.firstIndex(of: button).map { rows.count + 1 + $0 } ?? 1
    }

    /// Ticks a row, or takes its tick away, and gives it the focus.
    package mutating func tick(_ row: Int) {
        let toggled = ticks.filter { $0 < row } + (ticks.contains(row) ? [] : [row]) + ticks.filter { $0 > row }
        ticks = isMultiple ? toggled : [row]
        focus = row
    }

    private var lastPlace: Int { rows.count + buttons.count }

    private mutating func activate(with key: Key) -> Action? {
        if let focusedButton { return .press(focusedButton) }
        // Two hardware buttons have only Enter to tick with. Whoever has used Space expects Enter to answer.
        if key == .enter && isMultiple && hasUsedSpace { return .press(.ok) }
        tick(currentRow)
        if key != .enter { hasUsedSpace = true }
        return key == .enter && !isMultiple ? .press(.ok) : nil
    }

    /// Nil if the key does not move the focus.
    private func place(after key: Key, items: [String]) -> Int? {
        let firstButton = rows.count + 1
        let tickedRow = ticks.first ?? 1
        let isOnAButton = focusedButton != nil
        switch key {
        // The buttons stand from right to left.
        case .left where isOnAButton: return min(focus + 1, lastPlace)
        case .right where isOnAButton: return max(focus - 1, firstButton)
        case .pageUp where isOnAButton: return (focus - rows.rowsOnAPage).clamped(to: 1...max(1, rows.count))
        case .pageDown where isOnAButton: return rows.count
        // These keys leave the rows in one step, however many there are.
        case .tab, .right: return focus == lastPlace ? tickedRow : max(focus + 1, firstButton)
        case .backTab, .left: return !isOnAButton ? lastPlace : focus == firstButton ? tickedRow : focus - 1
        case .character(let scalar): return row(startingWith: scalar, among: items)
        default:
            var moved = rows
            let leavesRows = (isOnAButton && key.focusStep != nil) || moved.handle(key) == .leave
            guard leavesRows, let step = key.focusStep else { return key.scrolls ? moved.cursor + 1 : nil }
            return focusPlace(after: focus, by: step, among: lastPlace)
        }
    }

    /// The next row after the focus that starts with this character, wrapping round.
    private func row(startingWith scalar: Unicode.Scalar, among items: [String]) -> Int? {
        func folded(_ letter: Unicode.Scalar) -> UInt32 { letter.value | (("A"..."Z").contains(letter) ? 0x20 : 0) }
        let following = items.indices.lazy.map { (focus + $0) % items.count + 1 }
        return following.first { items[$0 - 1].unicodeScalars.first.map(folded) == folded(scalar) }
    }
}
