import SheenKernels
import SheenValues

/// Works out how much of each pixel a figure covers.
///
/// 1. The figure becomes polygons: its curves are cut into lines, and a stroke is replaced by its outline.
/// 2. Their edges are clipped, and sorted by the strip of rows in which they start.
/// 3. In each strip, every edge adds the area on its right to the cells that it crosses, and marks them.
/// 4. A kernel sums the marked cells along each row, and applies the fill rule.
///
/// The areas are exact, except in a pixel where the outline crosses itself.
package final class PathRasterizer {
    /// The rows in a strip: few enough for their cells to stay in the cache.
    private static var stripRows: Int { 16 }

    package var kernels: Kernels = .best

    private var polygons: Polygons = Polygons()
    private var edges: [Edge] = []
    /// For each strip, the index of the first edge that is waiting for it, or -1.
    private var waiting: [Int] = []
    /// Room for the tiles of a path, whose number is not known beforehand.
    private var tiles: [Tile] = []
    /// The cells and their marks. The `Accumulate` kernel leaves both all zero, ready for the next strip.
    private let cellStorage: PlaneStorage<Int32> = PlaneStorage()
    private let touchedStorage: PlaneStorage<UInt32> = PlaneStorage()

    package init() {}

    /// The figure's coverage, or nil if it covers nothing.
    package func coverage(of figure: Figure) -> PathCoverage? {
        polygons.removeAll()
        switch figure.style {
        case .fill: polygons.add(contoursOf: figure)
        case .stroke(let pen, let from, let to): Stroker.add(figure, with: pen, from: from, to: to, to: &polygons)
        }
        let whole = polygons.bounds
        let bounds = whole.intersection(figure.clip)
        guard !bounds.isEmpty else { return nil }
        edges.removeAll(keepingCapacity: true)
        polygons.addEdges(within: PathCoverage.tiledArea(around: bounds), isClipped: bounds != whole, to: &edges)
        return edges.isEmpty ? nil : accumulate(figure, within: bounds)
    }

    @_optimize(speed)
    private func accumulate(_ figure: Figure, within bounds: PixelRect) -> PathCoverage {
        let isEvenOdd = figure.style == .fill(.evenOdd)
        let tilesInARow = (PathCoverage.tiledArea(around: bounds).width + Edge.overhang + 7) / 8
        let allCells = Self.clearPlane(of: cellStorage, width: 8 * tilesInARow)
        let allTouched = Self.clearPlane(of: touchedStorage, width: (tilesInARow + 31) / 32)
        var rowStarts = [Int](repeating: 0, count: bounds.height + 1)
        waiting.removeAll(keepingCapacity: true)
        waiting.append(contentsOf: repeatElement(-1, count: bounds.height / Self.stripRows + 2))

        Self.sort(&edges, into: &waiting)
        for firstRow in stride(from: 0, to: bounds.height, by: Self.stripRows) {
            let rows = min(Self.stripRows, bounds.height - firstRow)
            let cells = allCells.part(x: 0, y: 0, width: allCells.width, height: rows)
            let touched = allTouched.part(x: 0, y: 0, width: allTouched.width, height: rows)
            Self.add(&edges, &waiting, to: cells, touched, firstRow: firstRow)
            collect(cells, touched, isEvenOdd: isEvenOdd, firstRow: firstRow, &rowStarts)
        }
        return PathCoverage(
            bounds: bounds, clip: figure.clip, tiles: Array(tiles[..<rowStarts[bounds.height]]), rowStarts: rowStarts)
    }

    @_optimize(speed)
    private static func sort(_ array: inout [Edge], into waiting: inout [Int]) {
        var edges = array.mutableSpan
        for index in edges.indices {
            let strip = (edges[index].topY >> 8) / stripRows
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

    private func collect(
        _ cells: Plane<Int32>, _ touched: Plane<UInt32>, isEvenOdd: Bool, firstRow: Int, _ rowStarts: inout [Int]
    ) {
        let needed = rowStarts[firstRow] + cells.height * cells.width / 8
        if needed > tiles.count {
            tiles.append(contentsOf: repeatElement(Tile(coverage: .zero, x: 0), count: needed - tiles.count))
        }
        tiles.withUnsafeMutableBufferPointer { [kernels] tiles in
            rowStarts.withUnsafeMutableBufferPointer { starts in
                guard let tiles = tiles.baseAddress, let starts = starts.baseAddress else { return }
                let job = Accumulate(
                    cells: cells, touched: touched, isEvenOdd: isEvenOdd, intoUnsafe: tiles,
                    rowStarts: starts + firstRow)
                kernels.run(.accumulate(job))
            }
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
