/// Finds the stretches of a strip in which no item changes along its rows. It works in cells of eight columns.
struct EvenColumns {
    /// A stretch of fewer cells is not worth a band of its own.
    private static var shortestStretch: Int { 12 }

    private var left: Int = 0
    /// The number of whole cells, or 0 if the strip is too narrow for a stretch.
    private var cells: Int = 0
    /// A bit for each cell, set if some item is not even there.
    private var details: [UInt64] = []

    /// Starts on a strip that is even all over. Returns false if it is too narrow for that to matter.
    mutating func begin(_ columns: Range<Int>) -> Bool {
        (left, cells) = (columns.lowerBound, columns.count / 8 < Self.shortestStretch ? 0 : columns.count / 8)
        while 64 * details.count < cells { details.append(0) }
        for word in 0..<(cells + 63) / 64 { details[word] = 0 }
        return cells > 0
    }

    /// Marks columns as not even. An empty range is marked too, since the pixels on the two sides of an edge differ.
    @_optimize(speed)
    mutating func markDetail(from start: Int, to end: Int) {
        guard end > left else { return }
        var cell = max(0, (start - left) >> 3)
        let last = min(cells, (max(end, start + 1) - left + 7) >> 3)
        while cell < last {
            let count = min(last - cell, 64 - cell & 63)
            details[cell >> 6] |= (UInt64.max &>> UInt64(64 - count)) &<< UInt64(cell & 63)
            cell += count
        }
    }

    /// The width of the next band: an even stretch, or else the columns before the next such stretch.
    /// - Parameter widest: The limit for a band that is not even.
    @_optimize(speed)
    func nextBand(from x: Int, widest: Int) -> (width: Int, isEven: Bool) {
        let first = (x - left) / 8
        var start = cell(from: first, isDetailed: false)
        while 8 * (start - first) < widest && start < cells {
            let end = cell(from: start, isDetailed: true)
            if end - start >= Self.shortestStretch {
                return start == first ? (8 * (end - start), true) : (8 * (start - first), false)
            }
            start = cell(from: end, isDetailed: false)
        }
        return (widest, false)
    }

    /// The first such cell, or else the number of cells.
    @inline(__always)
    private func cell(from start: Int, isDetailed: Bool) -> Int {
        var cell = start
        while cell < cells {
            let bits = (isDetailed ? details[cell >> 6] : ~details[cell >> 6]) &>> UInt64(cell & 63)
            if bits != 0 { return min(cells, cell + bits.trailingZeroBitCount) }
            cell = (cell | 63) + 1
        }
        return cells
    }
}
