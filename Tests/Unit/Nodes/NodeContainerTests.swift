import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Navigation, tabs, the pager, lists and overlays.
struct NodeContainerTests {
    @Test(arguments: Means.allCases, [false, true]) func navigationGoesInAndOut(means: Means, mirrored: Bool) throws {
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Navigation("Top") { Link("Middle") { Link("Bottom") { Text("Here") } } }
        }
        for label in ["Middle", "Bottom"] { try kiosk.activate(label, by: means) }
        #expect(kiosk.labels == ["Back", "Bottom", "Here"])
        try kiosk.activate("Back", by: means)
        #expect(kiosk.labels == ["Back", "Middle", "Bottom"])
        #expect(try kiosk.screen.find("Bottom").isFocused == (means != .touch))
        kiosk.press(.escape)
        #expect(kiosk.labels == ["Top", "Middle"])
    }

    @Test(arguments: [false, true]) func aPageFollowsASwipeBack(mirrored: Bool) throws {
        let isOpen = State(wrappedValue: true)
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Navigation { Text("First").destination(isOpen: isOpen.projectedValue) { Text("Second") } }
        }
        let second = try kiosk.label("Second")
        let (start, sign) = (Point(x: mirrored ? 470 : 10, y: 200), mirrored ? -1.0 : 1)
        let rest = try kiosk.frame(of: second).x
        kiosk.drag(from: start, to: start + Point(x: 60 * sign, y: 0), seconds: 3)
        #expect(try kiosk.frame(of: second).x == rest + 60 * sign)
        kiosk.screen.touch(.ended, at: start + Point(x: 60 * sign, y: 0))
        kiosk.settle()
        #expect(try kiosk.frame(of: second).x == rest && isOpen.wrappedValue)
        kiosk.swipe(from: start, by: Point(x: 200 * sign, y: 0))
        #expect(kiosk.labels == ["First"] && !isOpen.wrappedValue)
    }

    @Test func closingAPageClosesThoseOverIt() throws {
        let (outer, inner) = (State(wrappedValue: true), State(wrappedValue: true))
        let kiosk = try Kiosk.showing {
            Navigation {
                Text("1").destination(isOpen: outer.projectedValue) {
                    Text("2").destination(isOpen: inner.projectedValue) { Text("3") }
                }
            }
        }
        #expect(kiosk.labels == ["Back", "3"])
        kiosk.change { outer.wrappedValue = false }
        #expect(kiosk.labels == ["1"] && !inner.wrappedValue)
    }

    @Test func aPageThatARowHasOpenedStaysLiveAndOutlastsTheRow() throws {
        var items = [(name: "a", count: 1), (name: "b", count: 2)]
        let kiosk = try Kiosk.showing {
            Navigation { List(items, id: { $0.name }) { item in Link(item.name) { Text("Count \(item.count)") } } }
        }
        try kiosk.screen.tap("b")
        kiosk.change { items[1].count = 3 }
        try kiosk.screen.find("Count 3")
        kiosk.change { items.removeLast() }
        try kiosk.screen.tap("Back")
        #expect(kiosk.labels == ["", "a"])
    }

    @Test func aPageFollowsItsValueAfterTheNodeThatOpenedItHasGone() throws {
        let isOpen = State(wrappedValue: true)
        var isUnpaid = true
        let kiosk = try Kiosk.showing {
            Navigation {
                if isUnpaid { Text("Pay").destination(isOpen: isOpen.projectedValue) { Text("Insert card") } }
            }
        }
        kiosk.change { (isUnpaid, isOpen.wrappedValue) = (false, false) }
        #expect(kiosk.labels == [])
    }

    @Test(arguments: [false, true]) func aRowThatIsPushedOutOfSightKeepsWhatItHasOpened(isDialog: Bool) throws {
        var parcels = (0..<20).map { (number: $0, state: "open") }
        let kiosk = try Kiosk.showing {
            Navigation {
                List(parcels, id: { $0.number }) { parcel in
                    if isDialog {
                        Picker("Box \(parcel.number)", GalleryTests.fixed(0), [parcel.state])
                    } else {
                        Link("Box \(parcel.number)") { Text(parcel.state) }
                    }
                }
            }
        }
        try kiosk.screen.tap("Box 3")
        kiosk.change { parcels.insert(contentsOf: (100..<130).map { ($0, "new") }, at: 0) }
        kiosk.change { parcels[33].state = "collected" }
        #expect(kiosk.labels.contains("collected"))
    }

    @Test(arguments: [false, true]) func anOverlayWhoseValueStaysTrueComesBackWhole(isSheet: Bool) throws {
        let kiosk = try Kiosk.showing {
            if isSheet {
                Node.empty.sheet(isOpen: GalleryTests.fixed(true)) { Text("Paying") }
            } else {
                Node.empty.dialog(isOpen: GalleryTests.fixed(true)) { Text("Paying") }
            }
        }
        kiosk.press(.escape)
        #expect(kiosk.labels == ["Paying"])
    }

    @Test func whatIsDisabledCannotBeChosenInAnAlertOrATabBar() throws {
        let isOpen = State(wrappedValue: true)
        let kiosk = try Kiosk.showing {
            Tabs {
                Tab("One") { Pager(selection: GalleryTests.fixed(9)) { for name in ["A", "B"] { Text(name) } } }
                    .padding()
                Tab("Two") {}.disabled()
            }
            .alert("Pay?", isOpen: isOpen.projectedValue) {
                Action("Pay") {}.disabled()
                Action("Back", role: .cancel) {}
            }
        }
        #expect(try kiosk.labels == ["Pay?", "Back"] && kiosk.screen.find("Back").isFocused)
        kiosk.press(.enter)
        #expect(kiosk.screen.elements.map { $0.label + $0.value } == ["B", "2/2", "Oneselected", "Two"])
        #expect(try !kiosk.screen.find("Two").isEnabled)
    }

    @Test func aLinkWithNoNavigationSaysSo() throws {
        let kiosk = try Kiosk.showing { Link("Lost") { Text("Page") } }
        try kiosk.screen.tap("Lost")
        #expect(kiosk.log.problems.count == 1 && kiosk.log.problems[0].contains("no Navigation"))
    }

    @Test(arguments: Means.allCases, [false, true]) func tabsKeepTheirPages(means: Means, mirrored: Bool) throws {
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Tabs {
                Tab("One") { Remember(false) { Switch("Flag", $0) } }
                Tab("Two", icon: .gear) { Text("Second page") }
            }
        }
        #expect(try (kiosk.frame(of: "One").x > kiosk.frame(of: "Two").x) == mirrored)
        for label in ["Flag", "Two"] { try kiosk.activate(label, by: means) }
        #expect(kiosk.screen.elements.map { $0.label + $0.value } == ["Second page", "One", "Twoselected"])
        try kiosk.activate("One", by: means)
        #expect(try kiosk.screen.find("Flag").value == "on")
    }

    @Test(arguments: Means.allCases, [false, true]) func aPagerTurns(means: Means, mirrored: Bool) throws {
        let page = State(wrappedValue: 0)
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Pager(selection: page.projectedValue, label: "Offers") { for name in ["A", "B", "C"] { Text(name) } }
        }
        let forwards: Key = mirrored ? .left : .right
        switch means {
        case .touch:
            for _ in 0..<3 { kiosk.swipe(from: Point(x: 240, y: 100), by: Point(x: mirrored ? 150 : -150, y: 0)) }
        case .keyboard: kiosk.press(.tab, forwards, forwards, forwards)
        case .twoButtons: kiosk.press(.down, .enter, .down, .enter)
        }
        #expect(page.wrappedValue == 2 && kiosk.screen.elements.map { $0.label + $0.value } == ["C", "Offers3/3"])
    }

    @Test(arguments: Means.allCases, [false, true]) func aRowScrollsSideways(means: Means, mirrored: Bool) throws {
        var picked: Int?
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Scroll(.horizontal) { for number in 0..<15 { Action("No. \(number)") { picked = number } } }
        }
        if means == .touch {
            kiosk.swipe(from: try kiosk.frame(of: "No. 3").center, by: Point(x: mirrored ? 100 : -100, y: 0))
            #expect(kiosk.shown(ScrollView.self)[0].offset > 80 && picked == nil)
        }
        try kiosk.activate("No. 14", by: means)
        #expect(try picked == 14 && (0...480).contains(kiosk.frame(of: "No. 14").center.x))
    }

    @Test func aListOfAMillionMakesFewRowsOfAnyHeight() throws {
        var picked: Int?
        let kiosk = try Kiosk.showing {
            List(0..<1_000_000) { number in
                Item("Row \(number)") { picked = number }.size(height: number % 2 == 0 ? 50 : 90)
            }
        }
        #expect(kiosk.screen.elements.count < 12)
        #expect(try kiosk.frame(of: "Row 3").y - kiosk.frame(of: "Row 0").y == 193)
        try kiosk.activate("Row 20", by: .twoButtons)
        #expect(try picked == 20 && kiosk.frame(of: "Row 20").maxY <= 320)
        kiosk.press(.end)
        #expect(try abs(kiosk.frame(of: "Row 999999").maxY - 320) <= 1)
    }

    @Test func aListKeepsItsPlaceWhenRowsComeAbove() throws {
        var numbers = Array(100..<200)
        let kiosk = try Kiosk.showing { List(numbers) { Text("Row \($0)") } }
        kiosk.press(.pageDown)
        let before = kiosk.screen.elements.first { $0.label == "Row 110" }?.layer
        let y = try kiosk.frame(of: "Row 110").y
        kiosk.change { numbers = Array(50..<200) }
        #expect(try kiosk.frame(of: "Row 110").y == y && kiosk.screen.find("Row 110").layer === before)
        kiosk.change { numbers = [] }
        #expect(kiosk.labels == [""])
    }

    @Test func textsOfTwoSizesShareABaseline() throws {
        let kiosk = try Kiosk.showing {
            Row(alignment: .baseline) {
                Text("H").font(size: 60).color(Color(hex: 0xFF0000))
                Text("H").font(size: 24).color(Color(hex: 0x00FF00)).padding(7)
            }
        }
        let picture = kiosk.picture()
        #expect(picture.area(of: 0xFFFF_0000).maxY == picture.area(of: 0xFF00_FF00).maxY)
    }

    @Test(arguments: Means.allCases) func anAlertAnswersOnceAndCanAskAgainAtOnce(means: Means) throws {
        let isOpen = State(wrappedValue: true)
        var answers: [String] = []
        let kiosk = try Kiosk.showing {
            Text("Page").alert("Sure?", isOpen: isOpen.projectedValue) {
                Action("Erase", role: .destructive) {
                    answers.append("erase")
                    isOpen.wrappedValue = true
                }
                Action("Keep", role: .cancel) { answers.append("keep") }
            }
        }
        if means == .touch { try kiosk.screen.tap("Erase") } else { kiosk.press(.down, .enter) }
        #expect(kiosk.labels == ["Sure?", "Erase", "Keep"])
        if means == .touch { try kiosk.screen.tap("Keep") } else { kiosk.press(means == .keyboard ? .escape : .enter) }
        #expect(answers == ["erase", "keep"] && kiosk.labels == ["Page"] && !isOpen.wrappedValue)
    }

    @Test(arguments: ["alert", "dialog", "sheet"]) func anOverlayAndItsValueFollowEachOther(kind: String) throws {
        let isOpen = State(wrappedValue: false)
        var (text, hasOwner) = ("One", true)
        let kiosk = try Kiosk.showing {
            Text(isOpen.wrappedValue ? "Open" : "Closed")
            if hasOwner && kind == "alert" { Node.empty.alert(text, isOpen: isOpen.projectedValue) }
            if hasOwner && kind == "dialog" { Node.empty.dialog(isOpen: isOpen.projectedValue) { Text(text) } }
            if hasOwner && kind == "sheet" { Node.empty.sheet(isOpen: isOpen.projectedValue) { Text(text) } }
        }
        kiosk.change { isOpen.wrappedValue = true }
        kiosk.change { text = "Two" }
        #expect(kiosk.labels.first == "Two")
        kiosk.press(.escape)
        #expect(kiosk.shown(Label.self).map(\.string) == ["Closed"])
        for close in [{ isOpen.wrappedValue = false }, { hasOwner = false }] {
            kiosk.change { isOpen.wrappedValue = true }
            #expect(kiosk.labels.first == "Two")
            kiosk.change(close)
            #expect(!kiosk.labels.contains("Two"))
        }
    }
}
