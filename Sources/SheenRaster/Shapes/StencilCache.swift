import SheenKernels
import SheenSystem

/// Makes stencils and keeps the recent ones. Shapes that differ only by whole pixels of place or length share one.
package final class StencilCache {
    private final class Entry {
        let storage: PlaneStorage<UInt8>
        var shape: Shape
        var frame: Int64 = 0

        init(_ shape: Shape, capacity: Int) {
            self.shape = shape
            self.storage = PlaneStorage(capacity: capacity)
        }
    }

    /// How many entries of one size there may be before old ones are drawn over. A moving shape needs a new stencil
    /// in every frame, and reusing memory is what keeps such a frame from allocating.
    private static var entriesOfOneSize: Int { 8 }
    /// For entries that the current frame has not used.
    private static var spareBytes: Int { 512 * 1024 }

    private var entries: [Entry] = []
    private var frame: Int64 = 1
    private let sharp: PolygonRasterizer = PolygonRasterizer()
    private let blurred: BlurRasterizer = BlurRasterizer()

    package init() {}

    package var byteCount: Int { entries.reduce(0) { $0 + $1.storage.capacity } }

    /// Ends the life of every stencil handed out so far.
    package func beginFrame() {
        var spare: Int = entries.reduce(0) { $0 + ($1.frame < frame ? $1.storage.capacity : 0) }
        while spare > Self.spareBytes, let oldest = entries.indices.min(by: { entries[$0].frame < entries[$1].frame }) {
            spare -= entries.remove(at: oldest).storage.capacity
        }
        frame += 1
    }

    /// The shape must not be empty.
    package func stencil(for shape: Shape) -> Stencil {
        let short: Shape = shape.shortened
        let size: PixelSize = short.bounds.size
        let known: Entry? = entries.first { $0.shape == short }
        let entry: Entry = known ?? vacantEntry(for: short, bytes: size.width * size.height)
        entry.frame = frame
        let patch: Plane<UInt8> = entry.storage.plane(width: size.width, height: size.height)
        if known == nil && short.blur > 0 {
            blurred.draw(short, into: patch)
        } else if known == nil {
            sharp.draw(short, into: patch)
        }
        let center: Point = short.outline.rect.center
        return Stencil(
            patch: patch, stretchColumn: Int(rounding: center.x, .down), stretchRow: Int(rounding: center.y, .down),
            bounds: shape.bounds)
    }

    private func vacantEntry(for shape: Shape, bytes: Int) -> Entry {
        let capacity: Int = 1 << (Int.bitWidth - max(255, bytes).leadingZeroBitCount)
        var count = 0
        var oldest: Entry?
        for entry in entries where entry.storage.capacity == capacity {
            count += 1
            if entry.frame < (oldest?.frame ?? frame) { oldest = entry }
        }
        if let oldest, count >= Self.entriesOfOneSize || count * capacity >= Self.spareBytes {
            oldest.shape = shape
            return oldest
        }
        let entry = Entry(shape, capacity: capacity)
        entries.append(entry)
        return entry
    }
}
