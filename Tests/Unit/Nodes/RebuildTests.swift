import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// What lasts when nodes are made afresh, and what a rebuild draws.
struct RebuildTests {
    @Test func aHandlerIsFollowedByARebuildAndAStillScreenByNone() throws {
        var (count, builds) = (0, 0)
        func counted(_ node: Node) -> Node {
            builds += 1
            return node
        }
        let kiosk = try Kiosk.showing {
            counted(Text("\(count) taps"))
            Action("Tap") { count += 1 }
            Busy()
        }
        try kiosk.screen.tap("Tap")
        kiosk.application.loop.schedule(after: 1) { count += 10 }
        kiosk.settle()
        #expect(kiosk.labels.first == "11 taps")
        kiosk.settle()
        let (buildsBefore, framesBefore) = (builds, kiosk.screen.frameCount)
        kiosk.application.loop.run(for: 0.5)
        #expect(builds == buildsBefore)
        #expect(kiosk.screen.frameCount > framesBefore + 10)
    }

    @Test(arguments: GalleryTests.Page.allCases.filter { $0 != .entries })
    func aStillPageCostsNothing(page: GalleryTests.Page) throws {
        let kiosk = try GalleryTests.kiosk(page, 480, 320, theme: .dark)
        kiosk.settle()
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func oneChangeAmongManyDrawsOnlyThatChange() throws {
        var values = Array(100..<400)
        let kiosk = try Kiosk.showing(1280, 800) {
            Grid(columns: 15, spacing: 1) { for value in values { Text("\(value)") } }
        }
        let frames = kiosk.screen.frameCount
        kiosk.change {}
        #expect(kiosk.screen.frameCount == frames)
        kiosk.change { values[137] = 999 }
        #expect(kiosk.screen.frameCount == frames + 1)
        #expect(try kiosk.frame(of: "999").surrounds(kiosk.display.lastDamage.bounds.rect))
    }

    @Test func theFocusTheCaretAndTheScrollPositionOutlastChangesAroundThem() throws {
        let text = State(wrappedValue: "ac")
        var showsBanner = false
        let kiosk = try Kiosk.showing {
            if showsBanner { Text("Offline") }
            Form {
                for index in 0..<20 { Text("Line \(index)") }
                Entry("Name", text.projectedValue)
            }
        }
        try kiosk.focus("Name")
        kiosk.press(.left)
        let scrollView = try #require(kiosk.shown(ScrollView.self).first)
        #expect(scrollView.offset > 100)
        kiosk.change { showsBanner = true }
        kiosk.application.theme = .light
        kiosk.screen.type("b")
        #expect(text.wrappedValue == "abc")
        #expect(kiosk.shown(ScrollView.self).first === scrollView && scrollView.offset > 100)
    }

    @Test(arguments: [false, true]) func aPressOutlastsARebuildButNotItsItem(isRemoved: Bool) throws {
        var (names, pressed) = (["a", "b"], [String]())
        let kiosk = try Kiosk.showing { Each(names) { name in Action(name) { pressed.append(name) } }.size(width: 100) }
        let point = try kiosk.frame(of: "b").center
        kiosk.screen.touch(.began, at: point)
        kiosk.change { names = isRemoved ? ["a", "c"] : ["z", "b"] }
        kiosk.screen.touch(.ended, at: point)
        #expect(pressed == (isRemoved ? [] : ["b"]))
    }

    @Test func keyedItemsTakeTheirStateWithThem() throws {
        var names = ["a", "b", "c"]
        let kiosk = try Kiosk.showing { Section { Each(names) { name in Remember(false) { Switch(name, $0) } } } }
        try kiosk.screen.tap("b")
        kiosk.change { names = ["b", "d", "a", "a"] }
        #expect(kiosk.screen.elements.map { $0.label + $0.value } == ["bon", "doff", "aoff", "aoff"])
        kiosk.change { names = ["d"] }
        kiosk.change { names = ["d", "b"] }
        #expect(try kiosk.screen.find("b").value == "off")
    }

    @Test(arguments: [false, true]) func aNewNodeFadesInAndItsNeighboursGlide(reducesMotion: Bool) throws {
        var isOpen = false
        let kiosk = try Kiosk.showing {
            Column { if isOpen { Text("New").size(height: 100) } }
            Text("Old")
            Gap()
        }
        kiosk.application.theme?.reducesMotion = reducesMotion
        let old = try kiosk.screen.find("Old").layer
        let start = try kiosk.frame(of: old).y
        isOpen = true
        kiosk.application.run(for: 0.1)
        let (moved, opacity) = (try kiosk.frame(of: old).y - start, try kiosk.label("New").opacity)
        #expect(
            reducesMotion ? moved == 100 && opacity == 1 : (5...95).contains(moved) && (0.05...0.95).contains(opacity))
        kiosk.settle()
        #expect(try kiosk.frame(of: old).y - start == 100)
        kiosk.change { isOpen = false }
        #expect(kiosk.shown(Label.self).map(\.string) == ["Old"])
    }

    @Test func aControlShowsWhatItsBindingSaysAndNotWhatWasAskedFor() throws {
        var text = ""
        let kiosk = try Kiosk.showing {
            Switch("Locked", Binding(get: { true }, set: { _ in }))
            Entry("Code", Binding(get: { text }, set: { text = $0.uppercased() }))
        }
        try kiosk.screen.tap("Locked")
        try kiosk.screen.tap("Code")
        kiosk.screen.type("ab")
        #expect(kiosk.screen.elements.map(\.value) == ["on", "AB"])
    }

    @Test func nodesAndLayersMix() throws {
        var (isLeft, color, made, presses) = (true, Color.white, 0, 0)
        let kept = Button("Kept") { presses += 1 }
        let nodes = NodeView {
            Row {
                if isLeft { kept }
                Node(make: { () -> Layer in
                    made += 1
                    return Layer()
                }) { $0.fill = .color(color) }.size(width: 40, height: 40).label("Swatch")
                if !isLeft { kept }
            }
        }
        let kiosk = try Kiosk(page: Stack(.vertical, [Label("Above"), nodes, Spacer()]))
        #expect(try kiosk.frame(of: "Kept").x < kiosk.frame(of: "Swatch").x)
        kiosk.change { (isLeft, color) = (false, Color(hex: 0xFF0000)) }
        let swatch = try kiosk.frame(of: "Swatch")
        #expect(try kiosk.frame(of: "Kept").x > swatch.x && swatch.y < 40)
        #expect(kiosk.picture()[Int(swatch.center.x), Int(swatch.center.y)] == 0xFFFF_0000)
        try kiosk.screen.tap("Kept")
        #expect((made, presses) == (1, 1))
    }

    @Test(arguments: GalleryTests.Page.allCases, [false, true])
    func noLayerOrStateOutlivesItsPage(page: GalleryTests.Page, isReplacedWhole: Bool) throws {
        final class Watcher { weak var object: AnyObject? }
        var shows = true
        let kiosk = try Kiosk.showing(hasKeyboard: true) {
            if shows {
                Tabs {
                    Tab("First") { GalleryTests.node(for: page) }
                    Tab("Second") { List(0..<100) { Link("Row \($0)") { Text("Detail") } } }
                }
            }
        }
        if page == .picker { try kiosk.screen.tap("Paper") }
        let watchers = kiosk.shown(Layer.self).filter { $0 is Control || $0 is Label || $0 is ScrollView }.map {
            layer in
            let watcher = Watcher()
            watcher.object = layer
            return watcher
        }
        kiosk.change { if isReplacedWhole { kiosk.screen.page = nil } else { shows = false } }
        kiosk.settle()
        #expect(watchers.count > 3)
        #expect(watchers.compactMap { $0.object.map { "\(type(of: $0))" } } == [])
    }
}
