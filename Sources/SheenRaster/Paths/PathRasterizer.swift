import SheenKernels

/// Works out how much of each pixel a figure covers.
///
/// 1. The figure becomes polygons: its curves are cut into lines, and a stroke is replaced by its outline.
/// 2. Their edges are clipped, and sorted by the strip of rows in which they start.
/// 3. In each strip, every edge adds the area on its right to the cells that it crosses, and marks them.
/// 4. A kernel sums the marked cells along each row, and applies the fill rule.
///
/// The areas are exact, except in a pixel where the outline crosses itself.
package final class PathRasterizer {
    /// So few rows of cells stay in the cache.
    private static var stripRows: Int { 16 }

    package var kernels: Kernels = .best

    private var polygons: Polygons = Polygons()
    private var edges: [Edge] = []
    /// For each strip, the index of the first edge that is waiting for it, or -1.
    private var waiting: [Int] = []
    /// The kernel leaves both all zero.
    private let cellStorage: PlaneStorage<Int32> = PlaneStorage()
    private let touchedStorage: PlaneStorage<UInt32> = PlaneStorage()

    package init() {}

    /// Nil if it covers nothing.
    package func coverage(of figure: Figure) -> PathCoverage? {
        polygons.removeAll()
        switch figure.style {
        case .fill: polygons.add(contoursOf: figure)
        case .stroke(let pen, let from, let to): Stroker.add(figure, with: pen, from: from, to: to, to: &polygons)
        }
        let bounds = polygons.bounds.intersection(figure.clip)
        guard !bounds.isEmpty else { return nil }
        makeEdges(within: bounds)
        return edges.isEmpty ? nil : accumulate(within: bounds, isEvenOdd: figure.style == .fill(.evenOdd))
    }

    @_optimize(speed)
    private func makeEdges(within bounds: PixelRect) {
        var list = EdgeList(size: bounds.rect.size)
        swap(&list.edges, &edges)
        list.edges.removeAll(keepingCapacity: true)
        let origin = bounds.rect.origin
        let corners = polygons.corners
        var start = 0
        for end in polygons.ends {
            var previous = corners[end - 1] - origin
            for index in start..<end {
                let corner = corners[index] - origin
                list.add(from: previous, to: corner)
                previous = corner
            }
            start = end
        }
        swap(&list.edges, &edges)
    }

    @_optimize(speed)
    private func accumulate(within bounds: PixelRect, isEvenOdd: Bool) -> PathCoverage {
        let tilesInARow = (bounds.width + 2 + 7) / 8
        let allCells = Self.clearPlane(of: cellStorage, width: 8 * tilesInARow)
        let allTouched = Self.clearPlane(of: touchedStorage, width: (tilesInARow + 31) / 32)
        var tiles: [Tile] = []
        var rowStarts: [Int] = [0]
        tiles.reserveCapacity(4 * bounds.height)
        rowStarts.reserveCapacity(bounds.height + 1)
        waiting.removeAll(keepingCapacity: true)
        waiting.append(contentsOf: repeatElement(-1, count: bounds.height / Self.stripRows + 2))

        Self.sort(&edges, into: &waiting)
        for firstRow in stride(from: 0, to: bounds.height, by: Self.stripRows) {
            let rows = min(Self.stripRows, bounds.height - firstRow)
            let cells = allCells.part(x: 0, y: 0, width: allCells.width, height: rows)
            let touched = allTouched.part(x: 0, y: 0, width: allTouched.width, height: rows)
            Self.add(&edges, &waiting, to: cells, touched, firstRow: firstRow)
            Self.collect(cells, touched, isEvenOdd: isEvenOdd, into: &tiles, &rowStarts, kernels: kernels)
        }
        return PathCoverage(bounds: bounds, tiles: tiles, rowStarts: rowStarts)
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

    /// Adds the edges that wait for a strip, and has those that go on wait for the next.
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
    private static func collect(
        _ cells: Plane<Int32>, _ touched: Plane<UInt32>, isEvenOdd: Bool, into tiles: inout [Tile],
        _ rowStarts: inout [Int], kernels: Kernels
    ) {
        let first = tiles.count
        var end = first
        for row in 0..<touched.height {
            for bits in touched.row(row) { end &+= bits.nonzeroBitCount }
            rowStarts.append(end)
        }
        tiles.append(contentsOf: repeatElement(Tile(coverage: .zero, x: 0, level: 0), count: end - first))
        tiles.withUnsafeMutableBufferPointer { memory in
            guard let base = memory.baseAddress else { return }
            kernels.run(
                .accumulate(Accumulate(cells: cells, touched: touched, isEvenOdd: isEvenOdd, intoUnsafe: base + first)))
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

/// Cuts lines down to an area. What lies beside it is laid along its side, where it still decides what is inside.
private struct EdgeList {
    let size: Size
    var edges: [Edge] = []

    @inline(__always)
    mutating func add(from: Point, to: Point) {
        let isWithin =
            min(from.x, to.x) >= 0 && max(from.x, to.x) <= size.width && min(from.y, to.y) >= 0
            && max(from.y, to.y) <= size.height
        if isWithin { addWithin(from: from, to: to) } else { addClipped(from: from, to: to) }
    }

    @inline(__always)
    private mutating func addWithin(from: Point, to: Point) {
        if let edge = Edge(from: from, to: to, within: size) { edges.append(edge) }
    }

    /// Between the places where a line crosses the area's four sides, clamping its ends does not bend it.
    private mutating func addClipped(from: Point, to: Point) {
        guard max(from.y, to.y) > 0, min(from.y, to.y) < size.height else { return }
        let way = to - from
        let crossings = [
            -from.x / way.x, (size.width - from.x) / way.x, -from.y / way.y, (size.height - from.y) / way.y,
        ]
        var here = from
        for fraction in crossings.filter({ $0 > 0 && $0 < 1 }).sorted() {
            addWithin(from: here, to: from + way * fraction)
            here = from + way * fraction
        }
        addWithin(from: here, to: to)
    }
}
