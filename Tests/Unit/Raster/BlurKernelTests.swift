import SheenKernels
import SheenRaster
import Testing

@testable import SheenTestSupport

/// The blur's kernels on every instruction set against a plain scalar statement of each, at all lengths and alignments.
struct BlurKernelTests {
    typealias Block = KernelTests.Block

    /// Rounded to the nearest.
    func mean(of terms: [(pixel: UInt32, weight: Int)]) -> UInt32 {
        let total = terms.reduce(0) { $0 + $1.weight }
        let sums = terms.reduce([0, 0, 0, 0]) { sums, term in
            zip(sums, term.pixel.channels).map { $0 + $1 * term.weight }
        }
        return UInt32(channels: sums.map { ($0 + total / 2) / total })
    }

    @Test(arguments: Kernels.available, 0...Shrink.mostHalvings)
    func shrinking(kernels: Kernels, halvings: Int) {
        var random = Seeded(40)
        let side = 1 << halvings
        let storage = PlaneStorage<UInt32>()
        for width in Array(1...41) + [64, 65, 131, 136] {
            let isRepeated = width == 136
            let height = random.int(1...2 * side)
            // White gives the largest sums.
            let source = Block(isRepeated ? 8 : width, height, &random) { width == 64 ? .max : $0.pixel() }
            let target = Block((width + side - 1) / side, (height + side - 1) / side, &random) { $0.pixel() }
            let expected = target.expecting { x, y in
                mean(
                    of: (0..<side * side).map {
                        let (column, row) = (
                            min(x * side + $0 % side, width - 1), min(y * side + $0 / side, height - 1)
                        )
                        return (source.plane[column % source.plane.width, row], 1)
                    })
            }
            let scratch = storage.plane(width: Shrink.scratchWidth(for: target.plane, halvings: halvings), height: 2)
            kernels.run(.shrink(Shrink(source.plane, into: target.plane, halvings: halvings, scratch: scratch)))
            #expect(target.rows == expected, "width \(width)")
            withExtendedLifetime((source, storage)) {}
        }
    }

    @Test(arguments: Kernels.available, [true, false])
    func convolving(kernels: Kernels, isAcross: Bool) {
        var random = Seeded(41)
        for width in 0...41 {
            let count = random.int(1...9)
            let weights = Block<UInt16>(count, 1, &random) { _ in 0 }
            for _ in 0..<256 { weights.plane[random.int(0...count - 1), 0] += 1 }
            let (right, down) = isAcross ? (1, 0) : (0, 1)
            let source = Block(width + right * (count - 1), 2 + down * (count - 1), &random) {
                width == 16 ? .max : $0.pixel()
            }
            let target = Block(width, 2, &random) { $0.pixel() }
            let expected = target.expecting { x, y in
                mean(of: (0..<count).map { (source.plane[x + right * $0, y + down * $0], Int(weights.plane[$0, 0])) })
            }
            kernels.run(
                .convolve(
                    Convolve(source.plane, into: target.plane, isAcross ? .across : .down, weights: weights.plane)))
            #expect(target.rows == expected, "width \(width)")
            withExtendedLifetime((source, weights)) {}
        }
    }
}
