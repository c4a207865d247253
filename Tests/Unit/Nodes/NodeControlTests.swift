import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Each control by touch, by keyboard and by two buttons, in both directions.
struct NodeControlTests {
    @Test(arguments: Means.allCases, [false, true]) func buttonsRowsSwitchesAndLinks(means: Means, mirrored: Bool)
        throws
    {
        var events: [String] = []
        let isOn = State(wrappedValue: false)
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Form {
                Action("Button") { events.append("button") }
                Action("Off") { events.append("off") }.disabled()
                Symbol(.bell).label("Bell").onTap { events.append("bell") }
                Text(markdown: "Read the [terms](t) first") { events.append($0) }
                Section {
                    Switch("Sound", isOn.projectedValue)
                    Item("Row") { events.append("row") }
                    Action("Erase", role: .destructive) { events.append("erase") }
                }
            }
        }
        for label in ["Button", "Bell", "terms", "Sound", "Row", "Erase"] { try kiosk.activate(label, by: means) }
        #expect(events == ["button", "bell", "t", "row", "erase"] && isOn.wrappedValue)
        #expect(try !kiosk.screen.find("Off").isEnabled)
    }

    @Test(arguments: Means.allCases, [false, true]) func aSliderKeepsToItsStepsAndCommitsOnce(
        means: Means, mirrored: Bool
    ) throws {
        let amperes = State(wrappedValue: 10.0)
        var commits: [Double] = []
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Slide("Current", amperes.projectedValue, in: 0...20, step: 5, unit: "A") { commits.append($0) }
        }
        switch means {
        case .touch:
            let frame = try kiosk.frame(of: "Current")
            let end = frame.center + Point(x: frame.width * (mirrored ? 0.2 : -0.2), y: 0)
            kiosk.drag(from: frame.center, to: end, seconds: 0.3)
            #expect(amperes.wrappedValue == 5 && commits == [])
            kiosk.screen.touch(.ended, at: end)
        case .keyboard: kiosk.press(.tab, mirrored ? .right : .left)
        case .twoButtons:
            // The draft goes round through the maximum, which must never reach the machine.
            kiosk.press(.down, .enter, .down, .down, .down)
            #expect(try kiosk.screen.find("Current").value == "20 A" && amperes.wrappedValue == 10)
            kiosk.press(.down, .down, .down, .enter)
        }
        #expect(try commits == [5] && amperes.wrappedValue == 5 && kiosk.screen.find("Current").value == "5 A")
    }

    @Test(arguments: Means.allCases, [false, true]) func stepperAndSegments(means: Means, mirrored: Bool) throws {
        let (copies, mode) = (State(wrappedValue: 2), State(wrappedValue: "eco"))
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Stepper("Copies", copies.projectedValue, in: 1...3)
            Segments("Mode", mode.projectedValue, [("eco", "Eco"), ("fast", "Fast")])
        }
        let forwards: Key = mirrored ? .left : .right
        switch means {
        case .touch: for label in ["+", "+", "Fast"] { try kiosk.screen.tap(label) }
        case .keyboard: kiosk.press(.tab, forwards, forwards, .tab, forwards)
        case .twoButtons: kiosk.press(.down, .enter, .down, .down, .enter, .down, .enter, .down, .enter)
        }
        #expect((copies.wrappedValue, mode.wrappedValue) == (3, "fast"))
        #expect(try ["Copies", "Mode", "Fast"].map { try kiosk.screen.find($0).value } == ["3", "Fast", "selected"])
    }

    @Test func aSteppersButtonRepeatsWhileItIsHeld() throws {
        let count = State(wrappedValue: 0)
        let kiosk = try Kiosk.showing { Stepper("Count", count.projectedValue, in: 0...100) }
        let point = try kiosk.frame(of: "+").center
        kiosk.screen.touch(.began, at: point)
        kiosk.application.run(for: 1.5)
        kiosk.screen.touch(.ended, at: point)
        let atRelease = count.wrappedValue
        kiosk.settle()
        #expect((8...11).contains(atRelease) && count.wrappedValue == atRelease)
    }

    @Test(arguments: Means.allCases, [false, true]) func pickers(means: Means, mirrored: Bool) throws {
        let paper = State(wrappedValue: 0)
        let day = State(wrappedValue: CalendarDay(year: 2028, month: 3, day: 31))
        let time = State(wrappedValue: TimeOfDay(hour: 0, minute: 30))
        let kiosk = try Kiosk.showing(320, 240, mirrored: mirrored) {
            Section {
                Picker("Paper", paper.projectedValue, (0..<12).map { "Kind \($0)" })
                DatePicker("Day", day.projectedValue)
                TimePicker("Time", time.projectedValue)
            }
        }
        func stepDown(_ wheel: String) throws {
            guard means != .touch else { return try kiosk.screen.tap("-", in: wheel) }
            try kiosk.focus(wheel)
            if means == .keyboard { kiosk.press(.left) } else { kiosk.press(.enter, .down, .enter) }
        }
        for label in ["Paper", "Kind 9", "Day"] { try kiosk.activate(label, by: means) }
        try stepDown("Month")
        #expect(day.wrappedValue.month == 3)
        for label in ["OK", "Time"] { try kiosk.activate(label, by: means) }
        try stepDown("Minute")
        for label in ["Cancel", "Time"] { try kiosk.activate(label, by: means) }
        try stepDown("Hour")
        try kiosk.activate("OK", by: means)
        #expect(kiosk.screen.elements.map(\.value) == ["Kind 9", "2028-02-29", "23:30"])
    }

    @Test(arguments: Means.allCases, [false, true]) func aKeypad(means: Means, mirrored: Bool) throws {
        let code = State(wrappedValue: "")
        var submitted: [String] = []
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Keypad(code.projectedValue, maximumLength: 3) { submitted.append(code.wrappedValue) }
        }
        #expect(try kiosk.frame(of: "1").x < kiosk.frame(of: "3").x)
        if means == .keyboard {
            kiosk.screen.type("47x19")
            kiosk.press(.backspace)
        } else {
            for label in ["4", "7", "1", "9", "Del"] { try kiosk.activate(label, by: means) }
        }
        try kiosk.activate("OK", by: means)
        #expect(submitted == ["47"])
    }

    @Test(arguments: Means.allCases, [(320, 240), (800, 480)]) func aFieldForANumber(means: Means, size: (Int, Int))
        throws
    {
        let limit = State<Double?>(wrappedValue: 1)
        let kiosk = try Kiosk.showing(size.0, size.1, hasKeyboard: means == .touch) {
            Form { Entry("Limit", limit.projectedValue, in: 0...50, decimals: 0) }
        }
        switch means {
        case .touch:
            for label in ["Limit", "2"] { try kiosk.screen.tap(label) }
            #expect(!kiosk.labels.contains("q"))
            try kiosk.screen.tap("OK")
        case .keyboard:
            kiosk.press(.tab)
            kiosk.screen.type("x2")
            kiosk.screen.focusedControl = nil
        case .twoButtons:
            kiosk.press(.down, .enter, .down, .down, .enter, .up, .up, .enter)
            #expect(!kiosk.labels.contains("2"))
        }
        #expect(try limit.wrappedValue == 12 && kiosk.screen.find("Limit").value == "12")
    }

    @Test func aNumberOutOfRangeIsNoNumberAndStaysInSight() throws {
        let amount = State<Double?>(wrappedValue: nil)
        let kiosk = try Kiosk.showing { Entry("Amount", amount.projectedValue, in: 0...100, decimals: 2).focused() }
        kiosk.screen.type("150")
        kiosk.screen.focusedControl = nil
        #expect(try amount.wrappedValue == nil && kiosk.screen.find("Amount").value == "150")
        kiosk.change { amount.wrappedValue = 7.5 }
        #expect(try kiosk.screen.find("Amount").value == "7.50")
        kiosk.change { amount.wrappedValue = nil }
        #expect(try kiosk.screen.find("Amount").value == "")
    }

    @Test func aKeypadLeavesAFieldItsKeysAndEnterSubmitsWhatWasTyped() throws {
        let (name, code) = (State(wrappedValue: ""), State(wrappedValue: ""))
        var submitted: [String] = []
        let kiosk = try Kiosk.showing {
            Entry("Name", name.projectedValue).focused()
            Keypad(code.projectedValue) { submitted.append(code.wrappedValue) }
        }
        kiosk.screen.type("a12")
        kiosk.press(.backspace, .tab)
        kiosk.screen.type("34")
        kiosk.press(.enter)
        #expect(name.wrappedValue == "a1" && submitted == ["34"])
    }

    @Test func wholeNumbersMayBeLarge() throws {
        let count = State(wrappedValue: 150_000_000)
        let kiosk = try Kiosk.showing {
            Stepper("Count", count.projectedValue, in: 0...1_000_000_000)
            Slide("Slide", count.projectedValue, in: 0...1_000_000_000)
        }
        try kiosk.screen.tap("+")
        try kiosk.focus("Slide")
        kiosk.press(.right)
        #expect(count.wrappedValue == 150_000_002)
    }

    @Test func aPickersFocusStaysOnItsOptionWhenOthersGo() throws {
        var names = ["Ann", "Bob", "Cy"]
        let chosen = State(wrappedValue: "Cy")
        let kiosk = try Kiosk.showing { Picker("Who", chosen.projectedValue, names.map { ($0, $0) }) }
        try kiosk.screen.tap("Who")
        kiosk.press(.up)
        kiosk.change { names.removeFirst() }
        kiosk.press(.enter)
        #expect(chosen.wrappedValue == "Bob")
    }

    @Test func gesturesAddToWhatAControlDoes() throws {
        var events: [String] = []
        let kiosk = try Kiosk.showing {
            Action("Hold") { events.append("tap") }.onLongPress { events.append("long") }
            Switch("Flag", GalleryTests.fixed(true)).onSwipe(.leading) { events.append("swipe") }
            Item("Row") { events.append("row") }.onTap { events.append("too") }
        }
        let point = try kiosk.frame(of: "Hold").center
        kiosk.screen.touch(.began, at: point)
        kiosk.application.run(for: 0.7)
        kiosk.screen.touch(.ended, at: point)
        try kiosk.screen.tap("Hold")
        kiosk.press(.down, .enter, .down, .down, .enter)
        #expect(events == ["long", "tap", "tap", "row", "too"])
    }

    @Test func aSecretHasNoValueAndAWrongAddressShowsOnlyAfterTheFocusHasLeft() throws {
        let (pin, address) = (State(wrappedValue: ""), State(wrappedValue: ""))
        let kiosk = try Kiosk.showing {
            Entry("Address", address.projectedValue, kind: .ipv4)
            Entry("PIN", pin.projectedValue, kind: .pin)
        }
        let field = try #require(kiosk.screen.find("Address").layer as? TextField)
        kiosk.press(.tab)
        kiosk.screen.type("10.0.a0.256")
        #expect(!field.showsError)
        kiosk.press(.tab)
        kiosk.screen.type("12a3")
        #expect(field.showsError && pin.wrappedValue == "123")
        #expect(kiosk.screen.elements.map(\.value) == ["10.0.0.256", ""])
    }

    @Test(arguments: [false, true]) func gestures(mirrored: Bool) throws {
        var events: [String] = []
        let kiosk = try Kiosk.showing(mirrored: mirrored) {
            Scroll {
                Text("Card").size(height: 100).onTap { events.append("tap") }.onLongPress { events.append("long") }
                    .onSwipe(.leading) { events.append("leading") }.onSwipe(.trailing) { events.append("trailing") }
                Gap().size(height: 900)
            }
        }
        let (point, sign) = (try kiosk.frame(of: "Card").center, mirrored ? -1.0 : 1)
        kiosk.tap(point)
        kiosk.screen.touch(.began, at: point)
        kiosk.application.run(for: 0.7)
        kiosk.screen.touch(.ended, at: point)
        kiosk.swipe(from: point, by: Point(x: -80 * sign, y: 0))
        kiosk.swipe(from: point, by: Point(x: 80 * sign, y: 0))
        kiosk.swipe(from: point, by: Point(x: 0, y: -45))
        #expect(kiosk.shown(ScrollView.self)[0].offset > 0)
        kiosk.press(.tab, .enter, .character(" "), mirrored ? .right : .left, mirrored ? .left : .right)
        #expect(events == ["tap", "long", "leading", "trailing", "tap", "long", "leading", "trailing"])
    }

    @Test func aToastTakesNoInputAndGoesByItself() throws {
        var presses = 0
        let kiosk = try Kiosk.showing { Text("Page").placed(.center).onTap { presses += 1 } }
        let before = kiosk.picture()
        kiosk.application.toast("Sent", seconds: 5)
        kiosk.tap(try kiosk.frame(of: "Sent").center)
        #expect(presses == 1)
        kiosk.application.run(for: 5)
        #expect(kiosk.picture() == before && kiosk.application.loop.nextDeadline == nil)
    }
}
