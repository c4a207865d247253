import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// That keys reach everything, and that the focus goes only where it can be seen.
struct NodeFocusTests {
    func focused(on kiosk: Kiosk) -> String? { kiosk.screen.elements.first(where: \.isFocused)?.label }

    @Test func twoButtonsReachControlsThatAreFarApartInAList() throws {
        let kiosk = try Kiosk.showing {
            List(0..<70) { if $0 % 30 == 0 { Item("Row \($0)") {} } else { Value("Row \($0)", "") } }
        }
        for label in ["Row 0", "Row 30", "Row 60", "Row 0"] { try kiosk.focus(label) }
        try kiosk.focus("Row 60", with: .up)
    }

    @Test(arguments: [false, true]) func twoButtonsGoRoundAListWhoseEndsHaveNoControl(hasButton: Bool) throws {
        let kiosk = try Kiosk.showing {
            if hasButton { Action("Above") {} }
            List(0..<50) { if $0 % 20 == 15 { Item("Row \($0)") {} } else { Value("Row \($0)", "") } }
        }
        for label in ["Row 15", "Row 35", "Row 15", "Row 35"] { try kiosk.focus(label) }
    }

    @Test func twoButtonsShowEveryLineAroundAControl() throws {
        let kiosk = try Kiosk.showing(320, 240) {
            Form {
                for line in 0..<20 { Text("Line \(line)") }
                Action("Middle") {}
                for line in 20..<40 { Text("Line \(line)") }
            }
            Action("Outside") {}
        }
        var seen: Set<String> = []
        for _ in 0..<40 where focused(on: kiosk) != "Outside" {
            for element in kiosk.screen.elements where try (0..<190).contains(kiosk.frame(of: element.layer).center.y) {
                seen.insert(element.label)
            }
            kiosk.press(.down)
        }
        #expect(seen.count == 41 && focused(on: kiosk) == "Outside")
    }

    @Test func afterTheFocusedRowHasGoneTheFocusGoesOnFromWhatIsInSight() throws {
        var numbers = Array(0..<60)
        let kiosk = try Kiosk.showing {
            List(numbers) { number in Item("\(number)") { numbers.removeAll { $0 == number } } }
        }
        try kiosk.activate("30", by: .twoButtons)
        kiosk.press(.down)
        #expect((23...31).contains(focused(on: kiosk).flatMap { Int($0) } ?? 0))
    }

    @Test(arguments: [false, true]) func twoButtonsCloseAnOverlayThatHasNoControl(isSheet: Bool) throws {
        let isOpen = State(wrappedValue: true)
        let kiosk = try Kiosk.showing {
            if isSheet {
                Node.empty.sheet(isOpen: isOpen.projectedValue) { Text("Hours") }
            } else {
                Node.empty.dialog(isOpen: isOpen.projectedValue) { Text("Hours") }
            }
        }
        kiosk.press(.down, .enter)
        #expect(!isOpen.wrappedValue)
    }

    @Test func aSheetScrollsToItsFocus() throws {
        let kiosk = try Kiosk.showing {
            Node.empty.sheet(isOpen: GalleryTests.fixed(true)) { for number in 0..<9 { Action("No. \(number)") {} } }
        }
        try kiosk.focus("No. 8")
        #expect(try kiosk.frame(of: "No. 8").maxY <= 320)
    }

    @Test func aPageAsksForTheFocusOnlyOnceItShows() throws {
        let kiosk = try Kiosk.showing {
            Tabs { for name in ["A", "B"] { Tab("Tab " + name) { Entry(name, GalleryTests.fixed("")).focused() } } }
        }
        #expect(focused(on: kiosk) == "A")
        try kiosk.screen.tap("Tab B")
        #expect(focused(on: kiosk) == "B")
    }

    @Test func aRowDoesNotTakeTheFocusByComingIntoSight() throws {
        let kiosk = try Kiosk.showing { List(0..<40) { Item("\($0)") {}.focused($0 == 12) } }
        for number in 0...13 {
            kiosk.press(.down)
            #expect(focused(on: kiosk) == "\(number)")
        }
    }

    @Test(arguments: [false, true]) func aFieldInTheOtherDirectionHasItsKeyboardOnTheScreen(mirrored: Bool) throws {
        let text = State(wrappedValue: "")
        let kiosk = try Kiosk.showing(mirrored: mirrored, hasKeyboard: true) {
            Entry("Name", text.projectedValue).language(Language(mirrored ? "en" : "ar"))
        }
        for label in ["Name", mirrored ? "q" : "ض"] { try kiosk.screen.tap(label) }
        #expect(text.wrappedValue == (mirrored ? "q" : "ض"))
    }

    @Test func theTabBarMakesRoomForAKeyboard() throws {
        let kiosk = try Kiosk.showing(320, 240, hasKeyboard: true) {
            Tabs { Tab("Tab") { Entry("Name", GalleryTests.fixed("")) } }
        }
        try kiosk.screen.tap("Name")
        #expect(!kiosk.labels.contains("Tab"))
        try kiosk.screen.tap("OK")
        #expect(kiosk.labels == ["Name", "Tab"])
    }
}
