import CCairo
import Sheen
import Testing

@testable import SheenTestSupport

/// Dashed lines against Cairo.
struct DashTests {
    let paths = PathTests()
    let line = Path(through: [Point(x: 10, y: 60), Point(x: 110, y: 60)])

    func picture(_ path: Path, _ stroke: Stroke) throws -> Image { try paths.picture(PathLayer(path, stroke: stroke)) }

    func expect(
        _ twin: TwinPath, _ stroke: Stroke, largest: Int = 32, _ note: Comment? = nil,
        sourceLocation: SourceLocation = #_sourceLocation
    ) throws {
        try paths.expect(PathLayer(twin.path, stroke: stroke), largest: largest, note, sourceLocation: sourceLocation) {
            twin.trace(on: $0)
            setPen(stroke, on: $0)
            cairo_set_dash($0, stroke.dashes, Int32(stroke.dashes.count), stroke.dashOffset)
            cairo_stroke($0)
        }
    }

    func polygon(_ corners: [(Double, Double)], isClosed: Bool = false) -> TwinPath {
        var twin = TwinPath()
        for (x, y) in corners { twin.line(to: Point(x: x, y: y)) }
        if isClosed { twin.close() }
        return twin
    }

    @Test(arguments: [Stroke.Cap.butt, .round, .square], [Stroke.Join.miter, .round, .bevel])
    func dashesMatch(cap: Stroke.Cap, join: Stroke.Join) throws {
        var random = Seeded(50)
        for index in 0..<12 {
            var twin = TwinPath()
            if index % 2 == 0 {
                twin = polygon([(-30, random.real(20...50)), (70, 15), (105, random.real(70...100)), (20, 140)])
            } else {
                twin.arc(center: PathTests.middle, radius: random.real(30...70), from: random.real(0...90), to: 300)
                twin.move(to: Point(x: 45, y: 55))
                twin.line(to: Point(x: 75, y: 65))
            }
            let dashes = (0..<random.int(1...4)).map { _ in random.real(9...25) }
            var stroke = Stroke(.color(.white), width: random.real(1...6), cap: cap, join: join, dashes: dashes)
            stroke.dashOffset = random.real(0...200)
            // The lines that stand for an arc are longer than it, by up to a fifth of a pixel in a whole turn.
            try expect(twin, stroke, largest: index % 2 == 0 ? 32 : 51, "\(index)")
        }
    }

    @Test(arguments: [[30.0, 12], [25, 20], [400, 10], [315, 30]], [0.0, 7, 34])
    func aDashGoesRoundTheStartOfAClosedContour(dashes: [Double], offset: Double) throws {
        var stroke = Stroke(.color(.white), width: 8, dashes: dashes)
        stroke.dashOffset = offset
        // On whole pixels, since a dash that ends just past a corner crosses itself, where areas are not exact.
        try expect(polygon([(20, 20), (99, 20), (99, 99), (20, 99)], isClosed: true), stroke)
    }

    @Test(arguments: [Stroke.Cap.round, .square])
    func aDashWithNoLengthIsADot(cap: Stroke.Cap) throws {
        let stroke = Stroke(.color(.white), width: 8, cap: cap, dashes: [0, 20])
        try expect(polygon([(10, 20), (105, 90)]), stroke)
        let dots = try picture(line, stroke)
        #expect([10, 20, 30, 100, 110].map { dots[$0, 60] & 0xFF } == [255, 0, 255, 0, 255])
    }

    @Test func aClosedContourHasOneDotWhereItStartsAndEnds() throws {
        let square = polygon([(20, 20), (100, 20), (100, 100), (20, 100)], isClosed: true).path
        let dots = try picture(square, Stroke(.color(.white), width: 9, cap: .round, dashes: [0, 20]))
        let around = PixelRect(x: 12, y: 12, width: 16, height: 16)
        #expect(dots.cropped(to: around) == dots.cropped(to: around.offset(x: 20, y: 0)))
    }

    @Test func aNegativeOffsetCountsFromThePatternsEnd() throws {
        var (back, forth) = (Stroke(.color(.white), width: 4, dashes: [12, 4]), Stroke(.color(.white), width: 4))
        (back.dashOffset, forth.dashOffset, forth.dashes) = (-3, 13, back.dashes)
        #expect(try picture(line, back) == picture(line, forth))
        #expect(back.interpolated(to: forth, by: 0.5).dashOffset == 5)
    }

    @Test func aStrokesEndsUncoverDashesThatStayInPlace() throws {
        let layer = PathLayer(line, stroke: Stroke(.color(.white), width: 4, dashes: [12, 4]))
        let scene = Scene(120, 120, layer)
        let whole = try scene.picture(at: 0)
        (layer.strokeStart, layer.strokeEnd) = (0.25, 0.75)
        #expect(try scene.picture(at: 1) == whole.mapped { x, y in (35..<85).contains(x) ? whole[x, y] : 0xFF00_0000 })
    }

    @Test func dashesScaleWithTheirLayer() throws {
        let half = Path(through: [Point(x: 5, y: 30), Point(x: 55, y: 30)])
        let scene = Scene(
            120, 120, scale: 2, PathLayer(half, stroke: Stroke(.color(.white), width: 2, dashes: [6, 2])))
        #expect(try scene.picture(at: 0) == picture(line, Stroke(.color(.white), width: 4, dashes: [12, 4])))
    }

    @Test func aCanvasDrawsThemToo() throws {
        let stroke = Stroke(.color(.white), width: 4, cap: .round, dashes: [9])
        let display = try MemoryDisplay(width: 120, height: 120)
        let canvas = try Canvas(for: display)
        canvas.stroke(line, with: stroke)
        #expect(canvas.present())
        #expect(try display.picture() == picture(line, stroke))
    }

    @Test(arguments: [[0], [0, 0], [5, -1], [.nan, 3], [4, .infinity], [1e300, 1]] as [[Double]])
    func aPatternThatMakesNoSenseIsSolid(dashes: [Double]) throws {
        let solid = try picture(line, Stroke(.color(.white), width: 4))
        #expect(try picture(line, Stroke(.color(.white), width: 4, dashes: dashes)) == solid)
    }

    @Test(arguments: [1e-3, Double.leastNonzeroMagnitude])
    func aPatternTooFineToSeeKeepsItsTone(unit: Double) throws {
        let drawn = try picture(line, Stroke(.color(.white), width: 4, dashes: [unit, 3 * unit]))
        #expect((10..<110).allSatisfy { (62...66).contains(drawn[$0, 60] & 0xFF) })
    }

    @Test func aVeryLongLineHasItsDashesWhereItIsInSight() throws {
        let stroke = Stroke(.color(.white), width: 4, dashes: [6, 4])
        func picture(reaching end: Double) throws -> Image {
            try self.picture(Path(through: [Point(x: -end, y: 60), Point(x: end, y: 60)]), stroke)
        }
        #expect(try picture(reaching: 9e7) == picture(reaching: 200))
    }

    @Test func absurdDashesDrawWithoutTrapping() throws {
        var random = Seeded(51)
        let numbers: [Double] = [
            .nan, .infinity, 1e300, -1e300, 1e-300, .leastNonzeroMagnitude, 1e9, -1e7, 0, 0, 0.001, 7,
        ]
        func number() -> Double { random.chance(0.3) ? random.pick(numbers) : random.real(0...120) }
        func point() -> Point { Point(x: number(), y: number()) }
        for _ in 0..<200 {
            var path = Path(through: [point(), point(), point()])
            path.curve(to: point(), control1: point(), control2: point())
            if random.chance() { path.close() }
            var stroke = Stroke(
                .color(.white), width: number(), cap: random.pick([.butt, .round, .square]),
                join: random.pick([.miter, .round]), miterLimit: number(),
                dashes: (0..<random.int(1...3)).map { _ in number() })
            stroke.dashOffset = number()
            let layer = PathLayer(path, stroke: stroke)
            (layer.strokeStart, layer.strokeEnd) = (number() / 300, number() / 100)
            layer.scale = random.chance(0.8) ? 1 : number()
            #expect(try paths.picture(layer).isOpaque)
        }
    }
}
