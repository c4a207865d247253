internal import CSystem
import SheenKernels
import SheenSystem

/// Works out the coverage of a shape under a Gaussian blur, without blurring any pixels.
///
/// A blurred rectangle is the product of two blurred intervals, which the error function gives. A rounded one is cut
/// into horizontal slabs, thin enough for the blur to hide their steps, and is the sum of theirs.
final class BlurRasterizer {
    private let sumStorage: PlaneStorage<Int32> = PlaneStorage()
    private let profileStorage: PlaneStorage<Int16> = PlaneStorage()

    /// The normal distribution's integral from -4 to 4 sigmas, in steps of 1/32.
    private static let integral: [Double] = (-128...129).map { 0.5 + 0.5 * erf(Double($0) / 32 / 2.0.squareRoot()) }

    func draw(_ shape: Shape, into target: Plane<UInt8>) {
        let sums: Plane<Int32> = sumStorage.zeroedPlane(width: target.width, height: target.height)
        // Averaging over a pixel adds a variance of 1/12.
        let sigma: Double = (shape.blur * shape.blur + 1.0 / 12).squareRoot()
        add(shape.outline, sign: 1, sigma: sigma, to: sums)
        if let hole = shape.hole { add(hole, sign: -1, sigma: sigma, to: sums) }
        for y in 0..<target.height {
            let row: UnsafeMutableBufferPointer<Int32> = sums.row(y)
            let coverage: UnsafeMutableBufferPointer<UInt8> = target.row(y)
            for x in 0..<target.width {
                coverage[x] = UInt8(truncatingIfNeeded: min(255, max(0, (row[x] &+ 1 << 19) >> 20)))
            }
        }
    }

    private func add(_ shape: RoundedRect, sign: Double, sigma: Double, to sums: Plane<Int32>) {
        let rect: Rect = shape.rect
        let radius: Double = shape.radius
        let table: [Double] = Self.integral
        let profile: UnsafeMutableBufferPointer<Int16> = profileStorage.plane(width: sums.width, height: 1).row(0)

        func blurred(from low: Double, to high: Double, at pixel: Int) -> Double {
            func edge(_ distance: Double) -> Double {
                let place: Double = (distance * (32 / sigma) + 128).clamped(to: 0...256)
                let index: Int = Int(place)
                return table[index] + (table[index + 1] - table[index]) * (place - Double(index))
            }
            return edge(Double(pixel) + 0.5 - low) - edge(Double(pixel) + 0.5 - high)
        }

        /// The slabs between two depths below the top and above the bottom. The products are levels × 2^20.
        func addSlabs(from near: Double, to far: Double, inset: Double) {
            for x in 0..<sums.width {
                profile[x] = Int16(blurred(from: rect.x + inset, to: rect.maxX - inset, at: x) * 255 * 64 + 0.5)
            }
            for y in 0..<sums.height {
                let share: Double =
                    blurred(from: rect.y + near, to: rect.y + far, at: y)
                    + blurred(from: rect.maxY - far, to: rect.maxY - near, at: y)
                let weight: Int32 = Int32(Int16(sign * (share * 16_384 + 0.5)))
                guard weight != 0 else { continue }
                let row: UnsafeMutableBufferPointer<Int32> = sums.row(y)
                for x in 0..<sums.width { row[x] &+= Int32(profile[x]) &* weight }
            }
        }

        let count: Int = min(48, Int(rounding: 2.5 * radius / sigma, .up))
        for slab in 0..<count {
            let a: Double = .pi / 2 * Double(slab) / Double(count)
            let b: Double = .pi / 2 * Double(slab + 1) / Double(count)
            // The slab gets the width that keeps its area.
            let meanSine: Double = ((b - a) / 2 - (sin(2 * b) - sin(2 * a)) / 4) / (cos(a) - cos(b))
            addSlabs(from: radius * (1 - cos(a)), to: radius * (1 - cos(b)), inset: radius * (1 - meanSine))
        }
        addSlabs(from: radius, to: rect.height / 2, inset: 0)
    }
}
