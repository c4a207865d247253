import SheenKernels
import SheenValues

/// A shape's coverage, as a nine-patch: only the corners are stored, around one row and one column that stretch.
///
/// It is a view into a ``StencilCache``, valid until that cache's next frame.
package struct Stencil {
    let patch: Plane<UInt8>
    let stretchColumn: Int
    let stretchRow: Int
    let bounds: PixelRect

    /// The columns in which the coverage depends only on the row.
    package var evenColumns: Range<Int> {
        bounds.minX + stretchColumn..<bounds.maxX - (patch.width - stretchColumn - 1)
    }

    package func offset(by shift: PixelPoint) -> Stencil {
        Stencil(patch: patch, stretchColumn: stretchColumn, stretchRow: stretchRow, bounds: bounds.offset(by: shift))
    }

    /// Visits `area` as up to nine blocks, each with its coverage. The area must lie within the shape's bounds.
    @inline(__always)
    func forEachBlock(in area: PixelRect, _ visit: (PixelRect, Blend.Coverage) -> Void) {
        let middle = PixelRect(
            minX: bounds.minX + stretchColumn, minY: bounds.minY + stretchRow,
            maxX: bounds.maxX - (patch.width - stretchColumn - 1), maxY: bounds.maxY - (patch.height - stretchRow - 1))
        for rowZone in 0..<3 {
            let rows = Zone(rowZone, of: area.minY..<area.maxY, middle: middle.minY..<middle.maxY, stretchRow)
            guard rows.count > 0 else { continue }
            let strip: Plane<UInt8> =
                rowZone == 1
                ? patch.repeating(row: rows.stored, count: rows.count)
                : patch.part(x: 0, y: rows.stored, width: patch.width, height: rows.count)
            for columnZone in 0..<3 {
                let columns = Zone(
                    columnZone, of: area.minX..<area.maxX, middle: middle.minX..<middle.maxX, stretchColumn)
                guard columns.count > 0 else { continue }
                let stored: Plane<UInt8> = strip.part(
                    x: columns.stored, y: 0, width: columnZone == 1 ? 1 : columns.count, height: rows.count)
                let block = PixelRect(
                    x: columns.first, y: rows.first, width: columns.count, height: rows.count)
                visit(block, columnZone == 1 ? .rows(stored) : .pixels(stored))
            }
        }
    }

    /// The part of a range that lies before (0), in (1) or after (2) the stretched middle, and its index in the patch.
    private struct Zone {
        let first: Int
        let count: Int
        let stored: Int

        @inline(__always)
        init(_ zone: Int, of range: Range<Int>, middle: Range<Int>, _ stretch: Int) {
            first =
                zone == 0 ? range.lowerBound : max(range.lowerBound, zone == 1 ? middle.lowerBound : middle.upperBound)
            count =
                (zone == 2
                    ? range.upperBound : min(range.upperBound, zone == 0 ? middle.lowerBound : middle.upperBound))
                - first
            stored = stretch + (zone == 0 ? first - middle.lowerBound : zone == 1 ? 0 : first - middle.upperBound + 1)
        }
    }
}
