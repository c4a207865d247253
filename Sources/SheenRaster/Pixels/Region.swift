/// A few blocks that do not overlap and that cover at least every pixel added to them. It never allocates.
public struct Region: RandomAccessCollection, Sendable {
    private var rects: InlineArray<8, PixelRect> = InlineArray(repeating: .empty)
    /// The number of blocks.
    public private(set) var endIndex: Int = 0

    /// Always 0.
    public var startIndex: Int { 0 }

    /// An empty region.
    public init() {}

    /// A region of one block.
    public init(_ rect: PixelRect) { add(rect) }

    /// One of the blocks, which are in no particular order.
    public subscript(index: Int) -> PixelRect {
        precondition(index < endIndex)
        return rects.span[index]
    }

    /// Grows to cover the block.
    @inline(never) @_optimize(speed)
    public mutating func add(_ rect: PixelRect) {
        guard !rect.isEmpty else { return }
        var grown: PixelRect = rect
        while let index = partner(for: grown) {
            grown = grown.union(rects[index])
            endIndex -= 1
            rects[index] = rects[endIndex]
        }
        rects[endIndex] = grown
        endIndex += 1
    }

    /// Grows to cover the other region.
    @inline(never)
    public mutating func add(_ other: Region) {
        for index in 0..<other.endIndex { add(other[index]) }
    }

    package var bounds: PixelRect { reduce(.empty) { $0.union($1) } }

    /// A block that overlaps `rect` or, when there is no room left, the one that wastes least if merged with it.
    @inline(__always)
    private func partner(for rect: PixelRect) -> Int? {
        for index in 0..<endIndex where rects[index].intersects(rect) { return index }
        return endIndex == rects.count ? cheapestPartner(for: rect) : nil
    }

    @inline(never)
    private func cheapestPartner(for rect: PixelRect) -> Int? {
        func waste(_ index: Int) -> Int64 { rects[index].union(rect).area - rects[index].area }
        return indices.min { waste($0) < waste($1) }
    }
}
