import SheenKernels
import SheenValues

/// A shape's coverage, as a nine-patch: only the corners are stored, around one row and one column that stretch.
///
/// It is a view into a ``StencilCache``, valid until that cache's next frame.
package struct Stencil {
    let bounds: PixelRect
    private let patch: Plane<UInt8>
    /// The column and the row of the patch that stretch.
    private let stretch: PixelPoint
    /// The rows in which the sides are straight, and the columns between those sides.
    private let middle: PixelRect

    /// - Parameters:
    ///   - patch: The coverage of the shortened shape.
    ///   - interior: The shape's, which may reach further than the stretch.
    init(_ patch: Plane<UInt8>, stretchedAt stretch: PixelPoint, over bounds: PixelRect, interior: PixelRect) {
        let stretched = PixelRect(
            minX: bounds.minX + stretch.x, minY: bounds.minY + stretch.y,
            maxX: bounds.maxX - (patch.width - stretch.x - 1), maxY: bounds.maxY - (patch.height - stretch.y - 1))
        (self.patch, self.stretch, self.bounds) = (patch, stretch, bounds)
        middle = interior.contains(stretched) ? interior : stretched
    }

    @inline(__always)
    private var betweenCorners: Range<Int> { bounds.minX + stretch.x..<bounds.maxX - (patch.width - stretch.x - 1) }

    /// The columns in which, within an area's rows, the coverage depends only on the row.
    package func evenColumns(in area: PixelRect) -> Range<Int> {
        area.minY >= middle.minY && area.maxY <= middle.maxY ? middle.minX..<middle.maxX : betweenCorners
    }

    /// Visits `area` as up to nine blocks, each with its coverage. The area must lie within the shape's bounds.
    @inline(__always)
    func forEachBlock(in area: PixelRect, _ visit: (PixelRect, Blend.Coverage) -> Void) {
        for rowZone in 0..<3 {
            let rows = Zone(rowZone, of: area.minY..<area.maxY, middle: middle.minY..<middle.maxY)
            guard rows.count > 0 else { continue }
            let row = rows.first - (rowZone == 0 ? bounds.minY : bounds.maxY - patch.height)
            let strip: Plane<UInt8> =
                rowZone == 1
                ? patch.repeating(row: stretch.y, count: rows.count)
                : patch.part(x: 0, y: row, width: patch.width, height: rows.count)
            let even = rowZone == 1 ? middle.minX..<middle.maxX : betweenCorners
            for columnZone in 0..<3 {
                let columns = Zone(columnZone, of: area.minX..<area.maxX, middle: even)
                guard columns.count > 0 else { continue }
                let column = columns.first - (columnZone == 0 ? bounds.minX : bounds.maxX - patch.width)
                let isEven = columnZone == 1
                let stored: Plane<UInt8> = strip.part(
                    x: isEven ? stretch.x : column, y: 0, width: isEven ? 1 : columns.count, height: rows.count)
                let block = PixelRect(x: columns.first, y: rows.first, width: columns.count, height: rows.count)
                visit(block, isEven ? .rows(stored) : .pixels(stored))
            }
        }
    }

    /// The part of a range that lies before (0), in (1) or after (2) the middle.
    private struct Zone {
        let first: Int
        let count: Int

        @inline(__always)
        init(_ zone: Int, of range: Range<Int>, middle: Range<Int>) {
            first =
                zone == 0 ? range.lowerBound : max(range.lowerBound, zone == 1 ? middle.lowerBound : middle.upperBound)
            count =
                (zone == 2
                    ? range.upperBound : min(range.upperBound, zone == 0 ? middle.lowerBound : middle.upperBound))
                - first
        }
    }
}
