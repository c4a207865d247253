import SheenKernels
import SheenValues

/// One side of a polygon, on a grid of 1/256 pixel, from its upper end to its lower one.
///
/// It adds the area on its right to the cells that it crosses, where a whole pixel is 2 × 256 × 256.
struct Edge {
    /// How many cells past the last pixel of a row an edge may touch.
    static var overhang: Int { 3 }

    private let topX: Int
    let topY: Int
    private let bottomX: Int
    let bottomY: Int
    /// 1 if the polygon runs down it, and -1 if up.
    private let winding: Int
    /// Columns for each row, and rows for each column whichever way it leans. Both are times 2 to the 24.
    private let slope: Int64
    private let steepness: Int64
    /// The index of the next edge that is waiting for the same rows, or -1.
    var next: Int = -1

    /// A point of the grid.
    struct Vertex {
        let x: Int
        let y: Int

        /// From a point in pixels, clamped to an area. It is rounded before it is counted from `origin`, so that the
        /// rounding does not depend on that.
        @inline(__always)
        init(_ point: Point, within area: Rect, from origin: PixelPoint) {
            @inline(__always) func grid(_ place: Double, _ least: Double, _ greatest: Double, from start: Int) -> Int {
                let clamped = place > least ? min(place, greatest) : least
                // At this magnitude a Double has no fraction, so the low bits of the sum are the rounded integer.
                let rounded = Int32(truncatingIfNeeded: (clamped * 256 + 0x1.8p52).bitPattern)
                // Far from the screen both terms wrap around, and their difference is still right.
                return Int(rounded &- Int32(truncatingIfNeeded: start &<< 8))
            }
            x = grid(point.x, area.x, area.maxX, from: origin.x)
            y = grid(point.y, area.y, area.maxY, from: origin.y)
        }
    }

    /// Nil if the edge is horizontal, and so adds no area.
    @inline(__always)
    init?(from: Vertex, to: Vertex) {
        guard from.y != to.y else { return nil }
        let top = from.y < to.y ? from : to
        let bottom = from.y < to.y ? to : from
        topX = top.x
        topY = top.y
        bottomX = bottom.x
        bottomY = bottom.y
        winding = from.y < to.y ? 1 : -1
        let width = Double(bottomX &- topX)
        let height = Double(bottomY &- topY)
        // One division serves both the slope and the steepness.
        let run = max(1, abs(width))
        let factor = 0x1p24 / (run * height)
        slope = Self.fixed(width * run * factor)
        steepness = Self.fixed(height * height * factor)
    }

    /// Truncates towards zero, without the checks of a conversion. The value is below 2 to the 46.
    @inline(__always)
    private static func fixed(_ value: Double) -> Int64 {
        let magnitude = Int64(truncatingIfNeeded: (max(0, abs(value) - 0.5) + 0x1p52).bitPattern & (1 << 52 - 1))
        return value < 0 ? 0 &- magnitude : magnitude
    }

    /// Adds the edge's part in the rows of one strip, and marks each group of eight cells that it changes.
    @inline(__always)
    func add(to cells: Plane<Int32>, marking touched: Plane<UInt32>, firstRow: Int) {
        let start = max(topY, firstRow &<< 8)
        let end = min(bottomY, (firstRow &+ cells.height) &<< 8)
        let index = start &>> 8 &- firstRow
        guard let firstCell = cells.row(index).baseAddress, let firstMark = touched.row(index).baseAddress else {
            return
        }
        var row = Row(cells: firstCell, touched: firstMark)
        @inline(__always) func forEachPiece(_ add: (_ left: Int, _ right: Int, _ height: Int) -> Void) {
            var y = start
            var x = self.x(at: y)
            var nextY = (y | 255) &+ 1
            // The x at the next row boundary, times 2 to the 24.
            var exactX = Int64(topX) &<< 24 &+ slope &* Int64(nextY &- topY)
            while nextY < end {
                let nextX = Int(truncatingIfNeeded: exactX &>> 24)
                add(min(x, nextX), max(x, nextX), nextY &- y)
                row = Row(cells: row.cells + cells.stride, touched: row.touched + touched.stride)
                x = nextX
                y = nextY
                nextY &+= 256
                exactX &+= slope &<< 8
            }
            let lastX = self.x(at: end)
            add(min(x, lastX), max(x, lastX), end &- y)
        }
        // Below this slope, no rounding can take a row's piece into a third pixel.
        if abs(slope) < 254 << 16 {
            forEachPiece { addShortPiece(left: $0, right: $1, height: $2, to: row) }
        } else {
            forEachPiece { addLongPiece(left: $0, right: $1, height: $2, to: row) }
        }
    }

    private struct Row {
        let cells: UnsafeMutablePointer<Int32>
        let touched: UnsafeMutablePointer<UInt32>

        @inline(__always) func add(_ area: Int, at cell: Int) { cells[cell] &+= Int32(truncatingIfNeeded: area) }

        /// Marks the tiles of two cells, and those between them.
        @inline(__always)
        func mark(from first: Int, through last: Int) {
            var bits = UInt32.max &<< UInt32(truncatingIfNeeded: first &>> 3)
            var word = first &>> 8
            while _slowPath(word < last &>> 8) {
                touched[word] |= bits
                bits = .max
                word &+= 1
            }
            touched[word] |= bits & (UInt32(2) &<< UInt32(truncatingIfNeeded: last &>> 3) &- 1)
        }
    }

    @inline(__always)
    private func x(at y: Int) -> Int {
        y == bottomY ? bottomX : topX &+ Int(truncatingIfNeeded: (slope &* Int64(y &- topY)) &>> 24)
    }

    /// How far the edge rises over a width. Except for rounding, that is never more than the height of the piece.
    @inline(__always)
    private func rise(over width: Int) -> Int { Int(truncatingIfNeeded: (steepness &* Int64(width)) &>> 24) }

    /// Adds a piece that lies within two pixels. Whether it reaches the second is unpredictable, so there is no branch.
    @inline(__always)
    private func addShortPiece(left: Int, right: Int, height: Int, to row: Row) {
        let cell = left &>> 8
        let seam = min(right, (left | 255) &+ 1)
        let second = winding &* min(height, rise(over: right &- seam))
        let first = winding &* height &- second
        let firstLeft = first &* (left &+ seam &- cell &<< 9)
        let secondLeft = second &* (right &- seam)
        row.add(first &<< 9 &- firstLeft, at: cell)
        row.add(firstLeft &+ second &<< 9 &- secondLeft, at: cell &+ 1)
        row.add(secondLeft, at: cell &+ 2)
        row.mark(from: cell, through: cell &+ 2)
    }

    /// Adds a piece of any width. The whole pixels in its middle all get the same rise, and the last gets what is left.
    @inline(__always)
    private func addLongPiece(left: Int, right: Int, height: Int, to row: Row) {
        let firstCell = left &>> 8
        let lastCell = right &>> 8
        let seam = min(right, (left | 255) &+ 1)
        // Areas are in units of the rise times 256, which keeps eight more bits of it.
        var rest = winding &* height &<< 8
        let first = winding &* rise(over: (seam &- left) &<< 8)
        // What one pixel's part leaves for the next cell.
        var carried = (first &* (left &+ seam &- firstCell &<< 9)) &>> 8
        row.add(2 &* first &- carried, at: firstCell)
        rest &-= first
        let step = winding &* Int(truncatingIfNeeded: (steepness &+ 128) &>> 8)
        var cell = firstCell &+ 1
        while cell < lastCell {
            row.add(carried &+ step, at: cell)
            carried = step
            rest &-= step
            cell &+= 1
        }
        let restLeft = (rest &* ((right &- seam) & 255)) &>> 8
        row.add(carried &+ 2 &* rest &- restLeft, at: cell)
        row.add(restLeft, at: cell &+ 1)
        row.mark(from: firstCell, through: cell &+ 1)
    }
}
