import SheenValues

/// A few blocks that do not overlap and that cover at least every pixel added to them. Up to eight blocks need no allocation.
///
/// It holds coordinates up to ±32,767, which is four times the largest display.
public struct Region: RandomAccessCollection, Sendable {
    /// A block's left, top, right and bottom edges.
    private typealias Edges = SIMD4<Int16>

    private static var capacity: Int { 64 }

    /// The first blocks, each packed into a lane, and then the rest.
    private var first: SIMD8<UInt64> = .zero
    private var others: [Edges] = []
    /// The number of blocks.
    public private(set) var endIndex: Int = 0

    /// The index of the first block, which is always 0.
    public var startIndex: Int { 0 }

    /// An empty region.
    public init() {}

    /// A region of one block.
    public init(_ rect: PixelRect) { add(rect) }

    /// One of the blocks, which are in no particular order.
    @inline(__always)
    public subscript(index: Int) -> PixelRect {
        precondition(index < endIndex)
        let edges = index < 8 ? unsafeBitCast(first[index], to: Edges.self) : others[index - 8]
        return PixelRect(minX: Int(edges.x), minY: Int(edges.y), maxX: Int(edges.z), maxY: Int(edges.w))
    }

    /// Grows to cover the block.
    @_optimize(speed)
    public mutating func add(_ rect: PixelRect) {
        guard !rect.isEmpty else { return }
        var grown: PixelRect = rect
        while let index = overlapping(grown) ?? (endIndex == Self.capacity ? cheapestPartner(for: grown) : nil) {
            if self[index].contains(grown) { return }
            grown = grown.union(self[index])
            store(self[endIndex - 1], at: index)
            endIndex -= 1
        }
        store(grown, at: endIndex)
        endIndex += 1
    }

    /// Grows to cover the other region.
    public mutating func add(_ other: Region) {
        if isEmpty {
            self = other
        } else {
            for index in other.indices { add(other[index]) }
        }
    }

    /// The same pixels, once a picture of that size has been turned.
    package func turned(by rotation: Rotation, in size: PixelSize) -> Region {
        guard rotation != .upright else { return self }
        var turned = self
        for index in indices { turned.store(rotation.apply(to: self[index], in: size), at: index) }
        return turned
    }

    package var bounds: PixelRect {
        var bounds = PixelRect.empty
        for index in 0..<endIndex { bounds = bounds.union(self[index]) }
        return bounds
    }

    @_optimize(speed)
    private mutating func store(_ rect: PixelRect, at index: Int) {
        let edges = Edges(
            Int16(clamping: rect.minX), Int16(clamping: rect.minY), Int16(clamping: rect.maxX),
            Int16(clamping: rect.maxY))
        if index < 8 {
            first[index] = unsafeBitCast(edges, to: UInt64.self)
        } else if index - 8 < others.count {
            others[index - 8] = edges
        } else {
            others.append(edges)
        }
    }

    @inline(__always)
    private func overlapping(_ rect: PixelRect) -> Int? {
        for index in 0..<endIndex where self[index].intersects(rect) { return index }
        return nil
    }

    /// For when there is no room left: the block that wastes least if merged with `rect`.
    @_optimize(speed)
    private func cheapestPartner(for rect: PixelRect) -> Int {
        var best: (index: Int, waste: Int64) = (0, .max)
        for index in 0..<endIndex {
            let waste = self[index].union(rect).area - self[index].area
            if waste < best.waste { best = (index, waste) }
        }
        return best.index
    }
}
