import SheenBase
import SheenKernels
import SheenSystem
import SheenValues

/// Scales a picture once and well, with a Catmull-Rom filter that widens when it shrinks, so that no pixel is skipped.
package struct Scaler {
    /// The source pixels that make one target pixel, along one axis. The weights add up to ``Scaler/one``.
    private struct Taps {
        let first: Int
        let weights: [Int32]
    }

    private static var one: Double { 16_384 }

    private let source: PixelSize
    private let columns: [Taps]
    private let rows: [Taps]

    /// - Parameter pixels: Premultiplied rows, with no gaps.
    package static func image(_ cutout: Cutout, of pixels: Mapping, size source: PixelSize) -> Image {
        defer { withExtendedLifetime(pixels) {} }
        return image(cutout, ofUnsafeBytes: UnsafeRawBufferPointer(pixels.bytes), size: source)
    }

    package static func image(_ cutout: Cutout, ofUnsafeBytes pixels: UnsafeRawBufferPointer, size source: PixelSize)
        -> Image
    {
        let area = cutout.area
        return Image(validSize: area.size) { target in
            guard cutout.size == source else { return Scaler(cutout, of: source).scale(pixels, into: target) }
            for y in 0..<area.height {
                let start = 4 * ((area.minY + y) * source.width + area.minX)
                let row = UnsafeRawBufferPointer(rebasing: pixels[start..<start + 4 * area.width])
                UnsafeMutableRawBufferPointer(target.row(y)).copyMemory(from: row)
            }
        }
    }

    private init(_ cutout: Cutout, of source: PixelSize) {
        self.source = source
        columns = Self.taps(for: cutout.area.minX..<cutout.area.maxX, of: cutout.size.width, from: source.width)
        rows = Self.taps(for: cutout.area.minY..<cutout.area.maxY, of: cutout.size.height, from: source.height)
    }

    @_optimize(speed)
    private func scale(_ pixels: UnsafeRawBufferPointer, into target: Plane<UInt32>) {
        let rowLength: Int = 4 * source.width
        precondition(pixels.count >= rowLength * source.height)
        let storage: PlaneStorage<Int32> = PlaneStorage()
        defer { withExtendedLifetime(storage) {} }
        for (y, down) in rows.enumerated() {
            let sums: UnsafeMutableBufferPointer<Int32> = storage.zeroedPlane(width: rowLength, height: 1).row(0)
            for (index, weight) in down.weights.enumerated() where weight != 0 {
                let start: Int = (down.first + index) * rowLength
                for byte in 0..<rowLength { sums[byte] &+= Int32(pixels[start &+ byte]) &* weight }
            }
            for byte in 0..<rowLength { sums[byte] = (sums[byte] &+ 128) >> 8 }
            let levels = UnsafeRawBufferPointer(sums)
            let row: UnsafeMutableBufferPointer<UInt32> = target.row(y)
            for (x, across) in columns.enumerated() {
                var sum: SIMD4<Int32> = SIMD4(repeating: 1 << 19)
                for (index, weight) in across.weights.enumerated() {
                    sum &+=
                        levels.loadUnaligned(fromByteOffset: 16 &* (across.first &+ index), as: SIMD4<Int32>.self)
                        &* weight
                }
                // The filter overshoots at edges, and no channel may pass the alpha.
                let alpha: Int32 = min(255, max(0, sum.w >> 20))
                func channel(_ level: Int32) -> UInt32 { UInt32(truncatingIfNeeded: min(alpha, max(0, level >> 20))) }
                row[x] = channel(sum.w) << 24 | channel(sum.z) << 16 | channel(sum.y) << 8 | channel(sum.x)
            }
        }
    }

    private static func taps(for wanted: Range<Int>, of count: Int, from limit: Int) -> [Taps] {
        let step: Double = Double(limit) / Double(count)
        let width: Double = max(1, step)
        return wanted.map { index in
            let center: Double = (step * (Double(index) + 0.5) - 0.5).clamped(to: -0.5...Double(limit) - 0.5)
            let isExact: Bool = width == 1 && center == center.rounded()
            let reach: Double = isExact ? 0 : 2 * width
            let first: Int = max(0, Int(rounding: center - reach, .up))
            let shares: [Double] = (first...min(limit - 1, Int(rounding: center + reach, .down))).map {
                catmullRom(abs(Double($0) - center) / width)
            }
            // Rounding the running total, not each weight, keeps a flat colour exact.
            let total: Double = shares.reduce(0, +) / one
            var sum: Double = 0
            return Taps(
                first: first,
                weights: shares.map { fraction in
                    defer { sum += fraction }
                    return Int32(((sum + fraction) / total).rounded() - (sum / total).rounded())
                })
        }
    }

    private static func catmullRom(_ x: Double) -> Double {
        x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((-0.5 * x + 2.5) * x - 4) * x + 2
    }
}

extension Image {
    /// The picture at another size, filtered so that no pixel of it is skipped.
    /// - Throws: A ``SheenError`` if a side is outside 1 to ``PixelSize/longestSide``.
    public func scaled(to target: PixelSize) throws(SheenError) -> Image { try scaled(to: Cutout(target)) }

    package func scaled(to cutout: Cutout) throws(SheenError) -> Image {
        try Image.check(cutout.area.size)
        guard cutout != Cutout(size) else { return self }
        let pixels = UnsafeRawBufferPointer(start: plane.row(0).baseAddress, count: 4 * size.width * size.height)
        return withExtendedLifetime(self) { Scaler.image(cutout, ofUnsafeBytes: pixels, size: size) }
    }
}
