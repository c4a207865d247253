import SheenBase
import SheenValues

/// What keys do among the rows of a list. Rows count from 0.
package struct ListBehavior: Equatable {
    /// What the list's owner is to do after a key.
    package enum Action: Equatable {
        /// Bring the cursor's row into sight.
        case showCursor
        case activate(row: Int)
        /// The key leads out of the rows, past the first or the last.
        case leave
    }

    package var count: Int { didSet { moveCursor(to: cursor) } }
    /// The row that keys act on.
    package private(set) var cursor: Int = 0
    /// How far a page key moves the cursor.
    package var rowsOnAPage: Int = 5

    package init(count: Int) { self.count = count }

    /// Moves the cursor to a row, clamped to the rows that exist.
    package mutating func moveCursor(to row: Int) { cursor = row.clamped(to: 0...max(0, count - 1)) }

    package mutating func handle(_ key: Key) -> Action? {
        guard count > 0 else { return nil }
        switch key {
        case .up where cursor == 0, .down where cursor == count - 1: return .leave
        case .up, .down: moveCursor(to: cursor + (key == .up ? -1 : 1))
        case .pageUp, .pageDown: moveCursor(to: cursor + (key == .pageUp ? -rowsOnAPage : rowsOnAPage))
        case .home, .end: moveCursor(to: key == .home ? 0 : count - 1)
        default: return key.activates ? .activate(row: cursor) : nil
        }
        return .showCursor
    }
}
