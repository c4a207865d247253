import SheenBase
import SheenValues

/// A rectangle given by its edges, which suits unions and tests for overlap.
struct Box: Equatable {
    private var minX: Double = .infinity
    private var minY: Double = .infinity
    private var maxX: Double = -.infinity
    private var maxY: Double = -.infinity

    static var empty: Box { Box() }

    private init() {}

    /// It is empty if the rectangle has no area, or has a side that is no number.
    init(_ rect: Rect) {
        guard rect.maxX > rect.x && rect.maxY > rect.y else { return }
        // Beside a larger number, the other edge would be lost in a width.
        let limit = 1e13
        (minX, minY) = (rect.x.clamped(to: -limit...limit), rect.y.clamped(to: -limit...limit))
        (maxX, maxY) = (rect.maxX.clamped(to: -limit...limit), rect.maxY.clamped(to: -limit...limit))
    }

    init(_ block: PixelRect) {
        guard !block.isEmpty else { return }
        (minX, minY, maxX, maxY) = (Double(block.minX), Double(block.minY), Double(block.maxX), Double(block.maxY))
    }

    /// For a box that was made of blocks of pixels.
    var pixels: PixelRect {
        isEmpty ? .empty : PixelRect(minX: Int(minX), minY: Int(minY), maxX: Int(maxX), maxY: Int(maxY))
    }
    var isEmpty: Bool { minX > maxX }
    var rect: Rect { isEmpty ? Rect(size: .zero) : Rect(x: minX, y: minY, width: maxX - minX, height: maxY - minY) }

    @inline(__always)
    func meets(_ other: Box) -> Bool {
        minY < other.maxY && other.minY < maxY && minX < other.maxX && other.minX < maxX
    }

    func surrounds(_ other: Box) -> Bool {
        minX <= other.minX && minY <= other.minY && maxX >= other.maxX && maxY >= other.maxY
    }

    @inline(__always)
    func union(_ other: Box) -> Box {
        var result = self
        (result.minX, result.minY) = (min(minX, other.minX), min(minY, other.minY))
        (result.maxX, result.maxY) = (max(maxX, other.maxX), max(maxY, other.maxY))
        return result
    }
}

/// A list of boxes in which those that meet an area are found without looking at the others.
///
/// It is a binary tree over the list, in which each node is the union of its two halves. That works well because
/// neighbours in a list of sublayers are mostly neighbours on the screen.
struct BoxTree {
    /// Node 1 is the root, the halves of node n are 2n and 2n + 1, and the second half of the array is the list.
    private var nodes: [Box] = []

    var union: Box { nodes.isEmpty ? .empty : nodes[1] }

    @_optimize(speed)
    mutating func replaceAll(count: Int, box: (Int) -> Box) {
        let leaves = count == 0 ? 0 : 1 << (Int.bitWidth - (count - 1).leadingZeroBitCount)
        if nodes.count != 2 * leaves { nodes = [Box](repeating: .empty, count: 2 * leaves) }
        var tree = nodes.mutableSpan
        for index in 0..<leaves { tree[leaves + index] = index < count ? box(index) : .empty }
        for node in stride(from: leaves - 1, to: 0, by: -1) { tree[node] = tree[2 * node].union(tree[2 * node + 1]) }
    }

    @_optimize(speed)
    mutating func replace(at index: Int, with box: Box) {
        var tree = nodes.mutableSpan
        var node = tree.count / 2 + index
        var new = box
        while tree[node] != new {
            tree[node] = new
            guard node > 1 else { return }
            new = new.union(tree[node ^ 1])
            node /= 2
        }
    }

    /// The lowest index, from `start` on, of a box that meets the area.
    @_optimize(speed)
    func firstIndex(from start: Int, meeting area: Box) -> Int? {
        let tree = nodes.span
        let leaves = tree.count / 2
        guard start < leaves else { return nil }
        var node = leaves + start
        while true {
            if tree[node].meets(area) {
                if node >= leaves { return node - leaves }
                node *= 2
            } else {
                // The largest subtree that starts where this one ends. After the last, that would be the root.
                node = (node + 1) >> (node + 1).trailingZeroBitCount
                if node == 1 { return nil }
            }
        }
    }
}
