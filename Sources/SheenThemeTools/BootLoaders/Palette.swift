import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

/// A few colours that stand for all of a picture's. A picture that has no more than those keeps them exactly.
///
/// The colours start in one group, and the group with the largest error is cut in two until there are enough.
struct Palette {
    private typealias Entry = (color: UInt32, weight: Double)

    private struct Group {
        let entries: [Entry]
        let mean: SIMD3<Double>
        /// The weighted sum of the squared distances from the mean, in each channel.
        let error: SIMD3<Double>

        init(_ entries: [Entry]) {
            self.entries = entries
            let sum = entries.reduce(SIMD3<Double>.zero) { $0 + $1.color.levels * $1.weight }
            let mean = sum / entries.reduce(0) { $0 + $1.weight }
            error = entries.reduce(SIMD3<Double>.zero) {
                let distance = $1.color.levels - mean
                return $0 + distance * distance * $1.weight
            }
            self.mean = mean
        }

        /// The entries on each side of the mean, in the channel with the largest error.
        var halves: [Group] {
            let channel = error.x == error.max() ? 0 : error.y == error.max() ? 1 : 2
            return [true, false].map { isLow in
                Group(entries.filter { ($0.color.levels[channel] < mean[channel]) == isLow })
            }
        }

        var color: UInt32 { (0..<3).reduce(0) { $0 | UInt32(Int(rounding: mean[$1])) << (8 * $1) } }
    }

    private var replacements: [UInt32: UInt32] = [:]

    init(of picture: Image, limit: Int) {
        var counts: [UInt32: Double] = [:]
        for y in 0..<picture.size.height {
            for pixel in picture.plane.row(y) { counts[pixel, default: 0] += 1 }
        }
        // A dictionary's order differs from run to run, and the file must not.
        var groups = [Group(counts.map { ($0.key, $0.value) }.ordered { $0.color < $1.color })]
        while groups.count < limit {
            let divisible = groups.indices.filter { groups[$0].entries.count > 1 }
            guard let worst = divisible.max(by: { groups[$0].error.sum() < groups[$1].error.sum() }) else { break }
            groups += groups.remove(at: worst).halves
        }
        for group in groups {
            let color = group.color
            for entry in group.entries { replacements[entry.color] = color }
        }
    }

    /// The colour that stands for one of the picture's.
    func nearest(to color: UInt32) -> UInt32 { replacements[color] ?? color }
}

extension UInt32 {
    /// Blue, green and red.
    fileprivate var levels: SIMD3<Double> {
        SIMD3(Double(self & 0xFF), Double(self >> 8 & 0xFF), Double(self >> 16 & 0xFF))
    }
}
