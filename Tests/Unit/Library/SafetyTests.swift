import Sheen
import Testing

@testable import SheenTestSupport

/// What safe code could do to the library's own parts.
struct SafetyTests {
    func all(in layer: Layer) -> [Layer] { [layer] + layer.sublayers.flatMap(all) }

    static let widgets: [@Sendable () -> Layer] = [
        { Alert("A", buttons: ["B", "C"]) }, { Prompt("P") }, { Sheet(content: Label("S")) }, { ProgressBar() },
        { ListView([.init("A"), .init("B")]) }, { ScrollView(Button("B")) }, { TextField("T") }, { RingGauge() },
        { Spinner() }, { QRCode("Q") }, { Slider() }, { Toggle() }, { ImageView() },
    ]

    func show(_ widget: Layer) throws -> Kiosk {
        let kiosk = try Kiosk(page: widget is Dialog || widget is Sheet ? Layer() : widget, hasKeyboard: true)
        if let dialog = widget as? Dialog { kiosk.screen.present(dialog) }
        if let sheet = widget as? Sheet { kiosk.screen.present(sheet) }
        kiosk.application.run(for: 0.1)
        return kiosk
    }

    @Test func aCallbackThatOutlivesItsOwnerDoesNothing() {
        var calls = 0
        let lifetime = Lifetime()
        let owner = Layer()
        let callback = lifetime.callback(to: owner) { _ in calls += 1 }
        callback()
        lifetime.end()
        callback()
        #expect(calls == 1)
    }

    @Test(arguments: widgets.indices)
    func aWidgetsPartsOutliveIt(index: Int) throws {
        weak var gone: Layer?
        var parts: [Layer] = []
        do {
            let widget = Self.widgets[index]()
            _ = try show(widget)
            gone = widget
            parts = Array(all(in: widget).dropFirst())
        }
        #expect(gone == nil)
        for part in parts {
            (part as? Button)?.action?()
            let kiosk = try Kiosk(60, 60)
            kiosk.application.run(for: 0)
            kiosk.screen.page = part
            kiosk.screen.touch(.began, at: Point(x: 9, y: 9))
            kiosk.screen.touch(.ended, at: Point(x: 9, y: 9))
        }
    }

    @Test(arguments: widgets.indices)
    func aWidgetSurvivesTheLossOfItsSublayers(index: Int) throws {
        let widget = Self.widgets[index]()
        let kiosk = try show(widget)
        for layer in all(in: widget).reversed() { layer.sublayers = [] }
        (widget as? Sheet)?.content = Layer()
        (widget as? ScrollView)?.content = Layer()
        (widget as? Alert)?.buttons = []
        (widget as? Alert)?.choose(.min)
        kiosk.tap(Point(x: 200, y: 150))
        kiosk.press(.tab, .down, .character("x"), .enter)
        #expect(kiosk.picture().isOpaque)
    }

    @Test func aLayerCannotBePutWithinItself() {
        let outer = Layer()
        let inner = Layer()
        let other = Layer()
        outer.sublayers = [inner]
        inner.sublayers = [outer, other, inner]
        inner.mask = outer
        #expect(inner.sublayers.map(ObjectIdentifier.init) == [ObjectIdentifier(other)])
        #expect(inner.mask == nil)
        let scroll = ScrollView(other)
        scroll.content = Stack(.vertical, [scroll])
        #expect(scroll.content === other)
    }

    @Test(arguments: [0, Double.nan, .infinity])
    func anAbsurdScaleGivesTheUsualOne(scale: Double) throws {
        #expect(try Kiosk(page: Stack(.vertical, [Button("B")])) { $0.scale = scale }.screen.scale == 1)
    }

    @Test func aScreenAndALoopOutliveTheirApplication() throws {
        var kiosk: Kiosk? = try Kiosk(page: Layer())
        weak let application = kiosk?.application
        let (screen, loop, display) = (kiosk!.screen, kiosk!.application.loop, kiosk!.display)
        kiosk?.application.loop.schedule(after: 1) { kiosk = nil }
        loop.run(for: 2)
        #expect(application == nil)
        display.events?.send(.key(.enter))
        screen.page?.fill = .color(.white)
        screen.setNeedsFrame()
        loop.run(for: 1)
        #expect(display.picture()[0, 0] == 0xFFFF_FFFF)
    }

    @Test func settingTheDisplaysCallbacksUnhooksNothing() throws {
        let machine = try FakeMachine()
        defer { machine.shutDown() }
        try machine.boot()
        var calls = (changes: 0, flips: 0)
        machine.runner.host.displays.onChange = { calls.changes += 1 }
        machine.cards["/dev/dri/card0"] = FakeGPU(("HDMI-A-1", 160, 120))
        machine.run(0.5)
        try #require(machine.displayNames == ["HDMI-A-1"])
        machine.runner.host.screens[0].display.onReady = { calls.flips += 1 }
        try machine.send("progress pulse")
        machine.run(1)
        #expect(calls.changes == 1)
        #expect(calls.flips > 30)
    }

    @Test func aCompletionMayActAsInput() throws {
        let button = Button("B")
        let kiosk = try Kiosk(page: button)
        button.$opacity.animate(to: 0.5, Timing(duration: 0.1)) { _ in kiosk.screen.press(.tab) }
        kiosk.settle()
        #expect(button.isFocused)
        #expect(try kiosk.picture() == kiosk.screen.picture())
    }
}
