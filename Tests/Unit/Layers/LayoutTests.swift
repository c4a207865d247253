import Sheen
import Testing

@testable import SheenTestSupport

struct LayoutTests {
    func box(_ width: Double? = nil, _ height: Double? = nil, flex: Double? = nil) -> Layer {
        Layer().sized(width: width, height: height, flex: flex)
    }

    @discardableResult
    func layOut(_ stack: Stack, _ width: Int = 300, _ height: Int = 100, scale: Double = 1) throws -> [Rect] {
        let scene = Scene(width, height, scale: scale, fonts: try Project.fonts(), stack)
        stack.frame = scene.root.bounds
        scene.update(at: 0)
        return stack.sublayers.filter { !$0.isHidden }.map(\.frame)
    }

    @Test func flexibleLayersShareWhatSpacingPaddingAndTheOthersLeave() throws {
        let hidden = box(99)
        hidden.isHidden = true
        let row = Stack(.horizontal, spacing: 10, padding: Insets(top: 1, leading: 20, bottom: 9, trailing: 10))
        row.sublayers = [box(40), hidden, box(flex: 1), box(nil, 30, flex: 3)]
        #expect(
            try layOut(row, 290) == [
                Rect(x: 20, y: 1, width: 40, height: 90), Rect(x: 70, y: 1, width: 50, height: 90),
                Rect(x: 130, y: 31, width: 150, height: 30),
            ])
    }

    @Test func whatOneLayersLimitLeavesGoesToTheOthers() throws {
        let column = Stack(.vertical, [box(flex: 1), box(flex: 1), box(flex: 1)])
        column.sublayers[0].sizing.maximumHeight = 10
        #expect(try layOut(column).map(\.height) == [10, 45, 45])
        column.sublayers[1].sizing.minimumHeight = 70
        #expect(try layOut(column).map(\.height) == [10, 70, 20])
    }

    @Test(arguments: [(Stack.Alignment.start, 0.0), (.center, 130), (.end, 260), (.fill, 130)])
    func alignmentPlacesANarrowLayer(alignment: Stack.Alignment, x: Double) throws {
        #expect(try layOut(Stack(.vertical, alignment: alignment, [box(40, 10)]))[0].x == x)
    }

    @Test func inANarrowRowALabelWrapsBeforeAButtonShrinks() throws {
        let label = Label("Some words that are far too many for one line of this row")
        let button = Button("Continue")
        let wide = try layOut(Stack(.horizontal, alignment: .start, [label, button]), 900)
        let narrow = try layOut(Stack(.horizontal, alignment: .start, [label, button]), 300)
        #expect(narrow[1].size == wide[1].size)
        #expect(narrow[1].maxX == 300)
        #expect(narrow[0].height == 2 * wide[0].height)
    }

    @Test(arguments: [1, 1.15, 2.65])
    func aLabelDoesNotWrapAtItsOwnWidth(scale: Double) throws {
        let labels = (1...12).map { Label(String("The quick brown fox jumps".prefix(2 * $0 + 1))) }
        for label in labels { label.padding = Insets(all: 3.3) }
        let frames = try layOut(Stack(.vertical, alignment: .center, labels), 900, 900, scale: scale)
        let natural = labels.map { label in Stack(.vertical, [label]).sized(width: label.frame.width) }
        #expect(
            try layOut(Stack(.vertical, natural), 900, 900, scale: scale).allSatisfy {
                abs($0.height - frames[0].height) < 1e-6
            })
    }

    @Test(arguments: 0..<20)
    func sublayersKeepToWholePixelsAndNeverOverlap(seed: Int) throws {
        var random = Seeded(seed)
        let scale = random.pick([1, 1.15, 2.65])
        let layers = (0..<5).map { _ in random.chance() ? box(random.real(0...30)) : box(flex: random.real(0.5...3)) }
        let row = Stack(
            .horizontal, spacing: random.real(0...5), padding: Insets(all: random.real(0...5)), layers + [Spacer()])
        let pixels = try layOut(row, 601, scale: scale).map { $0.scaled(by: scale) }
        #expect(pixels.allSatisfy { abs($0.x - $0.x.rounded()) + abs($0.width - $0.width.rounded()) < 1e-6 })
        #expect(zip(pixels, pixels.dropFirst()).allSatisfy { $0.maxX < $1.x + 1e-6 })
        #expect(abs(601 - pixels[5].maxX - pixels[0].x) < 1e-6)
    }

    @Test func aPageInAScrollViewFillsALargeScreenAndScrollsOnASmallOne() throws {
        let list = ListView(count: 1000) { .init("\($0)") }
        let scroll = ScrollView(Stack(.vertical, [box(nil, 100), list, box(nil, 100)]))
        _ = try Kiosk(300, 500, page: scroll)
        #expect(list.frame.height == 300)
        #expect(scroll.offsets == 0...0)
        _ = try Kiosk(300, 200, page: scroll)
        #expect(list.frame.height == 66)
        #expect(scroll.offsets == 0...66)
    }

    @Test func aPinKeepsItsMarginOrIsCentred() {
        #expect(Pin.end(at: 90).start(of: 20) == 70)
        #expect(Pin.center(atFraction: 1, of: 100, margin: 5).start(of: 20) == 75)
        #expect(Pin.start(at: 0).kept(within: 100, margin: 5).start(of: 20) == 5)
        #expect(Pin.start(at: 0).kept(within: 100, margin: 5).start(of: 96) == 2)
    }

    @Test func absurdSizesAreLaidOutWithoutTrapping() throws {
        var random = Seeded(3)
        let numbers: [Double] = [.nan, .infinity, -.infinity, 1e300, -1e300, 1e-300, -1, 0]
        func number() -> Double { random.chance(0.3) ? random.pick(numbers) : random.real(0...90) }
        let image = try Image(size: PixelSize(width: 3, height: 2)) { _, _ in .white }
        for _ in 0..<150 {
            let list = ListView(count: random.pick([0, 3, .max, -1])) { .init("\($0)") }
            list.rowHeight = number()
            list.reveal(row: random.pick([.min, 1, .max]))
            let layers: [Layer] = [
                Label("Text"), list, ImageView(image), Spinner(), RingGauge(), TextField("a"), ScrollView(Button("B")),
            ]
            for layer in layers where random.chance() {
                layer.sizing = Sizing(
                    width: random.chance() ? number() : nil, height: random.chance() ? number() : nil, flex: number())
                layer.sizing.maximumHeight = number()
            }
            let stack = Stack(
                random.pick([.horizontal, .vertical]), spacing: number(),
                padding: Insets(all: random.chance() ? 0 : number()), layers)
            let scene = Scene(60, 40, fonts: try Project.fonts(), stack)
            stack.frame = scene.root.bounds
            #expect(try scene.picture(at: 0).isOpaque)
        }
    }
}
