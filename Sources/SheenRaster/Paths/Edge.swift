import SheenKernels
import SheenSystem

/// One side of a polygon, on a grid of 1/256 pixel, from its upper end to its lower one.
struct Edge {
    private let topX: Int
    let topY: Int
    private let bottomX: Int
    let bottomY: Int
    /// 1 if the polygon runs down it, and -1 if up.
    private let winding: Int
    /// Columns for each row, times 2 to the 24.
    private let slope: Int64
    /// The index of the next edge that is waiting for the same rows, or -1.
    var next: Int = -1

    /// Nil if it is level, and so adds no area. The points are in pixels, and are clamped to the size.
    @inline(__always)
    init?(from: Point, to: Point, within size: Size) {
        @inline(__always) func grid(_ length: Double, _ limit: Double) -> Int {
            Int(length.clamped(to: 0...limit) * 256 + 0.5)
        }
        let isDownward = from.y < to.y
        let top = isDownward ? from : to
        let bottom = isDownward ? to : from
        topY = grid(top.y, size.height)
        bottomY = grid(bottom.y, size.height)
        guard topY < bottomY else { return nil }
        topX = grid(top.x, size.width)
        bottomX = grid(bottom.x, size.width)
        winding = isDownward ? 1 : -1
        slope = Int64(Double(bottomX - topX) * 0x1p24 / Double(bottomY - topY))
    }

    /// Adds the area on its right to the cells that it crosses, in the rows of one strip.
    ///
    /// The cells must be two wider than the size that the edge was clamped to.
    @inline(__always)
    func add(to cells: Plane<Int32>, marking touched: Plane<UInt32>, firstRow: Int) {
        var y = max(topY, firstRow &<< 8)
        var x = self.x(at: y)
        let end = min(bottomY, (firstRow &+ cells.height) &<< 8)
        while y < end {
            let nextY = min((y | 255) &+ 1, end)
            let nextX = self.x(at: nextY)
            let row = y &>> 8 &- firstRow
            Self.addPiece(
                left: min(x, nextX), right: max(x, nextX), height: (nextY &- y) &* winding, to: cells.row(row),
                marking: touched.row(row))
            x = nextX
            y = nextY
        }
    }

    @inline(__always)
    private func x(at y: Int) -> Int {
        y == bottomY ? bottomX : topX &+ Int(truncatingIfNeeded: (slope &* Int64(y &- topY)) &>> 24)
    }

    /// Adds the part of an edge that lies within one row.
    @inline(__always)
    private static func addPiece(
        left: Int, right: Int, height: Int, to cells: UnsafeMutableBufferPointer<Int32>,
        marking touched: UnsafeMutableBufferPointer<UInt32>
    ) {
        @inline(__always) func add(from start: Int, to end: Int, rise: Int) {
            let cell = start &>> 8
            let widthsToTheLeft = start &+ end &- cell &<< 9
            cells[cell] &+= Int32(truncatingIfNeeded: rise &* (512 &- widthsToTheLeft))
            cells[cell &+ 1] &+= Int32(truncatingIfNeeded: rise &* widthsToTheLeft)
        }
        var x = left
        var risen = 0
        if right > (left | 255) &+ 1 {
            // Times 2 to the 22, which keeps the products within 32 bits.
            let rate = Int(
                truncatingIfNeeded: Int32(truncatingIfNeeded: height &<< 22) / Int32(truncatingIfNeeded: right &- left))
            repeat {
                let end = (x | 255) &+ 1
                let total = (rate &* (end &- left)) &>> 22
                add(from: x, to: end, rise: total &- risen)
                risen = total
                x = end
            } while right > x &+ 256
        }
        add(from: x, to: right, rise: height &- risen)

        var tile = left &>> 11
        repeat {
            touched[tile &>> 5] |= 1 &<< UInt32(truncatingIfNeeded: tile)
            tile &+= 1
        } while tile <= (x &+ 256) &>> 11
    }
}
