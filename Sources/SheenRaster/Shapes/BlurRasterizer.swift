internal import CSystem
import SheenBase
import SheenKernels
import SheenValues

/// Works out the coverage of a shape under a Gaussian blur, without blurring any pixels.
///
/// A blurred rectangle is the product of two blurred intervals, which the error function gives. A rounded one is cut
/// into horizontal slabs, thin enough for the blur to hide their steps, and is the sum of theirs.
final class BlurRasterizer {
    /// The two slabs that lie between two depths, below a rectangle's top and above its bottom.
    private struct Slab {
        let rect: Rect
        let depths: (near: Double, far: Double)
        let inset: Double
        let sign: Double
    }

    /// The normal distribution's integral from -4 to 4 sigmas, in steps of 1/32.
    private static let integral: [Double] = (-128...129).map { 0.5 + 0.5 * erf(Double($0) / 32 / 2.0.squareRoot()) }

    private let sumStorage: PlaneStorage<Int32> = PlaneStorage()
    private let profileStorage: PlaneStorage<Int16> = PlaneStorage()
    private var slabs: [Slab] = []

    /// A shape that lies in the middle of its pixels has two halves alike, and so mostly a quarter is worked out.
    @_optimize(speed)
    func draw(_ shape: Shape, into target: Plane<UInt8>) {
        func distinct(_ count: Int, around center: Double) -> Int {
            2 * center == Double(count) ? (count + 1) / 2 : count
        }
        let center = shape.outline.rect.center
        let (columns, rows) = (distinct(target.width, around: center.x), distinct(target.height, around: center.y))
        workOut(shape, into: target.part(x: 0, y: 0, width: columns, height: rows))
        for y in 0..<rows {
            let row = target.row(y)
            for x in columns..<target.width { row[x] = row[target.width &- 1 &- x] }
        }
        for y in rows..<target.height { target.setRow(y, to: target.row(target.height - 1 - y)) }
    }

    /// `target` is the top left part of the shape's pixels.
    @_optimize(speed)
    private func workOut(_ shape: Shape, into target: Plane<UInt8>) {
        // Averaging over a pixel adds a variance of 1/12.
        let sigma: Double = (shape.blur * shape.blur + 1.0 / 12).squareRoot()
        let table: [Double] = Self.integral
        let stepsPerPixel = 32 / sigma
        @inline(__always) func blurred(from low: Double, to high: Double, at pixel: Int) -> Double {
            @inline(__always) func edge(_ distance: Double) -> Double {
                let place: Double = (distance * stepsPerPixel + 128).clamped(to: 0...256)
                let index = Int(place)
                return table[index] + (table[index + 1] - table[index]) * (place - Double(index))
            }
            return edge(Double(pixel) + 0.5 - low) - edge(Double(pixel) + 0.5 - high)
        }
        slabs.removeAll(keepingCapacity: true)
        cut(shape.outline, sign: 1, sigma: sigma)
        if let hole = shape.hole { cut(hole, sign: -1, sigma: sigma) }

        let profiles: Plane<Int16> = profileStorage.plane(width: target.width, height: slabs.count)
        for (index, slab) in slabs.enumerated() {
            let profile: UnsafeMutableBufferPointer<Int16> = profiles.row(index)
            for x in profile.indices {
                profile[x] = Int16(
                    blurred(from: slab.rect.x + slab.inset, to: slab.rect.maxX - slab.inset, at: x) * 255 * 64 + 0.5)
            }
        }
        for y in 0..<target.height {
            // Levels × 2^20.
            let sums: UnsafeMutableBufferPointer<Int32> = sumStorage.zeroedPlane(width: target.width, height: 1).row(0)
            for (index, slab) in slabs.enumerated() {
                let fraction: Double =
                    blurred(from: slab.rect.y + slab.depths.near, to: slab.rect.y + slab.depths.far, at: y)
                    + blurred(from: slab.rect.maxY - slab.depths.far, to: slab.rect.maxY - slab.depths.near, at: y)
                let weight = Int32(Int16(slab.sign * (fraction * 16_384 + 0.5)))
                guard weight != 0 else { continue }
                let profile: UnsafeMutableBufferPointer<Int16> = profiles.row(index)
                for x in 0..<target.width { sums[x] &+= Int32(profile[x]) &* weight }
            }
            let coverage: UnsafeMutableBufferPointer<UInt8> = target.row(y)
            for x in 0..<target.width {
                coverage[x] = UInt8(truncatingIfNeeded: min(255, max(0, (sums[x] &+ 1 << 19) >> 20)))
            }
        }
    }

    private func cut(_ shape: RoundedRect, sign: Double, sigma: Double) {
        let radius: Double = shape.radius
        let count: Int = min(48, Int(rounding: 2.5 * radius / sigma, .up))
        for slab in 0..<count {
            let a: Double = .pi / 2 * Double(slab) / Double(count)
            let b: Double = .pi / 2 * Double(slab + 1) / Double(count)
            // The slab gets the width that keeps its area.
            let meanSine: Double = ((b - a) / 2 - (sin(2 * b) - sin(2 * a)) / 4) / (cos(a) - cos(b))
            slabs.append(
                Slab(
                    rect: shape.rect, depths: (radius * (1 - cos(a)), radius * (1 - cos(b))),
                    inset: radius * (1 - meanSine), sign: sign))
        }
        slabs.append(Slab(rect: shape.rect, depths: (radius, shape.rect.height / 2), inset: 0, sign: sign))
    }
}
