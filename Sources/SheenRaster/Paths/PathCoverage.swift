import SheenKernels
import SheenValues

/// How much of each pixel a figure covers. Two are equal only if they are the same object.
package final class PathCoverage: Equatable {
    /// What a coverage was made from. The next figure in its place can use much of it again. A first figure
    /// keeps none of it, since most never change.
    struct Tracing {
        /// That of a stroke, before it was trimmed.
        var centerline: Centerline?
        /// Nil if they were clipped.
        var polygons: Polygons?
    }

    package let figure: Figure
    /// On the screen.
    package let bounds: PixelRect
    let tracing: Tracing
    let rows: TileRows

    init(of figure: Figure, bounds: PixelRect, tracing: Tracing, rows: TileRows) {
        precondition(rows.starts.count == bounds.height + 1 && rows.starts.last == rows.tiles.count)
        self.figure = figure
        self.bounds = bounds
        self.tracing = tracing
        self.rows = rows
    }

    /// Tiles keep to the screen's columns of eight, so that their loads and stores are aligned.
    static func tiledArea(around bounds: PixelRect) -> PixelRect {
        PixelRect(minX: bounds.minX & ~7, minY: bounds.minY, maxX: bounds.maxX, maxY: bounds.maxY)
    }

    package static func == (a: PathCoverage, b: PathCoverage) -> Bool { a === b }

    /// The rows outside which a figure with those polygons covers what this does. Nil if that is not known.
    func changedRows(of other: Figure, with polygons: Polygons?) -> Range<Int>? {
        guard let polygons, other.isEvenOdd == figure.isEvenOdd else { return nil }
        return tracing.polygons?.rows(differingFrom: polygons)
    }

    /// Around the pixels that two coverages do not cover alike.
    @_optimize(speed)
    package func difference(from other: PathCoverage) -> PixelRect {
        let whole = bounds.union(other.bounds)
        // A path that is cut off on a side covers only as far as its bounds reach, whatever its tiles say.
        guard figure.clip == other.figure.clip, figure.clip.contains(whole.rect.inset(by: -1).pixels) else {
            return whole
        }
        var changed = PixelRect.empty
        let (own, others) = (rows.tiles, other.rows.tiles)
        for y in changedRows(of: other.figure, with: other.tracing.polygons) ?? whole.minY..<whole.maxY {
            let row = own.span.extracting(rows.indices(inRows: y..<y + 1))
            let otherRow = others.span.extracting(other.rows.indices(inRows: y..<y + 1))
            guard let (start, end) = Self.difference(row, otherRow) else { continue }
            changed = changed.union(PixelRect(minX: start, minY: y, maxX: end ?? whole.maxX, maxY: y + 1))
        }
        return changed.intersection(whole)
    }

    /// The columns between which two rows of tiles differ. There is no end if they differ all the way.
    @inline(__always)
    private static func difference(_ a: Span<Tile>, _ b: Span<Tile>) -> (start: Int, end: Int?)? {
        var (first, endOfA, endOfB) = (0, a.count, b.count)
        while first < min(endOfA, endOfB) && a[first].isLike(b[first]) { first += 1 }
        guard first < max(endOfA, endOfB) else { return nil }
        while first < min(endOfA, endOfB) && a[endOfA - 1].isLike(b[endOfB - 1]) {
            (endOfA, endOfB) = (endOfA - 1, endOfB - 1)
        }
        let start = min(first < endOfA ? Int(a[first].x) : .max, first < endOfB ? Int(b[first].x) : .max)
        // Between tiles the last level goes on, so the rows are alike again only where that is the same.
        guard (endOfA > 0 ? a[endOfA - 1].level : 0) == (endOfB > 0 ? b[endOfB - 1].level : 0) else {
            return (start, endOfA < a.count ? Int(a[endOfA].x) : nil)
        }
        let last = max(first < endOfA ? Int(a[endOfA - 1].x) : .min, first < endOfB ? Int(b[endOfB - 1].x) : .min)
        return (start, last + 8)
    }

    /// The parts of `area` outside which nothing is covered: one on each side of its widest gap, such as a ring's hole.
    @_optimize(speed)
    func coveredParts(of area: PixelRect) -> (left: PixelRect, right: PixelRect) {
        let (tiles, rowStarts) = (rows.tiles, rows.starts)
        var outer = (start: Int.max, end: Int.min)
        var gap = (start: Int.min, end: Int.max)
        for row in area.minY - bounds.minY..<area.maxY - bounds.minY where rowStarts[row] < rowStarts[row + 1] {
            let last = rowStarts[row + 1] - 1
            var widest = (start: 0, end: 0)
            for index in rowStarts[row]..<last where tiles[index].level == 0 {
                let next = (start: Int(tiles[index].x) + 8, end: Int(tiles[index + 1].x))
                if next.end - next.start > widest.end - widest.start { widest = next }
            }
            gap = (max(gap.start, widest.start), min(gap.end, widest.end))
            outer.start = min(outer.start, Int(tiles[rowStarts[row]].x))
            outer.end = max(outer.end, tiles[last].level == 0 ? Int(tiles[last].x) + 8 : bounds.maxX)
        }
        func part(from start: Int, to end: Int) -> PixelRect {
            PixelRect(minX: start, minY: area.minY, maxX: end, maxY: area.maxY).intersection(area)
        }
        guard outer.start < outer.end else { return (.empty, .empty) }
        guard gap.start < gap.end else { return (part(from: outer.start, to: outer.end), .empty) }
        return (part(from: outer.start, to: gap.start), part(from: gap.end, to: outer.end))
    }

    /// Composes a source into `target`, which stands for `area` of the screen. That must lie within the bounds.
    func blend(
        _ source: BlendTiles.Source, isOpaque: Bool, into target: Plane<UInt32>, at area: PixelRect, opacity: UInt8,
        kernels: Kernels
    ) {
        precondition(bounds.intersection(area) == area && target.height == area.height)
        rows.tiles.withUnsafeBufferPointer { tiles in
            rows.starts.withUnsafeBufferPointer { starts in
                guard let tiles = tiles.baseAddress, let starts = starts.baseAddress else { return }
                let job = BlendTiles(
                    source, isOpaque: isOpaque, into: target, opacity: opacity, unsafeTiles: tiles,
                    rowStarts: starts + (area.minY - bounds.minY), left: area.minX)
                kernels.run(.blendTiles(job))
            }
        }
    }
}
