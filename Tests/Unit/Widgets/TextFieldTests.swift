import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenWidgets

struct TextFieldTests {
    let field = TextField(placeholder: "Name")

    func caret(on kiosk: Kiosk) throws -> Double { try kiosk.frame(of: kiosk.shown(TextLine.self)[0].caret).x }

    @Test func keysEditAtTheCaret() throws {
        var changes = 0
        var submitted: [String] = []
        field.onChange = { changes += 1 }
        field.onSubmit = { submitted.append($0) }
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        kiosk.type("unheard")
        kiosk.press(.tab)
        kiosk.type("Grüße")
        kiosk.press(
            .left, .left, .backspace, .character("u"), .home, .backspace, .character("¡"), .end, .right,
            .character("!"), .enter)
        #expect(submitted == ["¡Gruße!"])
        #expect(changes == 9)
        kiosk.press(.left, .clear)
        #expect(field.text == "")
    }

    @Test func aHandlerMayRewriteTheTextAndALengthIsKept() throws {
        field.onChange = { field.text = field.text.uppercased() }
        field.maximumLength = 4
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        kiosk.press(.tab, .character("a"), .character("d"), .left)
        kiosk.type("bcx")
        #expect(field.text == "ABCD")
    }

    @Test func aTapBesideItPutsTheKeyboardAway() throws {
        let toggle = Toggle()
        let kiosk = try Kiosk(page: Stack(.vertical, [field, toggle]), hasKeyboard: true)
        try kiosk.tap(field)
        try kiosk.tap(toggle)
        #expect(kiosk.shown(Keyboard.self).count == 1)
        kiosk.tap(Point(x: 9, y: 90))
        #expect(kiosk.shown(Keyboard.self).isEmpty)
    }

    @Test func aTapPlacesTheCaret() throws {
        field.text = "abcdef"
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        kiosk.press(.tab, .left, .left)
        let place = try caret(on: kiosk)
        kiosk.press(.home)
        kiosk.tap(Point(x: place + 1, y: 15))
        kiosk.type("-")
        #expect(field.text == "abcd-ef")
    }

    @Test func theCaretStaysInSightAndNothingPassesTheLimit() throws {
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        field.text = String(repeating: "é\n", count: 600)
        kiosk.press(.tab)
        #expect(field.text == String(repeating: "é", count: 512))
        #expect(try (380..<400).contains(caret(on: kiosk)))
        kiosk.press(.home, .character("x"))
        #expect(try (0..<20).contains(caret(on: kiosk)))
        #expect(field.bytes.count == 1024)
    }

    @Test(arguments: [LayoutDirection.leftToRight, .rightToLeft])
    func theCaretFollowsTheTextsOwnDirection(direction: LayoutDirection) throws {
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        kiosk.application.layoutDirection = direction
        kiosk.press(.tab)
        for (text, endsOnTheRight) in [("abc", true), ("שלום", false)] {
            field.text = text
            let end = try caret(on: kiosk)
            kiosk.press(.home)
            let start = try caret(on: kiosk)
            #expect((end > start) == endsOnTheRight)
            kiosk.press(endsOnTheRight ? .right : .left)
            #expect(try (min(start, end) + 2..<max(start, end) - 2).contains(caret(on: kiosk)))
        }
    }

    @Test(arguments: [false, true])
    func aKeyboardComesForItAndDoesNotCoverIt(isPlacedByHand: Bool) throws {
        var submitted: [String] = []
        field.onSubmit = { submitted.append($0) }
        let page = isPlacedByHand ? Layer() : Stack(.vertical, [Spacer(), field])
        page.sublayers = isPlacedByHand ? [field] : page.sublayers
        field.frame = Rect(x: 0, y: 270, width: 200, height: 30)
        let kiosk = try Kiosk(page: page, hasKeyboard: true)
        #expect(kiosk.shown(Keyboard.self).isEmpty)
        try kiosk.tap(field)
        #expect(try kiosk.frame(of: field).maxY <= kiosk.frame(of: kiosk.shown(Keyboard.self)[0]).y)
        for key in ["Shift", "H", "i", "OK"] { try kiosk.tap(key) }
        #expect(submitted == ["Hi"])
        #expect(kiosk.shown(Keyboard.self).isEmpty)
        #expect(try kiosk.frame(of: field).maxY == 300)
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func theConsoleSeesNoKeysWhileItHasTheFocus() throws {
        let machine = try FakeMachine()
        defer { machine.shutDown() }
        let keyboard = FakeInput.keyboard
        machine.cards["/dev/dri/card0"] = FakeGPU(("DSI-1", 160, 120))
        machine.nodes["/dev/input/event0"] = keyboard
        try machine.boot()
        let screen = machine.runner.host.screens[0]
        screen.page = field
        for control in [field, nil] {
            screen.focusedControl = control
            machine.run(0.1)
            #expect(keyboard.isGrabbed == (control != nil))
        }
    }

    @Test func aSheetRisesForTheKeyboard() throws {
        let kiosk = try Kiosk(400, 600, page: Layer(), hasKeyboard: true)
        kiosk.screen.present(Sheet(content: Stack(.vertical, [Spacer(), field])))
        kiosk.settle()
        try kiosk.tap(field)
        #expect(try kiosk.frame(of: field).maxY == kiosk.frame(of: kiosk.shown(Keyboard.self)[0]).y)
    }

    @Test func aSecretLeavesNoTraceInThePictureOrTheLabels() throws {
        field.isSecret = true
        let kiosk = try Kiosk(page: Stack(.vertical, [field]))
        let pictures = ["iiii", "WWWW"].map { secret in
            field.text = secret
            #expect(!kiosk.shown(Label.self).contains { $0.string.contains(secret) })
            return kiosk.picture()
        }
        #expect(pictures[0] == pictures[1])
    }
}
