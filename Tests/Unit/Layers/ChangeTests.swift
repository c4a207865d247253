import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport

/// That a frame follows every change, and spends nothing on the rest.
struct ChangeTests {
    /// A user's layer, whose plain property decides its size and its look.
    final class Meter: Layer {
        var level = 1.0

        override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
            Size(width: 10 * level, height: min(width, 90) / 9 + level)
        }

        override func layout(in context: LayoutContext) { fill = .color(Color(red: level / 9, green: 0.5, blue: 0)) }
    }

    /// A user's stack, which hands its plain property down to layers deep within it as it is laid out.
    final class Card: Stack {
        var level = 1.0
        let meter = Meter()
        let label = Label()

        init() { super.init(.vertical, [Stack(.horizontal, [Stack(.vertical, [meter]), label])]) }

        override func layout(in context: LayoutContext) {
            meter.level = level
            label.string = "\(Int(level * level * level))"
            super.layout(in: context)
        }
    }

    /// Counts what it is asked.
    final class Probe: Layer {
        var calls = 0
        var side = 8.0 { didSet { setNeedsLayout() } }

        init(reportsChanges: Bool = true) {
            super.init()
            self.reportsChanges = reportsChanges
            fill = .color(.white)
        }

        override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
            calls += 1
            return Size(width: side, height: side)
        }

        override func layout(in context: LayoutContext) { calls += 1 }

        override func advance(_ tick: inout Tick) {
            super.advance(&tick)
            calls += 1
        }
    }

    /// A page that is changed at random. Two with one seed go through the same states.
    struct Page {
        var random: Seeded
        let root = Stack(.vertical)
        var stacks: [Stack] = []
        var layers: [Layer] = []

        init(seed: Int) {
            random = Seeded(seed)
            stacks = [root]
            // So the last button to ask has the focus, whether or not the page is on a screen yet.
            root.focusScope = Focus()
            for _ in 0..<24 { add() }
        }

        mutating func words() -> String {
            (0...random.int(0...3)).map { _ in "w\(random.int(0...999))" }.joined(separator: " ")
        }

        mutating func add() {
            let parent = random.pick(stacks)
            let layer = makeLayer()
            layers.append(layer)
            parent.sublayers.insert(layer, at: random.int(0...parent.sublayers.count))
        }

        mutating func makeLayer() -> Layer {
            switch random.int(0...12) {
            case 0...3:
                let stack = Stack(random.pick([.horizontal, .vertical]), padding: Insets(all: 1))
                stack.fill = .color(random.color())
                stacks.append(stack)
                return random.chance(0.2) ? ScrollView(stack) : stack
            case 4: return Meter()
            case 5: return Card()
            case 6: return Button(words())
            case 7: return Slider()
            case 8: return RingGauge().sized(width: 30, height: 30)
            case 9: return Probe()
            default: return Label(words(), style: TextStyle(size: 9))
            }
        }

        mutating func change() {
            let (layer, stack) = (random.pick(layers), random.pick(stacks))
            switch random.int(0...13) {
            case 0: add()
            case 1: stack.axis = random.pick([.horizontal, .vertical])
            case 2:
                (stack.alignment, stack.spacing) = (random.pick([.fill, .start, .center, .end]), random.real(0...4))
            case 3: layer.isHidden = random.chance(0.4)
            case 4: layer.sizing = random.pick([Sizing(), Sizing(flex: 1), Sizing(width: 40), Sizing(height: 20)])
            case 5:
                guard !layer.contains(stack) else { return }
                for old in stacks { old.remove(layer) }
                stack.sublayers.append(layer)
            case 6: stack.layoutDirection = random.pick([nil, .rightToLeft])
            case 7: stack.environment.textColor = random.color()
            // The stack is to put it back.
            case 8: layer.frame.x += 5
            default: for _ in 0..<3 { changeContent(of: random.pick(layers)) }
            }
        }

        mutating func changeContent(of layer: Layer) {
            let (text, level) = (words(), Double(random.int(1...9)))
            switch layer {
            case let label as Label: if level < 7 { label.string = text } else { label.style.size = level + 3 }
            case let button as Button: if level < 5 { button.title = text } else { button.isFocused = level < 8 }
            case let meter as Meter: meter.level = level
            case let card as Card: card.level = level
            case let probe as Probe: probe.side = 2 * level
            case let slider as Slider: slider.value = level / 9
            case let gauge as RingGauge: gauge.setValue(level / 9, duration: 0)
            default: layer.cornerRadius = level
            }
        }
    }

    let loop = try! EventLoop(clock: .manual)

    func show(_ page: Layer, scale: Double = 1, fonts: FontFamily? = nil) throws -> (Screen, MemoryDisplay) {
        let display = try MemoryDisplay(width: 360, height: 400)
        let screen = Screen(display, scale: scale, fonts: try fonts ?? Project.fonts(), loop: loop)
        screen.page = page
        drawFrames(on: screen)
        return (screen, display)
    }

    /// What a layer's layout does to its own size reaches the stack around it in the next frame, so this draws two.
    func drawFrames(on screen: Screen) {
        for _ in 0..<2 {
            screen.setNeedsFrame()
            loop.run(for: 0.25)
        }
    }

    @Test(arguments: 0..<8)
    func anUpdatedPageDrawsAsAFreshOne(seed: Int) throws {
        let (fonts, scale) = (try Project.fonts(), seed.isMultiple(of: 2) ? 1 : 1.35)
        var page = Page(seed: seed)
        let (screen, display) = try show(page.root, scale: scale, fonts: fonts)
        var changedSteps = 0
        for step in 1...40 {
            let before = display.frameCount
            for _ in 0..<2 { page.change() }
            drawFrames(on: screen)
            if display.frameCount > before { changedSteps += 1 }

            var fresh = Page(seed: seed)
            for _ in 0..<2 * step { fresh.change() }
            let expected = try show(fresh.root, scale: scale, fonts: fonts).1.picture()
            try #require(display.picture() == expected, "step \(step)")
        }
        #expect(changedSteps > 10)
    }

    @Test func aPropertyThatALayoutHandsDownShowsInTheSameFrame() throws {
        let card = Card()
        let scene = Scene(200, 100, card)
        card.frame = scene.root.bounds
        scene.update(at: 0)
        card.level = 5
        scene.update(at: 1)
        #expect(card.meter.frame.width == 50)
    }

    @Test func layersThatAreStillHiddenOrOutOfSightAreLeftAlone() throws {
        let label = Label("1")
        let (column, hidden) = ((0..<3000).map { _ in Probe() }, (0..<300).map { _ in Probe(reportsChanges: false) })
        let hiddenPage = Stack(.vertical, hidden)
        hiddenPage.isHidden = true
        let scrollView = ScrollView(Stack(.vertical, [label, hiddenPage] + column))
        let (screen, display) = try show(scrollView)
        for probe in column + hidden { probe.calls = 0 }

        let before = display.frameCount
        label.string = "1234"
        drawFrames(on: screen)
        scrollView.scroll(to: 9000, animated: false)
        drawFrames(on: screen)
        #expect(display.frameCount == before + 2)
        #expect((column + hidden).allSatisfy { $0.calls == 0 })
        func count(_ drawing: Drawing) -> Int { drawing.children.reduce(1) { $0 + count($1) } }
        #expect((50...70).contains(count(screen.scene.drawing)))
    }

    @Test func animationsGoOnWithinAHiddenLayer() throws {
        let probe = Probe(reportsChanges: false)
        let page = Stack(.vertical, [Stack(.vertical, [probe])])
        page.isHidden = true
        let (screen, _) = try show(page)
        var hasFinished = false
        probe.$opacity.animate(to: 0, Timing(duration: 0.1)) { hasFinished = $0 }
        drawFrames(on: screen)
        #expect(hasFinished && probe.opacity == 0)
    }

    @Test(arguments: [true, false])
    func nestedStacksDoNotMultiplyTheMeasuring(reportsChanges: Bool) throws {
        func calls(depth: Int) throws -> Int {
            let probe = Probe(reportsChanges: reportsChanges)
            let page = (0..<depth).reduce(probe as Layer) { inner, level in
                Stack(level.isMultiple(of: 2) ? .horizontal : .vertical, padding: Insets(all: 1), [Probe(), inner])
            }
            let (screen, _) = try show(page)
            (probe.side, probe.calls) = (12, 0)
            screen.refresh()
            #expect(probe.frame.width == 12)
            return probe.calls
        }
        // A polled layer may answer differently for every width, and each row around it offers another.
        #expect(try calls(depth: 24) <= (reportsChanges ? 1 : 4) * calls(depth: 6))
    }

    @Test func twoPagesCanTakeTurnsToShowOneHeader() throws {
        let header = Label("First")
        let pages = [Stack(.vertical, [header, Spacer()]), Stack(.vertical, [Spacer(), header])]
        let (screen, display) = try show(pages[0])
        for turn in 1...4 {
            screen.page = pages[turn % 2]
            drawFrames(on: screen)
            header.string = "Turn\n\(turn)"
            drawFrames(on: screen)
            let fresh: [Layer] = [Label(header.string), Spacer()]
            let expected = try show(Stack(.vertical, turn % 2 == 0 ? fresh : fresh.reversed())).1.picture()
            #expect(display.picture() == expected)
        }
    }

    @Test func aContainerCanTryASublayerInSeveralWaysWhileItIsMeasured() throws {
        final class Chooser: Layer {
            let meter = Meter()
            lazy var inner = Stack(.vertical, [meter])

            override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
                let widths = [3.0, 7].flatMap { level in
                    meter.level = level
                    return [inner, meter].map { $0.preferredSize(width: 100, in: context).width }
                }
                return Size(width: widths.reduce(0, +), height: 10)
            }
        }
        let chooser = Chooser()
        chooser.sublayers = [chooser.inner]
        _ = try show(Stack(.vertical, alignment: .start, [chooser]))
        #expect(chooser.frame.width == 200)
    }

    @Test func aLayerIsAdvancedBeforeItsFirstLayoutAfterBeingHidden() throws {
        final class Follower: Layer {
            var (wanted, reached) = (Color.black, Color.black)

            override func advance(_ tick: inout Tick) {
                super.advance(&tick)
                reached = wanted
            }

            override func layout(in context: LayoutContext) { fill = .color(reached) }
        }
        let follower = Follower()
        let page = Stack(.vertical, [follower.sized(flex: 1)])
        page.isHidden = true
        let (screen, _) = try show(page)
        (follower.wanted, page.isHidden) = (.white, false)
        #expect(try screen.picture()[9, 9] == 0xFFFF_FFFF)
    }

    @Test func aHugeMaskOrPathCostsOnlyWhatShowsOfIt() throws {
        let masked = makeLayer(10, 10, 20, 20, fill: .color(.white))
        masked.mask = makeLayer(-9000, -9000, 18_000, 18_000, fill: .color(.white))
        (masked.mask!.rotationAngle, masked.mask!.clipsToBounds) = (30, true)
        let points = [(0, 35), (20, 35), (30, -Double.infinity)].map { Point(x: $0, y: $1) }
        let chart = PathLayer(Path(through: points), stroke: Stroke(.color(.white), width: 4, join: .round))
        let picture = try Scene(40, 40, masked, chart).picture(at: 0)
        #expect([picture[12, 12], picture[5, 35]] == [0xFFFF_FFFF, 0xFFFF_FFFF])
    }

    @Test func aPropertyThatIsChangedBackDamagesNothing() throws {
        let layer = makeLayer(5, 5, 20, 20, fill: .color(.white))
        let scene = Scene(40, 40, layer)
        scene.update(at: 0)
        (layer.fill, layer.position) = (nil, .zero)
        (layer.fill, layer.position) = (.color(.white), Point(x: 15, y: 15))
        #expect(scene.update(at: 1).isEmpty)
    }

    @Test func anArcThatGrowsDamagesOnlyItsEnd() throws {
        let arc = PathLayer(
            Path(circleAt: Point(x: 100, y: 100), radius: 80), stroke: Stroke(.color(.white), width: 10))
        let scene = Scene(200, 200, arc)
        let surface = try Surface(size: scene.size, format: .xrgb8888)
        arc.strokeEnd = 0.1
        scene.render(scene.update(at: 0), into: surface)
        for step in 11...95 {
            arc.strokeEnd = Double(step) / 100
            let damage = scene.update(at: Double(step))
            scene.render(damage, into: surface)
            try #require(surface.picture() == (try scene.picture()), "step \(step)")
            #expect((1...1600).contains(damage.bounds.area), "step \(step)")
        }
    }
}
