import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenWidgets

struct FocusTests {
    func titles(after keys: [Key], on kiosk: Kiosk) -> [String] {
        keys.map { key in
            kiosk.press(key)
            return (kiosk.screen.focusedControl as? Button)?.title ?? "-"
        }
    }

    @Test func tabGoesRoundWhatCanBeUsedInItsOrder() throws {
        let buttons = ["A", "B", "C", "D", "E"].map { Button($0) }
        let kiosk = try Kiosk(page: Stack(.vertical, [buttons[0], Stack(.horizontal, Array(buttons[1...]))]))
        buttons[1].isEnabled = false
        buttons[2].isHidden = true
        #expect(titles(after: [.tab, .tab, .down, .tab, .backTab], on: kiosk) == ["A", "D", "E", "A", "E"])
        buttons[0].focusOrder = 1
        buttons[4].focusOrder = -1
        #expect(titles(after: [.tab, .tab, .tab], on: kiosk) == ["D", "A", "E"])
        #expect(buttons.count { $0.isFocused } == 1)
    }

    @Test func aDisabledControlIsFaintAndDeaf() throws {
        var presses = 0
        let button = Button("A") { presses += 1 }
        let kiosk = try Kiosk(page: Stack(.vertical, [button]))
        let enabled = kiosk.picture()
        kiosk.screen.touch(.began, at: Point(x: 9, y: 9))
        button.isEnabled = false
        kiosk.screen.touch(.ended, at: Point(x: 9, y: 9))
        try kiosk.tap(button)
        kiosk.press(.tab, .enter)
        #expect(presses == 0)
        #expect(kiosk.picture() != enabled)
        button.isEnabled = true
        #expect(kiosk.picture() == enabled)
        try kiosk.tap(button)
        kiosk.press(.tab, .enter)
        #expect(presses == 2)
    }

    @Test func theFocusIsScrolledIntoSight() throws {
        let buttons = (0..<30).map { Button("\($0)") }
        let kiosk = try Kiosk(page: ScrollView(Stack(.vertical, buttons)))
        kiosk.press(.backTab)
        #expect(try kiosk.frame(of: buttons[29]).maxY == 300)
        kiosk.press(.up)
        #expect(try kiosk.frame(of: buttons[29]).maxY == 300)
        kiosk.press(.pageUp, .pageUp, .up)
        #expect(try kiosk.frame(of: buttons[27]).maxY == 300)
    }

    @Test func twoButtonsReadATextToItsEndAndThenReachTheControls() throws {
        let text = ScrollView(Layer().sized(height: 400))
        let kiosk = try Kiosk(page: Stack(.vertical, [text, Button("Accept")]))
        #expect(titles(after: [.down, .down, .down], on: kiosk) == ["-", "-", "Accept"])
        #expect(text.offset == text.offsets.upperBound)
    }

    @Test(arguments: ["alert", "sheet", "hidden"])
    func aPressThatIsCoveredOrHiddenMeanwhileDoesNothing(event: String) throws {
        var presses = 0
        let button = Button("Pay") { presses += 1 }
        let kiosk = try Kiosk(page: Stack(.vertical, [button]))
        kiosk.screen.touch(.began, at: Point(x: 9, y: 9))
        if event == "alert" { kiosk.screen.present(Alert("Too late")) }
        if event == "sheet" { kiosk.screen.present(Sheet()) }
        button.isHidden = event == "hidden"
        kiosk.screen.touch(.ended, at: Point(x: 9, y: 9))
        #expect(presses == 0)
        #expect(!button.isPressed)
    }

    @Test func thePagesFocusCanBeSetBehindAnAlertAndIsSharedWithAnUndimmedSheet() throws {
        let buttons = [Button("A"), Button("B"), Button("On the sheet")]
        let kiosk = try Kiosk(400, 600, page: Stack(.vertical, Array(buttons[..<2])))
        let sheet = Sheet(content: buttons[2])
        sheet.largestUndimmedDetent = .medium
        kiosk.screen.present(sheet)
        kiosk.press(.tab, .down)
        #expect(buttons.map(\.isFocused) == [true, false, false])
        kiosk.screen.present(Alert("Wrong"))
        kiosk.screen.focusedControl = buttons[1]
        kiosk.press(.enter)
        #expect(buttons.map(\.isFocused) == [false, true, false])
        #expect(titles(after: [.tab, .tab], on: kiosk) == ["On the sheet", "A"])
    }

    @Test func scrollingFromASliderLeavesItsValue() throws {
        var activity = 0
        let slider = Slider(value: 0.3)
        let scroll = ScrollView(Stack(.vertical, [Layer().sized(height: 200), slider, Layer().sized(height: 400)]))
        let kiosk = try Kiosk(page: scroll)
        kiosk.screen.onActivity = { activity += 1 }
        kiosk.drag(from: Point(x: 350, y: 215), to: Point(x: 350, y: 115), seconds: 1)
        #expect(slider.value == 0.3)
        #expect(scroll.offset == 100)
        #expect(activity == 11)
    }

    final class Counter: Control {
        var count = 0

        override func activate() { count += 1 }
        override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { Size(width: 40, height: 40) }
    }

    final class OwnDialog: Dialog {
        let counter = Counter()
        let field = TextField()

        init() {
            super.init()
            content.sublayers = [makeTitle("Own"), makeMessage(Samples.long), counter, field]
        }
    }

    @Test func aDialogOfOnesOwnKeepsTheFocusAndScrollsToItsField() throws {
        let behind = Button("Behind")
        let kiosk = try Kiosk(320, 240, page: Stack(.vertical, [behind]), hasKeyboard: true)
        let dialog = OwnDialog()
        kiosk.press(.tab)
        kiosk.screen.present(dialog)
        kiosk.press(.tab, .enter, .character(" "), .tab)
        #expect(dialog.counter.count == 2)
        try kiosk.tap("q")
        #expect(dialog.field.text == "q")
        #expect(try kiosk.frame(of: dialog.field).maxY <= kiosk.frame(of: kiosk.shown(Keyboard.self)[0]).y)
        kiosk.press(.escape)
        #expect(dialog.isDismissed)
        #expect(kiosk.screen.focusedControl === behind)
        #expect(kiosk.shown(Keyboard.self).isEmpty)
    }

    @Test func aModalSheetKeepsTheFocusAndItsArrowsStillChangeTheDetent() throws {
        let kiosk = try Kiosk(400, 600, page: Stack(.vertical, [Button("Behind")]))
        let sheet = Sheet(content: Stack(.vertical, [Button("A"), Button("B")]))
        kiosk.screen.present(sheet)
        kiosk.press(.up)
        #expect(sheet.detent == .large)
        #expect(titles(after: [.tab, .tab, .tab, .down], on: kiosk) == ["A", "B", "A", "B"])
    }
}
