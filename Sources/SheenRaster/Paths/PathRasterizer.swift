import SheenBase
import SheenKernels
import SheenValues

/// Works out how much of each pixel a figure covers.
///
/// 1. The figure becomes polygons: its curves are cut into lines, and a stroke is replaced by its outline.
/// 2. Their edges are clipped, and sorted by the strip of rows in which they start.
/// 3. In each strip, every edge adds the area on its right to the cells that it crosses, and marks them.
/// 4. A kernel sums the marked cells along each row, and applies the fill rule.
///
/// The areas are exact, except in a pixel where the outline crosses itself. A row depends only on the edges that meet it,
/// so a figure that changes in a few rows, as a gauge's arc does, takes the others from its last coverage.
package final class PathRasterizer {
    /// The rows in a strip: few enough for their cells to stay in the cache.
    private static var stripRows: Int { 16 }

    package var kernels: Kernels = .best

    private var polygons: Polygons = Polygons()
    private var edges: [Edge] = []
    /// For each strip, the index of the first edge that is waiting for it, or -1.
    private var waiting: [Int] = []
    /// The rows that have just been rasterized.
    private var fresh: TileRows = TileRows(top: 0)
    /// The cells and their marks. The `Accumulate` kernel leaves both all zero, ready for the next strip.
    private let cellStorage: PlaneStorage<Int32> = PlaneStorage()
    private let touchedStorage: PlaneStorage<UInt32> = PlaneStorage()

    package init() {}

    /// The figure's coverage, or nil if it covers nothing.
    /// - Parameter last: That of the figure which this one replaces. The result is the same with or without it.
    package func coverage(of figure: Figure, after last: PathCoverage? = nil) -> PathCoverage? {
        if last?.figure == figure { return last }
        var tracing = PathCoverage.Tracing(centerline: trace(figure, after: last))
        let whole = polygons.bounds
        let bounds = whole.intersection(figure.clip)
        guard !bounds.isEmpty else { return nil }
        if last == nil { tracing.centerline = nil } else if bounds == whole { tracing.polygons = polygons.copy() }

        let all = bounds.minY..<bounds.maxY
        let rows = last?.changedRows(of: figure, with: tracing.polygons)?.clamped(to: all) ?? all
        let area = PathCoverage.tiledArea(around: bounds)
        edges.removeAll(keepingCapacity: true)
        polygons.addEdges(in: rows, of: area, isClipped: bounds != whole, to: &edges)
        accumulate(rows, of: area, isEvenOdd: figure.isEvenOdd)

        let (above, below) = (all.lowerBound..<rows.lowerBound, rows.upperBound..<all.upperBound)
        let old = last?.rows ?? fresh
        var result = TileRows(top: bounds.minY)
        result.starts.reserveCapacity(all.count + 1)
        result.tiles.reserveCapacity(
            old.indices(inRows: above).count + fresh.indices(inRows: rows).count + old.indices(inRows: below).count)
        result.append(above, of: old)
        result.append(rows, of: fresh)
        result.append(below, of: old)
        return result.tiles.isEmpty ? nil : PathCoverage(of: figure, bounds: bounds, tracing: tracing, rows: result)
    }

    /// Makes the figure's polygons, and gives the centerline if it is a stroke.
    private func trace(_ figure: Figure, after last: PathCoverage?) -> Centerline? {
        polygons.removeAll()
        guard case .stroke(let pen, let from, let to) = figure.style else {
            polygons.add(contoursOf: figure)
            return nil
        }
        let (start, end) = (from.clamped(to: 0...1), to.clamped(to: 0...1))
        guard figure.halfWidth > 0, start < end else { return nil }
        let known = last?.figure.followsSameLine(as: figure) == true ? last?.tracing.centerline : nil
        let centerline = known ?? Centerline(figure)
        let stroker = Stroker(pen, halfWidth: figure.halfWidth)
        #if !Lean
            if let dashes = pen.dashes, let dasher = Dasher(dashes, pen: pen, along: centerline, of: figure) {
                dasher.forEachDash(from: start, to: end) { stroker.add($0, to: &polygons) }
                return centerline
            }
        #endif
        centerline.forEachContour(from: start, to: end) { stroker.add($0, to: &polygons) }
        return centerline
    }

    /// Turns the edges into the fresh rows.
    @_optimize(speed)
    private func accumulate(_ wanted: Range<Int>, of area: PixelRect, isEvenOdd: Bool) {
        fresh.top = wanted.lowerBound
        fresh.starts.removeAll(keepingCapacity: true)
        fresh.starts += repeatElement(0, count: wanted.count + 1)
        let tilesInARow = (area.width + Edge.overhang + 7) / 8
        let allCells = Self.clearPlane(of: cellStorage, width: 8 * tilesInARow)
        let allTouched = Self.clearPlane(of: touchedStorage, width: (tilesInARow + 31) / 32)
        waiting.removeAll(keepingCapacity: true)
        waiting.append(contentsOf: repeatElement(-1, count: wanted.count / Self.stripRows + 2))

        Self.sort(&edges, into: &waiting)
        for firstRow in stride(from: 0, to: wanted.count, by: Self.stripRows) {
            let rows = min(Self.stripRows, wanted.count - firstRow)
            let cells = allCells.part(x: 0, y: 0, width: allCells.width, height: rows)
            let touched = allTouched.part(x: 0, y: 0, width: allTouched.width, height: rows)
            Self.add(&edges, &waiting, to: cells, touched, firstRow: firstRow)
            collect(cells, touched, left: area.minX, isEvenOdd: isEvenOdd, firstRow: firstRow)
        }
    }

    @_optimize(speed)
    private static func sort(_ array: inout [Edge], into waiting: inout [Int]) {
        var edges = array.mutableSpan
        for index in edges.indices {
            let strip = max(0, edges[index].topY >> 8) / stripRows
            edges[index].next = waiting[strip]
            waiting[strip] = index
        }
    }

    /// Adds the edges queued for a strip, and queues those that continue below it for the next strip.
    @_optimize(speed)
    private static func add(
        _ array: inout [Edge], _ waiting: inout [Int], to cells: Plane<Int32>, _ touched: Plane<UInt32>, firstRow: Int
    ) {
        var edges = array.mutableSpan
        var index = waiting[firstRow / stripRows]
        var firstOfNext = waiting[firstRow / stripRows + 1]
        while index >= 0 {
            let edge = edges[index]
            edge.add(to: cells, marking: touched, firstRow: firstRow)
            if edge.bottomY > (firstRow + cells.height) << 8 {
                edges[index].next = firstOfNext
                firstOfNext = index
            }
            index = edge.next
        }
        waiting[firstRow / stripRows + 1] = firstOfNext
    }

    @_optimize(speed)
    private func collect(_ cells: Plane<Int32>, _ touched: Plane<UInt32>, left: Int, isEvenOdd: Bool, firstRow: Int) {
        // The number of tiles is not known beforehand.
        let lacking = fresh.starts[firstRow] + cells.height * cells.width / 8 - fresh.tiles.count
        if lacking > 0 { fresh.tiles += repeatElement(Tile(coverage: .zero, x: 0), count: lacking) }
        fresh.withUnsafeMemory { [kernels] tiles, starts in
            let job = Accumulate(
                cells: cells, touched: touched, left: left, isEvenOdd: isEvenOdd, intoUnsafe: tiles,
                rowStarts: starts + firstRow)
            kernels.run(.accumulate(job))
        }
    }

    private static func clearPlane<Element>(of storage: PlaneStorage<Element>, width: Int) -> Plane<Element> {
        if width * stripRows > storage.capacity {
            _ = storage.plane(width: width, height: stripRows)
            _ = storage.zeroedPlane(width: storage.capacity, height: 1)
        }
        return storage.plane(width: width, height: stripRows)
    }
}
