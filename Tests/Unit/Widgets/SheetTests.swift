import Sheen
import SheenProtocol
import Testing

@testable import SheenSplash
@testable import SheenTestSupport

struct SheetTests {
    let stage: Stage

    init() throws { stage = try Stage((400, 600)) { $0.scale = 1 } }

    var sheets: [Sheet] { stage.screen.presenter.sheets }
    var detents: [String?] { stage.status["overlays"].elements.map { $0["detent"].string } }

    @Test(arguments: [
        ("drag 200 320 200 260 --seconds 3", "medium"), ("drag 200 320 200 160 --seconds 3", "large"),
        ("drag 200 320 200 280 --seconds 0.05", "large"),
        ("drag 200 320 200 400 --seconds 3", "medium"), ("drag 200 320 200 360 --seconds 0.05", nil),
        ("tap 200 100", nil), ("key escape", nil), ("key up", "large"),
    ])
    func itGoesWhereADragWasHeading(gesture: String, detent: String?) throws {
        try stage.play("sheet S", "sync", gesture)
        #expect(detents == (detent.map { [$0] } ?? []))
        #expect(sheets.map(\.frame.y) == (detent.map { [$0 == "large" ? 48 : 300] } ?? []))
    }

    @Test func itFollowsTheFingerAndResistsPastTheTop() throws {
        try stage.play("sheet S")
        stage.screen.touch(.began, at: Point(x: 200, y: 590))
        for (y, top) in [(500.0, 210.0), (238, 48 - 48 * (1 - 1 / (0.55 * 100 / 48 + 1)))] {
            stage.screen.touch(.moved, at: Point(x: 200, y: y))
            #expect(abs(600 - sheets[0].height - top) < 1e-9)
        }
        stage.screen.touch(.cancelled, at: .zero)
        try stage.play()
        #expect(sheets[0].frame.y == 300)
    }

    @Test func stackingScalesBackOnlyWhatIsDirectlyBehind() throws {
        try stage.play("sheet One --radius 40")
        #expect(stage.screen.content.scale == 1)
        try stage.play("sheet Two")
        #expect(detents == ["large", "medium"])
        #expect(sheets[0].scale == 1)
        #expect(abs(stage.screen.content.scale - 0.9165) < 1e-9)
        #expect(abs(stage.screen.content.cornerRadius - 40) < 1e-9)
        try stage.play("detent large")
        #expect(abs(sheets[0].scale - 0.9165) < 1e-9)
        #expect(abs(stage.screen.content.scale - 0.9165) < 1e-9)
        try stage.play("dismiss")
        #expect(detents == ["medium"])
        #expect(stage.screen.content.scale == 1)
    }

    @Test func changesAnimateTogether() throws {
        try stage.play("sheet S --id s --radius 0", "sync", "sheet S --id s --radius 60 --detent large", "sleep 0.1")
        #expect((5...55).contains(sheets[0].cornerRadius))
        #expect((310...540).contains(sheets[0].height))
    }

    @Test(arguments: [Sheet.Detent.medium, .large])
    func inputPassesBehindOnlyAtTheUndimmedDetent(detent: Sheet.Detent) throws {
        let application = try Application(
            .init(displays: .only(MemoryDisplay(width: 400, height: 600))), clock: .manual)
        var presses = 0
        application.onScreen = { screen in
            let button = Button("Behind") { presses += 1 }
            let sheet = Sheet()
            button.frame = screen.content.bounds
            screen.content.fill = .color(.white)
            sheet.largestUndimmedDetent = .medium
            sheet.detent = detent
            sheet.isDismissible = false
            screen.content.sublayers = [button]
            screen.present(sheet)
        }
        application.run(for: 2)
        let screen = application.screens[0]
        for phase in [Touch.Phase.began, .ended] { screen.touch(phase, at: Point(x: 200, y: 44)) }
        #expect(presses == (detent == .medium ? 1 : 0))
        #expect((try screen.picture()[200, 40] == 0xFFDC_DFE5) == (detent == .medium))
    }

    @Test func escapeOrASwipeOpensTheDetailsUnlessForbidden() throws {
        for gesture in ["key escape", "drag 200 550 200 400"] {
            let allowed = try Stage((400, 600))
            let forbidden = try Stage((400, 600), details: false)
            for stage in [allowed, forbidden] { try stage.play(gesture) }
            #expect(allowed.status["overlays"].elements.map { $0["id"].string } == ["details"])
            #expect(forbidden.status["overlays"].elements.isEmpty)
        }
    }

    @Test func theLogFollowsItsEndUntilItIsScrolledBack() throws {
        try stage.play((1...2100).map { "log line \($0)" } + ["sheet Details --log"])
        let scroll = try #require(sheets[0].content as? SheetContent).scrollView
        #expect(stage.runner.model.splash.details.lines.count == 2000)
        #expect(scroll.offset == scroll.offsets.upperBound)
        let atEnd = try stage.picture()
        try stage.play("log one more")
        #expect(try stage.picture() != atEnd)
        try stage.play("drag 200 400 200 550")
        let scrolledBack = try stage.picture().cropped(to: PixelRect(x: 0, y: 300, width: 380, height: 300))
        try stage.play("log and another")
        #expect(detents == ["medium"])
        #expect(scroll.offset < scroll.offsets.upperBound - 150)
        #expect(try stage.picture().cropped(to: PixelRect(x: 0, y: 300, width: 380, height: 300)) == scrolledBack)
    }

    @Test func thePlaygroundsControlsChangeItsSheet() throws {
        try stage.play("sheet P --playground --detent large")
        let rows = sheets[0].content.descendants.filter { $0 is Control }
        let places = rows.map { stage.screen.scene.root.frame(of: $0)!.center }
        try stage.play(
            ["drag \(places[0].x) \(places[0].y) 399 \(places[0].y + 80)"] + places[1...3].map { "tap \($0.x) \($0.y)" }
        )
        #expect(sheets[0].cornerRadius == 60)
        #expect(!sheets[0].showsGrabber)
        #expect(sheets[0].isEdgeAttached)
        #expect(sheets[0].largestUndimmedDetent == .medium)
        try stage.play("tap \(places[4].x) \(places[4].y)")
        #expect(sheets.count == 2)
        #expect(sheets[1].fill != sheets[0].fill)
    }
}
