import Sheen
import Testing

@testable import SheenRaster
@testable import SheenTestSupport

/// A path that changes in a few rows is rasterized only there, and covers what it would afresh.
struct ChangingPathTests {
    static let screen = PixelRect(x: -40, y: -40, width: 200, height: 200)

    /// A line through some points and a ring, either stroked in part or filled.
    struct Sketch {
        var points: [Point]
        var ends = (from: 0.0, to: 0.4)
        var stroke: Stroke?
        var rule = FillRule.nonZero
        var hasRing = false

        var figure: Figure {
            var path = Path(through: points)
            if hasRing { path.append(Path(circleAt: Point(x: 30.3, y: 50.7), radius: 41)) }
            let style = stroke.map { Figure.Style.stroke(Figure.Pen($0), from: ends.from, to: ends.to) } ?? .fill(rule)
            return Figure(path, style, matrix: .identity, clip: ChangingPathTests.screen)
        }

        mutating func change(with random: inout Seeded) {
            // A few points lie off the screen.
            let point = Point(x: random.real(-42...162), y: random.real(-42...162))
            switch random.int(0...11) {
            case 0: points.append(point)
            case 1: points[random.int(0...points.count - 1)] = point
            case 2: if points.count > 2 { points.remove(at: random.int(0...points.count - 1)) }
            case 3: hasRing.toggle()
            case 4: rule = random.pick([.nonZero, .evenOdd])
            case 5:
                let pen = Stroke(
                    .color(.white), width: random.real(0.5...14), cap: random.pick([.butt, .round, .square]))
                stroke = random.chance(0.7) ? pen : nil
            case 6: ends.from = random.real(0...0.3)
            case 7: ends.to = random.pick([0, 0.5, 1])
            default: ends.to = min(1, max(0, ends.to + random.real(-0.05...0.08)))
            }
        }
    }

    @Test(arguments: 0..<8)
    func itHasTheSameTilesAsAFreshOne(seed: Int) {
        var random = Seeded(seed)
        var sketch = Sketch(points: [Point(x: 5, y: 5), Point(x: 90, y: 20), Point(x: 40, y: 100)])
        let rasterizer = PathRasterizer()
        var last: PathCoverage?
        var partlyReused = 0
        for step in 0..<150 {
            sketch.change(with: &random)
            let (coverage, fresh) = (
                rasterizer.coverage(of: sketch.figure, after: last), rasterizer.coverage(of: sketch.figure)
            )
            #expect(coverage?.bounds == fresh?.bounds && coverage?.rows.starts == fresh?.rows.starts, "step \(step)")
            #expect(
                (coverage?.rows.tiles ?? []).elementsEqual(fresh?.rows.tiles ?? []) { $0.isLike($1) }, "step \(step)")
            if let coverage, let rows = last?.changedRows(of: coverage.figure, with: coverage.tracing.polygons),
                (1..<coverage.bounds.height).contains(rows.count)
            {
                partlyReused += 1
            }
            last = coverage
        }
        #expect(partlyReused > 5)
    }

    /// A very wide layer that is turned has such coordinates.
    @Test(arguments: [-10_000_000, 10_000_000, 90_000_000])
    func itCoversTheSameFarFromTheOrigin(distance: Int) throws {
        func coverage(at place: Int) throws -> TileRows {
            let corner = Point(x: Double(place), y: Double(place))
            let path = Path(
                through: [Point(x: 3, y: 2), Point(x: 50.5, y: 9), Point(x: 9, y: 40.25)].map { $0 + corner })
            let figure = Figure(path, .fill(.nonZero), matrix: .identity, clip: Self.screen.offset(x: place, y: place))
            return try #require(PathRasterizer().coverage(of: figure)).rows
        }
        let (near, far) = (try coverage(at: 0), try coverage(at: distance))
        #expect(near.starts == far.starts && near.tiles.map(\.coverage) == far.tiles.map(\.coverage))
    }

    @Test func aGrowingArcChangesOnlyTheRowsOfItsEnd() throws {
        let rasterizer = PathRasterizer()
        let pen = Figure.Pen(Stroke(.color(.white), width: 10))
        func arc(to end: Double, after last: PathCoverage?) throws -> PathCoverage {
            let ring = Path(circleAt: Point(x: 50, y: 50), radius: 45)
            let figure = Figure(ring, .stroke(pen, from: 0, to: end), matrix: .identity, clip: Self.screen)
            return try #require(rasterizer.coverage(of: figure, after: last))
        }
        let still = try arc(to: 0.70, after: nil)
        #expect(still.tracing.polygons == nil && still.tracing.centerline == nil)
        let moving = try arc(to: 0.71, after: still)
        let next = try arc(to: 0.72, after: moving)
        let rows = try #require(moving.changedRows(of: next.figure, with: next.tracing.polygons))
        #expect(rows.count < 25 && next.bounds.height >= 100)
    }
}
