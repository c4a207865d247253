import SheenKernels
import SheenValues

/// How much of each pixel a figure covers. Two are equal only if they are the same object.
package final class PathCoverage: Equatable {
    /// On the screen.
    package let bounds: PixelRect
    /// That of the figure.
    private let clip: PixelRect
    /// The column that tiles count from.
    private let origin: Int
    private let tiles: [Tile]
    /// The index of each row's first tile, and then the number of tiles.
    private let rowStarts: [Int]

    init(bounds: PixelRect, clip: PixelRect, tiles: [Tile], rowStarts: [Int]) {
        precondition(rowStarts.count == bounds.height + 1 && rowStarts.last == tiles.count)
        self.bounds = bounds
        self.clip = clip
        origin = Self.tiledArea(around: bounds).minX
        self.tiles = tiles
        self.rowStarts = rowStarts
    }

    /// Tiles keep to the screen's columns of eight, so that their loads and stores are aligned.
    static func tiledArea(around bounds: PixelRect) -> PixelRect {
        PixelRect(minX: bounds.minX & ~7, minY: bounds.minY, maxX: bounds.maxX, maxY: bounds.maxY)
    }

    package static func == (a: PathCoverage, b: PathCoverage) -> Bool { a === b }

    /// Around the pixels that two coverages do not cover alike.
    @_optimize(speed)
    package func difference(from other: PathCoverage) -> PixelRect {
        let whole = bounds.union(other.bounds)
        // A path that is cut off on a side covers only as far as its bounds reach, whatever its tiles say.
        guard clip == other.clip, clip.contains(whole.rect.inset(by: -1).pixels) else { return whole }
        var changed = PixelRect.empty
        let (own, others) = (tiles, other.tiles)
        for y in whole.minY..<whole.maxY {
            let row = own.span.extracting(tileIndices(inRow: y))
            let otherRow = others.span.extracting(other.tileIndices(inRow: y))
            guard let (start, end) = Self.difference(row, otherRow, shiftedBy: other.origin - origin) else { continue }
            changed = changed.union(
                PixelRect(minX: origin + start, minY: y, maxX: end.map { origin + $0 } ?? whole.maxX, maxY: y + 1))
        }
        return changed.intersection(whole)
    }

    /// The columns between which two rows of tiles differ. There is no end if they differ all the way.
    @inline(__always)
    private static func difference(_ a: Span<Tile>, _ b: Span<Tile>, shiftedBy shift: Int) -> (start: Int, end: Int?)? {
        var (first, endOfA, endOfB) = (0, a.count, b.count)
        while first < min(endOfA, endOfB) && a[first].isLike(b[first], shiftedBy: shift) { first += 1 }
        guard first < max(endOfA, endOfB) else { return nil }
        while first < min(endOfA, endOfB) && a[endOfA - 1].isLike(b[endOfB - 1], shiftedBy: shift) {
            (endOfA, endOfB) = (endOfA - 1, endOfB - 1)
        }
        let start = min(first < endOfA ? Int(a[first].x) : .max, first < endOfB ? Int(b[first].x) + shift : .max)
        // Between tiles the last level goes on, so the rows are alike again only where that is the same.
        guard (endOfA > 0 ? a[endOfA - 1].level : 0) == (endOfB > 0 ? b[endOfB - 1].level : 0) else {
            return (start, endOfA < a.count ? Int(a[endOfA].x) : nil)
        }
        let last = max(
            first < endOfA ? Int(a[endOfA - 1].x) : .min, first < endOfB ? Int(b[endOfB - 1].x) + shift : .min)
        return (start, last + 8)
    }

    @inline(__always)
    private func tileIndices(inRow y: Int) -> Range<Int> {
        y >= bounds.minY && y < bounds.maxY ? rowStarts[y - bounds.minY]..<rowStarts[y - bounds.minY + 1] : 0..<0
    }

    /// The parts of `area` outside which nothing is covered: one on each side of its widest gap, such as a ring's hole.
    @_optimize(speed)
    func coveredParts(of area: PixelRect) -> (left: PixelRect, right: PixelRect) {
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
            outer.end = max(outer.end, tiles[last].level == 0 ? Int(tiles[last].x) + 8 : bounds.maxX - origin)
        }
        func part(from start: Int, to end: Int) -> PixelRect {
            PixelRect(minX: origin + start, minY: area.minY, maxX: origin + end, maxY: area.maxY)
                .intersection(area)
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
        tiles.withUnsafeBufferPointer { tiles in
            rowStarts.withUnsafeBufferPointer { starts in
                guard let tiles = tiles.baseAddress, let starts = starts.baseAddress else { return }
                let job = BlendTiles(
                    source, isOpaque: isOpaque, into: target, opacity: opacity, unsafeTiles: tiles,
                    rowStarts: starts + (area.minY - bounds.minY), left: area.minX - origin)
                kernels.run(.blendTiles(job))
            }
        }
    }
}
