import Sheen
import Testing

@testable import SheenTestSupport

struct DamageTests {
    /// A tree that can be changed at random, in every way that a layer can.
    struct Chaos {
        var random: Seeded
        var layers: [Layer]

        mutating func fill() -> Fill? {
            switch random.int(0...6) {
            case 0: return nil
            case 6: return .gradient(Gradient(radial: [random.color(), random.color()], radius: random.real(0...1)))
            case 1, 2:
                return .gradient(
                    Gradient(
                        colors: [random.color(), random.color(), random.color()],
                        angle: random.pick([90, 180, random.real(0...360)])))
            case 3: return .image(try! Image(size: PixelSize(width: 5, height: 4)) { _, _ in random.color() })
            default: return .color(random.color())
            }
        }

        mutating func frame() -> Rect {
            let rect = Rect(
                x: random.real(-20...150), y: random.real(-20...110), width: random.real(0...150),
                height: random.real(0...110))
            return random.chance() ? rect.pixels.rect : rect
        }

        mutating func makePath() -> Layer {
            var path = Path(frame(), cornerRadius: 9)
            path.curve(to: frame().origin, control: frame().center)
            path.arc(center: frame().center, radius: random.real(0...40), from: 0, to: random.real(-360...360))
            let layer = PathLayer(path, fill: fill())
            layer.fillRule = random.pick([.nonZero, .evenOdd])
            layer.stroke = fill().map { Stroke($0, width: random.real(0...9), cap: .round) }
            return layer
        }

        mutating func makeLayer() -> Layer {
            let layer =
                random.chance(0.2)
                ? Label("Wavy text, \(random.int(0...999))", style: TextStyle(color: random.color()))
                : random.chance(0.25) ? makePath() : Layer()
            layer.frame = frame()
            layer.fill = fill()
            layer.cornerRadius = random.chance() ? 0 : random.real(0...30)
            layers.append(layer)
            return layer
        }

        mutating func change() {
            // The first four are always in the tree, which keeps most changes in sight.
            let layer = random.pick(random.chance() ? Array(layers.prefix(4)) : layers)
            let timing = Timing(duration: random.chance() ? 0 : random.real(0...0.2))
            switch random.int(0...20) {
            case 17: layer.$rotationAngle.animate(to: random.pick([0, 90, random.real(-180...180)]), timing)
            case 18: layer.layoutDirection = random.pick([nil, .leftToRight, .rightToLeft])
            case 19, 20:
                random.pick(layers.compactMap { $0 as? PathLayer } + [PathLayer()]).$strokeEnd.animate(
                    to: random.real(0...1), timing)
            case 0...2: layer.sublayers.insert(makeLayer(), at: random.int(0...layer.sublayers.count))
            case 3: layer.sublayers = layer.sublayers.shuffled(using: &random).filter { _ in random.chance(0.85) }
            case 4:
                layer.$position.animate(
                    to: layer.position + Point(x: random.real(-9...9), y: random.real(-9...9)), timing)
            case 5:
                layer.$bounds.animate(to: Rect(origin: Point(x: random.real(-5...5), y: 0), size: frame().size), timing)
            case 6: layer.$opacity.animate(to: random.pick([1, 1, random.real(0...1)]), timing)
            case 7: layer.$scale.animate(to: random.pick([1, random.real(0.5...1.5)]), timing)
            case 8: layer.$fill.animate(to: fill(), timing)
            case 9: layer.clipsToBounds.toggle()
            case 10: layer.mask = random.chance(0.4) ? makeLayer() : nil
            case 11: layer.border = fill().map { Border($0, width: random.real(0...5)) }
            case 12:
                layer.shadow = fill().map {
                    Shadow($0, radius: random.real(0...6), offset: Point(x: 1, y: random.real(-4...4)))
                }
            case 13:
                layer.innerShadow = fill().map {
                    Shadow($0, radius: random.real(0...4), ringWidth: random.pick([nil, 5]))
                }
            case 14, 15:
                let frame = layer.frame
                layer.frame = Rect(
                    x: frame.x + random.pick([0, random.real(-9...9)]), y: frame.y,
                    width: frame.width + random.real(-9...9), height: frame.height)
            default:
                layer.isHidden = random.chance(0.15)
                layer.cornerRadius = random.real(0...30)
            }
        }
    }

    @Test(arguments: 1...3, Rotation.allCases)
    func partialRepaintsEqualFullOnes(bufferCount: Int, rotation: Rotation) throws {
        // Large enough for several bands.
        let display = try MemoryDisplay(
            width: 331, height: 170, format: bufferCount == 3 ? .rgb565 : .xrgb8888, rotation: rotation,
            bufferCount: bufferCount)
        let screen = Screen(display, scale: 1.5, fonts: try Project.fonts(), loop: loop)
        var chaos = Chaos(random: Seeded(bufferCount * 1000 + rotation.rawValue), layers: [])
        screen.content.sublayers = (0..<4).map { _ in chaos.makeLayer() }
        var changedFrames = 0
        for step in 0..<70 {
            for _ in 0..<chaos.random.int(1...5) { chaos.change() }
            let before = display.frameCount
            screen.setNeedsFrame()
            loop.run(for: 1.0 / 60)
            changedFrames += display.frameCount - before
            let full = try Surface(size: display.info.size, format: display.info.format)
            // In columns too narrow for an even stretch, so that every pixel is composed.
            for x in stride(from: 0, to: screen.scene.size.width, by: 61) {
                screen.scene.render(
                    Region(PixelRect(x: x, y: 0, width: 61, height: 400)), into: full, rotation: rotation)
            }
            try #require(display.frontSurface.bytes == full.bytes, "step \(step)")
        }
        #expect(changedFrames > 30)
    }

    let loop = try! EventLoop(clock: .manual)

    @Test(arguments: 0..<4)
    func nothingOutsideTheDamageIsTouchedOrChanges(seed: Int) throws {
        let scene = Scene(220, 130, fonts: try Project.fonts())
        var chaos = Chaos(random: Seeded(seed), layers: [])
        scene.root.sublayers = (0..<4).map { _ in chaos.makeLayer() }
        var previous = try scene.picture(at: 0)
        for step in 1...60 {
            chaos.change()
            let damage = scene.update(at: Double(step) / 20)
            // The renderer sets the spare byte of every pixel that it writes, and must not depend on what was there.
            let marked = try Surface(size: scene.size, format: .xrgb8888)
            marked.withUnsafeMutableBytes { _ = $0.initializeMemory(as: UInt32.self, repeating: 0x00AB_CDEF) }
            scene.render(damage, into: marked)
            let current = try scene.picture()
            let words = marked.withUnsafeMutableBytes { Array($0.bindMemory(to: UInt32.self)) }
            for y in 0..<130 {
                var expectedRow = [UInt32](repeating: 0x00AB_CDEF, count: 220)
                var patchedRow = Array(previous.plane.row(y))
                for rect in damage where (rect.minY..<rect.maxY).contains(y) {
                    expectedRow[rect.minX..<rect.maxX] = ArraySlice(current.plane.row(y)[rect.minX..<rect.maxX])
                    patchedRow[rect.minX..<rect.maxX] = expectedRow[rect.minX..<rect.maxX]
                }
                try #require(
                    words[y * 220..<(y + 1) * 220].elementsEqual(expectedRow), "step \(step) wrote outside its damage")
                try #require(patchedRow.elementsEqual(current.plane.row(y)), "step \(step) changed outside its damage")
            }
            previous = current
        }
    }

    @Test(arguments: ["progress pulse", "progress 90 --duration 9"], [(686, 429), (911, 333)])
    func aMovingBarRepaintsOnlyItsEnds(line: String, size: (Int, Int)) throws {
        var theme = Theme.default
        theme.bar.shimmers = false
        let stage = try Stage(size, theme: SplashTheme(theme))
        try stage.play("progress 40", "sync", line, "sleep 1")
        var widest = 0
        for _ in 0..<40 {
            try stage.play("sleep 0.05")
            widest = stage.displays[0].lastDamage.reduce(widest) { max($0, $1.width) }
            try #require(stage.displays[0].picture() == (try stage.screen.scene.picture()))
        }
        #expect((1...40).contains(widest))
    }

    @Test func groupOpacityAndMasksTreatSublayersAsOnePicture() throws {
        let group = makeLayer(0, 0, 30, 10)
        group.sublayers = [
            makeLayer(0, 0, 20, 10, fill: .color(Color(hex: 0xFF0000))),
            makeLayer(10, 0, 20, 10, fill: .color(Color(hex: 0x0000FF))),
        ]
        group.opacity = 0.5
        let scene = Scene(30, 10, group)
        #expect(try [5, 15].map { try scene.picture(at: 0)[$0, 5] } == [0xFF80_0000, 0xFF00_0080])
        group.opacity = 1
        group.mask = makeLayer(0, 0, 18, 10, fill: .color(Color(grey: 0, alpha: 0.25)))
        #expect(try [5, 15, 25].map { try scene.picture(at: 1)[$0, 5] } == [0xFF40_0000, 0xFF00_0040, 0xFF00_0000])
    }

    @Test func absurdGeometryDrawsWithoutTrapping() throws {
        var random = Seeded(12)
        let numbers: [Double] = [.nan, .infinity, -.infinity, 1e300, -1e300, 1e-300, 1e9, -1, 0, 0.001, 7, 30]
        for _ in 0..<150 {
            func number() -> Double { random.chance() ? random.pick(numbers) : random.real(0...40) }
            let gradient = Gradient(
                stops: (0..<3).map { _ in .init(Color(grey: number(), alpha: number()), at: number()) },
                start: Point(x: number(), y: 0), end: Point(x: 1, y: number()))
            let layer = Label("Text", style: TextStyle(size: min(60, number())))
            layer.frame = Rect(x: number(), y: number(), width: number(), height: number())
            layer.cornerRadius = number()
            layer.scale = number()
            layer.fill = .gradient(gradient)
            layer.border = Border(.color(.white), width: number())
            layer.clipsToBounds = random.chance()
            layer.rotationAngle = random.chance() ? 0 : number()
            layer.shadow = Shadow(.color(.black), radius: min(9, number()), offset: Point(x: number(), y: 0))
            #expect(try Scene(40, 30, fonts: Project.fonts(), layer).picture(at: 0).isOpaque)
        }
    }
}
