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
        return rects[index]
    }

    /// Grows to cover the block.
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
    public mutating func add(_ other: Region) {
        for rect in other { add(rect) }
    }

    package var bounds: PixelRect { reduce(.empty) { $0.union($1) } }

    /// A block that overlaps `rect` or, when there is no room left, the one that wastes least if merged with it.
    private func partner(for rect: PixelRect) -> Int? {
        if let index = firstIndex(where: { $0.intersects(rect) }) { return index }
        guard endIndex == rects.count else { return nil }
        func waste(_ index: Int) -> Int64 { rects[index].union(rect).area - rects[index].area }
        return indices.min { waste($0) < waste($1) }
    }
}
