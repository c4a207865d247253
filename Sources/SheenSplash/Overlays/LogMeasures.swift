import SheenBase

/// Where a log's lines are in a scroll view. Each screen wraps them in its own way, so a position is kept as if every
/// line had one row.
struct LogMeasures {
    let droppedLines: Int64
    /// The y coordinate of the first line in the scroll view's content.
    let top: Double
    let rowHeight: Double
    /// The first row of each line, and then the number of rows.
    let firstRows: [Int]

    /// Converts a stored position to a scroll offset on this screen.
    func offset(for kept: Double, droppedLines droppedThen: Int64) -> Double {
        let place = (kept - top) / rowHeight - Double(droppedLines - droppedThen)
        guard place > 0, firstRows.count > 1 else { return top + place * rowHeight }
        let line = min(Int(rounding: place, .down), firstRows.count - 2)
        return top + rowHeight * (Double(firstRows[line]) + (place - Double(line)) * rows(of: line))
    }

    /// Converts a scroll offset on this screen to the position to store.
    func position(at offset: Double) -> Double {
        let row = (offset - top) / rowHeight
        guard let line = firstRows.dropLast().lastIndex(where: { Double($0) <= row }) else { return offset }
        return top + rowHeight * (Double(line) + (row - Double(firstRows[line])) / rows(of: line))
    }

    private func rows(of line: Int) -> Double { Double(firstRows[line + 1] - firstRows[line]) }
}
