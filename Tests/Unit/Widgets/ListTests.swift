import Sheen
import Testing

@testable import SheenTestSupport

final class ListTests {
    var asked: [Int] = []
    var selected: [Int] = []

    func makeList(_ count: Int) -> ListView {
        let list = ListView(count: count) { [unowned self] index in
            asked.append(index)
            return .init("Row \(index)")
        }
        list.onSelect = { [unowned self] in selected.append($0) }
        return list
    }

    @Test func aLongListDoesTheSameWorkAsAShortOne() throws {
        let results = try [20, 10_000].map { count in
            asked = []
            let kiosk = try Kiosk(page: makeList(count))
            kiosk.drag(from: Point(x: 50, y: 290), to: Point(x: 50, y: 10), seconds: 2)
            kiosk.settle()
            return (asked: asked, layers: kiosk.shown(Layer.self).count)
        }
        #expect(results[0] == results[1])
        let pressedRow = 6
        #expect(
            results[1].asked == Array(0..<8) + [pressedRow] + Array(8..<14),
            "each row is built once, as it comes into sight")
    }

    @Test func aTapSelectsTheRowUnderItAnywhereInTheList() throws {
        let list = makeList(10_000)
        let kiosk = try Kiosk(page: list)
        try kiosk.tap("Row 2")
        list.reveal(row: 9_999)
        kiosk.settle()
        #expect(try kiosk.frame(of: kiosk.label("Row 9999")).center.y == 278)
        try kiosk.tap("Row 9998")
        #expect(selected == [2, 9_998])
        #expect(kiosk.shown(PathLayer.self).count == 1)
    }

    @Test func aFlingCoastsAndATouchThatStopsItSelectsNothing() throws {
        let kiosk = try Kiosk(page: makeList(1000))
        let scroll = kiosk.shown(ScrollView.self)[0]
        kiosk.drag(from: Point(x: 50, y: 250), to: Point(x: 50, y: 50), seconds: 0.1)
        kiosk.screen.touch(.ended, at: Point(x: 50, y: 50))
        kiosk.application.run(for: 0.2)
        let offset = scroll.offset
        #expect(offset > 400)
        kiosk.tap(Point(x: 50, y: 100))
        #expect(abs(scroll.offset - offset) < 40)
        #expect(selected.isEmpty)
    }

    @Test func aPullPastTheEndMeetsResistanceAndSpringsBack() throws {
        let kiosk = try Kiosk(page: makeList(1000))
        let scroll = kiosk.shown(ScrollView.self)[0]
        kiosk.drag(from: Point(x: 50, y: 50), to: Point(x: 50, y: 250), seconds: 1)
        #expect(abs(scroll.offset + 300 * (1 - 1 / (0.55 * 200 / 300 + 1))) < 1e-6)
        kiosk.screen.touch(.ended, at: Point(x: 50, y: 250))
        kiosk.settle()
        #expect(scroll.offset == 0)
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func keysWalkTheRowsAndThenLeaveTheList() throws {
        let next = Button("Next")
        let kiosk = try Kiosk(page: Stack(.vertical, [makeList(50), next]))
        kiosk.press(.down, .down, .enter, .pageDown, .enter, .end, .enter)
        #expect(selected == [1, 5, 49])
        #expect(try kiosk.frame(of: kiosk.label("Row 49")).maxY < 262)
        kiosk.press(.down)
        #expect(next.isFocused)
        kiosk.press(.down, .enter)
        #expect(selected.last == 0)
        #expect(try kiosk.frame(of: kiosk.label("Row 0")).y > 0)
    }

    @Test func newRowsReplaceTheOldAndDropASelectionThatHasGone() throws {
        let list = makeList(1000)
        let kiosk = try Kiosk(page: list)
        list.selection = 900
        list.reveal(row: 900)
        kiosk.settle()
        list.setRows([.init("One", detail: "more"), .init("Two")])
        kiosk.settle()
        #expect(list.selection == nil)
        #expect(Set(kiosk.shown(Label.self).map(\.string)) == ["One", "more", "Two"])
        kiosk.tap(Point(x: 50, y: 200))
        list.setRows([])
        kiosk.press(.tab, .down, .enter)
        #expect(selected.isEmpty)
    }

    @Test func aListThatIsAloneGoesRoundInSight() throws {
        let kiosk = try Kiosk(page: makeList(50))
        kiosk.press(.tab, .end, .down)
        #expect(try kiosk.frame(of: kiosk.label("Row 0")).y > 0)
    }

    @Test(arguments: ["Row 0", "Another"])
    func aRowThatIsReplacedUnderTheFingerIsNotSelected(title: String) throws {
        let list = makeList(3)
        let kiosk = try Kiosk(page: list)
        kiosk.screen.touch(.began, at: Point(x: 9, y: 9))
        list.setRows([.init(title, detail: "A stronger signal")])
        kiosk.screen.touch(.ended, at: Point(x: 9, y: 9))
        #expect(selected == (title == "Row 0" ? [0] : []))
    }

    @Test func aSubclassBringsItsOwnRows() throws {
        final class Greys: ListView {
            override func makeRow() -> Layer { Layer() }
            override func show(row index: Int, in layer: Layer) {
                layer.fill = .color(Color(grey: Double(index) / 255))
            }
        }
        let picture = try Kiosk(page: Greys(count: 200) { _ in .init("") }).picture()
        #expect(picture[100, 3 * 44 + 5] == 0xFF03_0303)
    }
}
