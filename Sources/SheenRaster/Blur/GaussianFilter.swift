internal import CSystem
import SheenBase
import SheenKernels
import SheenValues

/// The part of a Gaussian blur that is done on a shrunken picture, between shrinking it and stretching it again.
final class GaussianFilter {
    /// Below this sigma, in cells, the stretched picture would show the grid.
    private static var leastSigma: Double { 1.5 }

    let grid: CellGrid
    private let weights: Plane<UInt16>
    private let weightStorage: PlaneStorage<UInt16> = PlaneStorage()
    private let lineStorage: PlaneStorage<UInt32> = PlaneStorage()
    private let stripStorage: PlaneStorage<UInt32> = PlaneStorage()

    /// - Parameter sigma: That of the whole blur, in pixels, and above 0.
    init(sigma: Double) {
        let halvings = Int((sigma / Self.leastSigma).exponent).clamped(to: 0...Shrink.mostHalvings)
        let inCells = sigma / Double(1 << halvings)
        // Variances add up. The mean over a cell has about a twelfth, and bilinear stretching a sixth.
        let side = Self.sideWeights(variance: inCells * inCells - (halvings > 0 ? 0.25 : 0))
        grid = CellGrid(halvings: halvings)
        weights = weightStorage.plane(width: 2 * side.count + 1, height: 1)
        for (index, weight) in side.enumerated() {
            (weights[index, 0], weights[2 * side.count - index, 0]) = (weight, weight)
        }
        weights[side.count, 0] = 256 - 2 * side.reduce(0, +)
    }

    /// How many cells on each side a cell is blurred with.
    var radius: Int { weights.width / 2 }

    /// Fills `target` with some of a picture's cells, blurred. The picture is mirrored at its edges.
    func blur(_ cells: PixelRect, of source: ShrunkenPicture, into target: Plane<UInt32>, kernels: Kernels) {
        let area = cells.offset(x: -source.cells.minX, y: -source.cells.minY)
        let line = lineStorage.plane(width: area.width + 2 * radius, height: 1)
        // Strips keep the working memory small. The rows that two of them share are blurred across twice.
        let stripRows = 16 * (radius + 1)
        for top in stride(from: 0, to: area.height, by: stripRows) {
            let rows = min(stripRows, area.height - top)
            let strip = stripStorage.plane(width: area.width, height: rows + 2 * radius)
            for y in 0..<strip.height {
                let start = PixelPoint(x: area.minX - radius, y: area.minY + top + y - radius)
                let row = strip.part(x: 0, y: y, width: area.width, height: 1)
                Self.fill(line, from: source.plane, at: start)
                kernels.run(.convolve(Convolve(line, into: row, .across, weights: weights)))
            }
            let part = target.part(x: 0, y: top, width: area.width, height: rows)
            kernels.run(.convolve(Convolve(strip, into: part, .down, weights: weights)))
        }
    }

    /// The weights on one side of the middle, in 256ths, from the outermost inwards.
    private static func sideWeights(variance: Double) -> [UInt16] {
        let reach = Int(rounding: 4 * variance.squareRoot(), .up)
        let shares: [Double] = (-reach..<0).map { exp(-Double($0 * $0) / (2 * variance)) }
        let unit = (1 + 2 * shares.reduce(0, +)) / 256
        // Rounding the running total, not each weight, keeps a blurred edge within half a level.
        var (sum, given) = (0.0, 0)
        var result: [UInt16] = []
        for share in shares {
            sum += share
            let total = Int(rounding: sum / unit)
            if total > 0 { result.append(UInt16(total - given)) }
            given = total
        }
        return result
    }

    /// Copies a run of a row, which may reach beyond the plane on any side.
    @_optimize(speed)
    private static func fill(_ line: Plane<UInt32>, from plane: Plane<UInt32>, at start: PixelPoint) {
        let y = mirrored(start.y, within: plane.height)
        let inside = (-start.x..<plane.width - start.x).clamped(to: 0..<line.width)
        line.part(x: inside.lowerBound, y: 0, width: inside.count, height: 1)
            .setRow(0, to: plane.part(x: start.x + inside.lowerBound, y: y, width: inside.count, height: 1).row(0))
        for x in 0..<inside.lowerBound { line[x, 0] = plane[mirrored(start.x + x, within: plane.width), y] }
        for x in inside.upperBound..<line.width { line[x, 0] = plane[mirrored(start.x + x, within: plane.width), y] }
    }

    @inline(__always)
    private static func mirrored(_ index: Int, within count: Int) -> Int {
        var result = index
        while result < 0 || result >= count { result = result < 0 ? -1 - result : 2 * count - 1 - result }
        return result
    }
}
