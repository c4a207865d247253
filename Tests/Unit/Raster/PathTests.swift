import CCairo
import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Paths, radial gradients and turned layers against Cairo. The tolerances are those that the manual states.
struct PathTests {
    static let side = 120
    static let middle = Point(x: 60, y: 60)

    func picture(_ layer: Layer) throws -> Image { try Scene(Self.side, Self.side, layer).picture(at: 0) }

    func expect(
        _ layer: Layer, largest: Int = 32, mean: Double = 0.4, _ note: Comment? = nil,
        sourceLocation: SourceLocation = #_sourceLocation, matches draw: (OpaquePointer) -> Void
    ) throws {
        let ours = try picture(layer)
        let reference = cairo(Self.side, Self.side, draw: draw)
        let difference = ours.difference(from: reference)
        #expect(reference != cairo(Self.side, Self.side) { _ in }, "nothing was drawn", sourceLocation: sourceLocation)
        #expect(difference.largest <= largest && difference.mean <= mean, note, sourceLocation: sourceLocation)
        guard difference.largest > largest || difference.mean > mean else { return }
        print(difference, try ours.saveAsFailure("path-ours"), try reference.saveAsFailure("path-cairo"))
    }

    /// Its corners go round the middle in order, so it never crosses itself. Some lie off the screen.
    func star(_ random: inout Seeded, radii: ClosedRange<Double> = 25...80, isCurved: Bool) -> TwinPath {
        let count = random.int(4...9)
        func corner(_ turn: Double) -> Point {
            Self.middle + Point(heading: 360 * turn / Double(count)) * random.real(radii)
        }
        var twin = TwinPath()
        twin.move(to: corner(0))
        for index in (1..<count).map(Double.init) {
            if isCurved {
                twin.curve(corner(index - 0.7), corner(index - 0.3), to: corner(index))
            } else {
                twin.line(to: corner(index))
            }
        }
        twin.close()
        return twin
    }

    func scribble(_ random: inout Seeded) -> TwinPath {
        func point() -> Point { Point(x: random.real(-10...130), y: random.real(-10...130)) }
        var twin = TwinPath()
        twin.move(to: point())
        for index in 0..<5 {
            if index % 2 == 0 { twin.line(to: point()) } else { twin.curve(point(), point(), to: point()) }
        }
        return twin
    }

    @Test(arguments: [false, true])
    func fillsMatch(isCurved: Bool) throws {
        var random = Seeded(20)
        for _ in 0..<25 {
            let twin = star(&random, isCurved: isCurved)
            try expect(PathLayer(twin.path, fill: .color(.white))) {
                twin.trace(on: $0)
                cairo_fill($0)
            }
        }
    }

    @Test(arguments: [FillRule.nonZero, .evenOdd], [360.0, -360])
    func aHoleFollowsTheRule(rule: FillRule, sweep: Double) throws {
        var twin = TwinPath()
        twin.arc(center: Self.middle, radius: 50, from: 0, to: 360)
        twin.move(to: Point(x: 60, y: 40))
        twin.arc(center: Self.middle, radius: 20, from: 0, to: sweep)
        let layer = PathLayer(twin.path, fill: .color(.white))
        layer.fillRule = rule
        #expect(try (picture(layer)[60, 60] == 0xFFFF_FFFF) == (rule == .nonZero && sweep > 0))
        try expect(layer) {
            twin.trace(on: $0)
            cairo_set_fill_rule($0, rule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
            cairo_fill($0)
        }
    }

    @Test(arguments: [Stroke.Cap.butt, .round, .square], [Stroke.Join.miter, .round, .bevel])
    func strokesMatch(cap: Stroke.Cap, join: Stroke.Join) throws {
        var random = Seeded(21)
        for index in 0..<12 {
            var twin = TwinPath()
            switch index % 3 {
            case 0: twin = star(&random, radii: 35...60, isCurved: false)
            case 1:
                twin.arc(
                    center: Self.middle, radius: random.real(20...60), from: random.real(0...90),
                    to: random.real(100...300))
            default:
                twin.move(to: Point(x: 12, y: random.real(20...100)))
                twin.line(to: Point(x: 50, y: random.real(20...100)))
                twin.line(to: Point(x: 108, y: random.real(20...100)))
            }
            let stroke = Stroke(
                .color(.white), width: random.real(0.5...12), cap: cap, join: join, miterLimit: random.pick([1.5, 10]))
            try expect(PathLayer(twin.path, stroke: stroke), "\(index)") {
                twin.trace(on: $0)
                setPen(stroke, on: $0)
                cairo_stroke($0)
            }
        }
    }

    /// Areas are added up, so the few pixels in which two edges cross come out too dark or too light.
    @Test(arguments: [FillRule.nonZero, .evenOdd, nil])
    func whatCrossesItselfMatchesButForThoseCrossings(rule: FillRule?) throws {
        var random = Seeded(22)
        for _ in 0..<30 {
            let twin = scribble(&random)
            let stroke = Stroke(.color(.white), width: random.real(1...14), cap: .round, join: .round)
            let layer = rule == nil ? PathLayer(twin.path, stroke: stroke) : PathLayer(twin.path, fill: .color(.white))
            layer.fillRule = rule ?? .nonZero
            let ours = try picture(layer)
            let reference = cairo(Self.side, Self.side) {
                twin.trace(on: $0)
                setPen(stroke, on: $0)
                cairo_set_fill_rule($0, rule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
                if rule == nil { cairo_stroke($0) } else { cairo_fill($0) }
            }
            let far = (0..<Self.side * Self.side).count {
                abs(
                    Int(ours[$0 % Self.side, $0 / Self.side] & 0xFF)
                        - Int(reference[$0 % Self.side, $0 / Self.side] & 0xFF)) > 32
            }
            #expect(far <= Self.side * Self.side / 200)
            #expect(ours.difference(from: reference).mean <= 0.6)
        }
    }

    @Test(arguments: [(0.0, 0.62), (0.25, 0.5), (0.9, 1), (0, 0.001)], [Stroke.Cap.butt, .round])
    func aStrokesEndsCutItByLength(ends: (Double, Double), cap: Stroke.Cap) throws {
        let stroke = Stroke(.color(.white), width: 14, cap: cap)
        let layer = PathLayer(Path(circleAt: Self.middle, radius: 45), stroke: stroke)
        layer.strokeStart = ends.0
        layer.strokeEnd = ends.1
        var twin = TwinPath()
        twin.arc(center: Self.middle, radius: 45, from: 360 * ends.0, to: 360 * ends.1)
        try expect(layer) {
            twin.trace(on: $0)
            setPen(stroke, on: $0)
            cairo_stroke($0)
        }
        layer.strokeEnd = ends.0
        #expect(try picture(layer) == picture(Layer()))
    }

    @Test func aStrokesEndRunsThroughOneContourAfterAnother() throws {
        var path = Path(through: [Point(x: 10, y: 10), Point(x: 50, y: 10)])
        path.append(Path(through: [Point(x: 10, y: 30), Point(x: 50, y: 30), Point(x: 50, y: 50)]))
        let layer = PathLayer(path, stroke: Stroke(.color(.white), width: 4))
        layer.strokeEnd = 0.6
        let drawn = try picture(layer)
        #expect([drawn[49, 10], drawn[29, 30], drawn[30, 30], drawn[50, 45]].map { $0 & 0xFF } == [255, 255, 0, 0])
    }

    @Test func aContourWithNoLengthIsADot() throws {
        var twin = TwinPath()
        twin.move(to: Self.middle)
        twin.line(to: Self.middle)
        let stroke = Stroke(.color(.white), width: 30, cap: .round)
        try expect(PathLayer(twin.path, stroke: stroke)) {
            twin.trace(on: $0)
            setPen(stroke, on: $0)
            cairo_stroke($0)
        }
    }

    @Test func radialGradientsMatch() throws {
        var random = Seeded(23)
        for _ in 0..<20 {
            let center = Point(x: random.real(-0.2...1.2), y: random.real(-0.2...1.2))
            let radius = random.real(0.1...1.5)
            let gradient = Gradient(
                radial: (0..<3).map { _ in random.color(opaque: true) }, center: center, radius: radius)
            try expect(makeLayer(0, 0, 120, 120, fill: .gradient(gradient)), largest: 2, mean: 1) {
                let (x, y) = (120 * center.x, 120 * center.y)
                setSource(cairo_pattern_create_radial(x, y, 0, x, y, 120 * radius), with: gradient.stops, on: $0)
                cairo_paint($0)
            }
        }
    }

    @Test(arguments: [false, true])
    func aGradientIsLaidOverAStroke(isRadial: Bool) throws {
        let colors = [Color(hex: 0xFF3000), Color(hex: 0x20C0FF)]
        let gradient = isRadial ? Gradient(radial: colors) : Gradient(colors: colors, angle: 135)
        let stroke = Stroke(.gradient(gradient), width: 20)
        try expect(PathLayer(Path(circleAt: Self.middle, radius: 50), stroke: stroke), mean: 0.8) {
            let pattern =
                isRadial
                ? cairo_pattern_create_radial(60, 60, 0, 60, 60, 60) : cairo_pattern_create_linear(0, 0, 120, 120)
            setSource(pattern!, with: gradient.stops, on: $0)
            cairo_arc($0, 60, 60, 50, 0, 2 * .pi)
            setPen(stroke, on: $0)
            cairo_stroke($0)
        }
    }

    @Test func aPictureFillsAPath() throws {
        let image = try Image(size: PixelSize(width: 100, height: 100)) { x, y in
            Color(red: Double(x) / 99, green: Double(y) / 99, blue: 1)
        }
        let drawn = try picture(PathLayer(Path(circleAt: Self.middle, radius: 50), fill: .image(image)))
        #expect([drawn[60, 60], drawn[20, 70], drawn[12, 12]] == [image[50, 50], image[10, 60], 0xFF00_0000])
    }

    func turn(_ context: OpaquePointer, by degrees: Double) {
        cairo_translate(context, 60, 60)
        cairo_rotate(context, degrees * .pi / 180)
    }

    @Test(arguments: [7.0, 45, 90, 200, -30])
    func aTurnedLayerStaysSharp(degrees: Double) throws {
        let gradient = Gradient(colors: [.white, Color(hex: 0x0060FF)], angle: 90)
        let outer = makeLayer(20, 35, 80, 50)
        let inner = makeLayer(0, 0, 80, 50, fill: .gradient(gradient))
        outer.sublayers = [inner]
        outer.rotationAngle = degrees - 20
        inner.rotationAngle = 20
        try expect(outer, mean: 0.6) {
            turn($0, by: degrees)
            setSource(cairo_pattern_create_linear(-40, 0, 40, 0), with: gradient.stops, on: $0)
            cairo_rectangle($0, -40, -25, 80, 50)
            cairo_fill($0)
        }
    }

    @Test(arguments: [7.0, 45, 90, 200, -30])
    func aTurnedPictureMatches(degrees: Double) throws {
        var random = Seeded(24)
        let image = try Image(size: PixelSize(width: 80, height: 50)) { _, _ in random.color() }
        let layer = makeLayer(20, 35, 80, 50, fill: .image(image))
        layer.rotationAngle = degrees
        try expect(layer, largest: 6, mean: 0.6) {
            let bytes = UnsafeMutableRawPointer(image.plane.row(0).baseAddress!).assumingMemoryBound(to: UInt8.self)
            let surface = cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_ARGB32, 80, 50, 320)
            defer { cairo_surface_destroy(surface) }
            turn($0, by: degrees)
            cairo_set_source_surface($0, surface, -40, -25)
            cairo_pattern_set_filter(cairo_get_source($0), CAIRO_FILTER_BILINEAR)
            cairo_paint($0)
        }
    }

    @Test func aQuarterTurnMovesEveryPixelOfTextShadowAndClip() throws {
        let card = makeLayer(20, 35, 80, 50, fill: .color(Color(hex: 0x306090)), radius: 12)
        let label = Label("Turned text")
        label.frame = Rect(x: -5, y: 0, width: 120, height: 30)
        card.sublayers = [label]
        card.clipsToBounds = true
        card.shadow = Shadow(.color(.white), radius: 3, offset: Point(x: 0, y: 4))
        let scene = Scene(120, 120, fonts: try Project.fonts(), card)
        let upright = try scene.picture(at: 0).converted(to: .xrgb8888, rotation: .clockwise)
        card.rotationAngle = 90
        #expect(try scene.picture(at: 0).difference(from: upright).largest <= 1)
    }

    @Test func whatIsStillCausesNoDamage() throws {
        let text = Label("Turned")
        text.frame = Rect(x: 10, y: 10, width: 80, height: 20)
        let square = makeLayer(50, 50, 30, 30, fill: .color(.white), radius: 5)
        let ring = PathLayer(Path(circleAt: Self.middle, radius: 40), stroke: Stroke(.color(.white), width: 5))
        for layer in [text, square] { layer.rotationAngle = 30 }
        let scene = Scene(120, 120, fonts: try Project.fonts(), text, square, ring)
        scene.update(at: 0)
        #expect(scene.update(at: 1).isEmpty)
        #expect(scene.nextFrame == nil)
        ring.strokeEnd = 0.5
        #expect(!scene.update(at: 2).isEmpty)
    }

    @Test func everyInstructionSetDrawsTheSameBytes() throws {
        var random = Seeded(25)
        let layers = (0..<6).map { index in
            let fill = Fill.gradient(Gradient(radial: [random.color(), random.color()]))
            let layer = PathLayer(scribble(&random).path, fill: fill, stroke: Stroke(.color(random.color()), width: 4))
            layer.fillRule = index % 2 == 0 ? .evenOdd : .nonZero
            layer.frame = Rect(x: 0, y: 0, width: 120, height: 120)
            layer.clipsToBounds = index < 2
            layer.rotationAngle = random.real(0...360)
            return layer
        }
        let pictures = try Kernels.available.map { kernels in
            let scene = Scene(120, 120)
            scene.kernels = kernels
            scene.root.sublayers = layers
            return try scene.picture(at: 0)
        }
        #expect(pictures.allSatisfy { $0 == pictures[0] })
    }

    @Test func absurdPathsDrawWithoutTrapping() throws {
        var random = Seeded(26)
        let numbers: [Double] = [.nan, .infinity, -.infinity, 1e300, -1e300, 1e-300, 1e9, -1e7, 0, 0.001, 7, 30]
        func number() -> Double { random.chance(0.3) ? random.pick(numbers) : random.real(0...120) }
        func point() -> Point { Point(x: number(), y: number()) }
        for _ in 0..<300 {
            var path = Path(Rect(x: number(), y: number(), width: number(), height: number()), cornerRadius: number())
            path.curve(to: point(), control1: point(), control2: point())
            path.arc(center: point(), radius: number(), from: number(), to: number())
            path.line(to: point())
            if random.chance() { path.close() }
            let stops = (0..<3).map { _ in Gradient.Stop(Color(grey: number(), alpha: number()), at: number()) }
            var gradient = Gradient(stops: stops, start: point(), end: point())
            gradient.isRadial = true
            let stroke = Stroke(
                .color(.white), width: number(), cap: random.pick([.round, .square]),
                join: random.pick([.miter, .round]), miterLimit: number())
            let layer = PathLayer(path, fill: .gradient(gradient), stroke: stroke)
            layer.strokeEnd = number() / 100
            layer.rotationAngle = number()
            #expect(try picture(layer).isOpaque)
        }
    }
}
