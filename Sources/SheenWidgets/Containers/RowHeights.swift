/// The heights of a list's rows, of which only those that have shown are known. The others count as an estimate.
///
/// It is a Fenwick tree of the differences from the estimate, held sparsely, so rows that never show cost nothing.
struct RowHeights {
    /// A power of two, which limits the number of rows.
    static var capacity: Int { 1 << 27 }

    var estimate: Double
    private var sums: [Int: Double] = [:]

    init(estimate: Double) { self.estimate = estimate }

    /// The height of all rows before that one.
    func top(ofRow row: Int) -> Double {
        var top = Double(row) * estimate
        var node = row
        while node > 0 {
            top += sums[node] ?? 0
            node &= node - 1
        }
        return top
    }

    /// The last row that starts at or above a coordinate, however many rows there are.
    func row(at y: Double) -> Int {
        var (row, top) = (0, 0.0)
        var stride = Self.capacity / 2
        while stride > 0 {
            let next = top + Double(stride) * estimate + (sums[row + stride] ?? 0)
            if next <= y { (row, top) = (row + stride, next) }
            stride /= 2
        }
        return row
    }

    mutating func set(_ height: Double, ofRow row: Int) {
        let change = height - (top(ofRow: row + 1) - top(ofRow: row))
        guard abs(change) > 1e-4 else { return }
        var node = row + 1
        while node <= Self.capacity {
            sums[node, default: 0] += change
            node += node & -node
        }
    }
}
