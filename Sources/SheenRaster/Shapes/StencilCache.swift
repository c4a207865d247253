import SheenBase
import SheenKernels
import SheenValues

/// Makes stencils and keeps the recent ones. Shapes that differ only by whole pixels of place or length share one.
package final class StencilCache {
    private struct Entry {
        let shape: Shape
        let storage: PlaneStorage<UInt8>
        let patch: Plane<UInt8>
        /// The number of the frame in which the entry was last used.
        var frame: Int64 = 0
    }

    /// How many entries of one size there may be, and of how many bytes, before old ones are drawn over. A moving shape
    /// needs a new stencil in every frame, and reusing memory is what keeps such a frame from allocating.
    private static var entriesOfOneSize: Int { 16 }
    private static var bytesOfOneSize: Int { 48 * 1024 }
    /// The byte budget for entries that the current frame has not used.
    private static var spareBytes: Int { 160 * 1024 }

    package private(set) var byteCount: Int = 0

    private var entries: [Entry] = []
    private var frame: Int64 = 1
    private let sharp: PolygonRasterizer = PolygonRasterizer()
    private let blurred: BlurRasterizer = BlurRasterizer()

    package init() {}

    /// Starts a frame, which invalidates every stencil handed out so far.
    package func beginFrame() {
        if byteCount > Self.spareBytes { trim() }
        frame += 1
    }

    /// The stencil of a shape whose coordinates start at `origin`. The shape must not be empty.
    @_optimize(speed)
    package func stencil(for shape: Shape, at origin: PixelPoint) -> Stencil {
        let bounds = shape.bounds
        let short = shape.shortened(from: bounds)
        let index = Self.index(of: short, in: entries) ?? rasterize(short)
        entries[index].frame = frame
        let center: Point = short.outline.rect.center
        let stretch = PixelPoint(x: Int(rounding: center.x, .down), y: Int(rounding: center.y, .down))
        return Stencil(
            entries[index].patch, stretchedAt: stretch, over: bounds.offset(by: origin),
            interior: shape.interior.offset(by: origin))
    }

    @_optimize(speed)
    private static func index(of shape: Shape, in array: [Entry]) -> Int? {
        let entries = array.span
        // The width alone tells most shapes apart.
        for index in entries.indices where entries[index].shape.outline.rect.width == shape.outline.rect.width {
            if entries[index].shape == shape { return index }
        }
        return nil
    }

    private func trim() {
        var spare: Int = entries.reduce(0) { $0 + ($1.frame < frame ? $1.storage.capacity : 0) }
        while spare > Self.spareBytes, let oldest = entries.indices.min(by: { entries[$0].frame < entries[$1].frame }) {
            let bytes = entries.remove(at: oldest).storage.capacity
            spare -= bytes
            byteCount -= bytes
        }
    }

    /// Gives the index of the new entry.
    private func rasterize(_ shape: Shape) -> Int {
        let size = shape.bounds.size
        let capacity = 1 << (Int.bitWidth - max(255, size.width * size.height).leadingZeroBitCount)
        let storage = takeStorage(capacity: capacity)
        let patch = storage.plane(width: size.width, height: size.height)
        if shape.blur > 0 { blurred.draw(shape, into: patch) } else { sharp.draw(shape, into: patch) }
        entries.append(Entry(shape: shape, storage: storage, patch: patch))
        return entries.count - 1
    }

    /// Storage for a new entry: that of the oldest entry of this capacity if there are enough of them, else new memory.
    private func takeStorage(capacity: Int) -> PlaneStorage<UInt8> {
        var count = 0
        var oldest: Int?
        for index in entries.indices where entries[index].storage.capacity == capacity {
            count += 1
            if entries[index].frame < (oldest.map { entries[$0].frame } ?? frame) { oldest = index }
        }
        if let oldest, count >= Self.entriesOfOneSize || count * capacity >= Self.bytesOfOneSize {
            return entries.remove(at: oldest).storage
        }
        byteCount += capacity
        return PlaneStorage(capacity: capacity)
    }
}
