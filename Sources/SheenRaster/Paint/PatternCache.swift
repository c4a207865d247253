import SheenKernels
import SheenValues

/// Keeps the shading of recent vertical gradients, which is the same in every band of a strip and from frame to frame.
final class PatternCache {
    private struct Entry {
        var gradient: GradientShader?
        var rows: Range<Int> = 0..<0
        let storage: PlaneStorage<UInt32> = PlaneStorage()
    }

    /// Two periods of the dither, so that a block can start at any phase.
    private static var width: Int { 16 }

    private var entries: InlineArray<4, Entry> = InlineArray { _ in Entry() }
    private var oldest: Int = 0

    /// The gradient's pixels for the screen's first 16 columns in those rows. The plane is valid until the next call.
    func patterns(of gradient: GradientShader, in rows: Range<Int>, kernels: Kernels) -> Plane<UInt32> {
        for index in entries.indices where entries[index].rows == rows && entries[index].gradient == gradient {
            return entries[index].storage.plane(width: Self.width, height: rows.count)
        }
        let plane = entries[oldest].storage.plane(width: Self.width, height: rows.count)
        entries[oldest].gradient = gradient
        entries[oldest].rows = rows
        oldest = (oldest + 1) % entries.count
        gradient.shade(
            PixelRect(x: 0, y: rows.lowerBound, width: Self.width, height: rows.count), into: plane, kernels: kernels)
        return plane
    }
}
