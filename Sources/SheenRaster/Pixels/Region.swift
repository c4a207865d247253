import SheenValues

/// A few blocks that do not overlap and that cover at least every pixel added to them. It never allocates.
public struct Region: RandomAccessCollection, Sendable {
    /// One edge of each block. Unlike an `InlineArray`, a vector is not copied whole for every access.
    private typealias Edges = SIMD8<Int32>

    private var minX: Edges = .zero
    private var minY: Edges = .zero
    private var maxX: Edges = .zero
    private var maxY: Edges = .zero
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
        return PixelRect(minX: Int(minX[index]), minY: Int(minY[index]), maxX: Int(maxX[index]), maxY: Int(maxY[index]))
    }

    /// Grows to cover the block.
    @_optimize(speed)
    public mutating func add(_ rect: PixelRect) {
        guard !rect.isEmpty else { return }
        var grown: PixelRect = rect
        while let index = overlapping(grown) ?? (endIndex == Edges.scalarCount ? cheapestPartner(for: grown) : nil) {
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

    package var bounds: PixelRect { reduce(.empty) { $0.union($1) } }

    @_optimize(speed)
    private mutating func store(_ rect: PixelRect, at index: Int) {
        minX[index] = Int32(clamping: rect.minX)
        minY[index] = Int32(clamping: rect.minY)
        maxX[index] = Int32(clamping: rect.maxX)
        maxY[index] = Int32(clamping: rect.maxY)
    }

    @inline(__always)
    private func overlapping(_ rect: PixelRect) -> Int? {
        for index in 0..<endIndex where self[index].intersects(rect) { return index }
        return nil
    }

    /// For when there is no room left: the block that wastes least if merged with `rect`.
    private func cheapestPartner(for rect: PixelRect) -> Int? {
        func waste(_ index: Int) -> Int64 { self[index].union(rect).area - self[index].area }
        return indices.min { waste($0) < waste($1) }
    }
}
