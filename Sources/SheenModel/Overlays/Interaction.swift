/// What a person has done to an overlay so far, typed text aside.
package struct Interaction: Equatable {
    /// The button, row, key or control with the focus, from 1.
    package internal(set) var focus: Int?
    /// Whether a key has moved the focus.
    package internal(set) var hasMovedFocus: Bool = false
    /// Whether something has been typed that two or three buttons could not have.
    var hasTyped: Bool = false
    /// A list's ticked items, from 1 and in order.
    package internal(set) var ticks: [Int] = []
    /// The row of a list, from 1, that had the focus before a key moved that to the buttons.
    var lastRow: Int?
    package internal(set) var keyboardPage: KeyboardPage = KeyboardPage()
    /// Whether a secret shows as it is.
    package internal(set) var isRevealed: Bool = false
    /// By the areas' raw values.
    var scrollPositions: [ScrollPosition] = ScrollArea.allCases.map { _ in ScrollPosition() }

    package func position(of area: ScrollArea) -> ScrollPosition { scrollPositions[area.rawValue] }

    mutating func moveFocus(byKeyTo newFocus: Int) {
        moveFocus(to: newFocus)
        hasMovedFocus = true
    }

    mutating func moveFocus(to newFocus: Int?) {
        focus = newFocus
        for index in scrollPositions.indices { scrollPositions[index].showsFocus = true }
    }
}

/// The parts of an overlay that scroll by themselves.
package enum ScrollArea: Int, CaseIterable {
    case body
    /// An alert's buttons, or a list's rows.
    case choices
}
