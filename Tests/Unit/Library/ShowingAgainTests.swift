import Sheen
import Testing

@testable import SheenTestSupport

/// What outlasts a dismissal, a display and a terminal.
struct ShowingAgainTests {
    @Test func anAlertIsAsNewEachTime() throws {
        var answers: [String] = []
        let alert = Alert("Restart?", buttons: ["Now", "Later"], timeout: 10) { answers.append($1) }
        let kiosk = try Kiosk(page: Layer())
        kiosk.screen.present(alert)
        let first = kiosk.picture()
        kiosk.press(.tab, .enter)
        kiosk.application.run(for: 60)

        kiosk.screen.present(alert)
        #expect(kiosk.picture() == first)
        #expect(answers == ["Later"])
        kiosk.application.run(for: 10)
        #expect(answers == ["Later", "Now"])
    }

    @Test func aPromptForgetsWhatWasTyped() throws {
        var answers: [String?] = []
        let prompt = Prompt("PIN", isSecret: true) { answers.append($0.map { String(utf8: $0) }) }
        let kiosk = try Kiosk(page: Layer())
        for (text, key) in [("12", Key.escape), ("34", .enter), ("5", .enter)] {
            kiosk.screen.present(prompt)
            kiosk.settle()
            kiosk.type(text)
            kiosk.settle()
            kiosk.press(key)
        }
        #expect(answers == [nil, "34", "5"])
    }

    @Test func aDoubleEnterDoesNotAnswerADialogThatItsHandlerShowsAgain() throws {
        let kiosk = try Kiosk(page: Layer())
        let alert = Alert("Try again?")
        var answers = 0
        alert.handler = { [weak alert] _, _ in
            answers += 1
            if let alert { kiosk.screen.present(alert) }
        }
        kiosk.screen.present(alert)
        let first = kiosk.picture()
        kiosk.screen.press(.enter)
        kiosk.application.run(for: 0.08)
        kiosk.press(.enter)
        #expect(answers == 1)
        #expect(kiosk.picture() == first)
        kiosk.press(.enter)
        #expect(answers == 2)
    }

    @Test func aDialogForgetsTheKeyboardThatCoveredIt() throws {
        let (dialog, field) = (Dialog(), TextField())
        dialog.content.sublayers = [field]
        field.onSubmit = { [weak dialog] _ in dialog?.dismiss() }
        let kiosk = try Kiosk(800, 480, page: Layer(), hasKeyboard: true)
        kiosk.screen.present(dialog)
        kiosk.settle()
        let place = try kiosk.frame(of: field)
        try kiosk.tap(field)
        #expect(try kiosk.frame(of: field) != place)
        try kiosk.tap("OK")
        kiosk.screen.present(dialog)
        kiosk.settle()
        #expect(try kiosk.frame(of: field) == place)
    }

    @Test func eachPageKeepsItsOwnFocus() throws {
        let fields = [TextField(), TextField()]
        let pages = fields.map { Stack(.vertical, [$0]) }
        let kiosk = try Kiosk(page: Layer())
        for index in [0, 1] {
            kiosk.screen.page = pages[index]
            kiosk.settle()
            fields[index].isFocused = true
        }
        kiosk.screen.page = pages[0]
        kiosk.type("a")
        fields[1].isFocused = true
        kiosk.type("b")
        #expect(fields.map(\.text) == ["ab", ""])
    }

    @Test func aScreenReturnsToItsOwnDisplayEvenIfANewOneComesFirst() throws {
        let machine = try FakeMachine()
        let gpu = FakeGPU(("DP-1", 320, 240), ("HDMI-A-1", 320, 240))
        gpu.plug(0, nil)
        machine.cards["/dev/dri/card0"] = gpu
        let application = try machine.application()
        machine.run(1)
        let old = application.screens[0]
        application.displays.hide()
        machine.run(1)
        gpu.plug(0, (320, 240))
        application.displays.resume()
        machine.announce()
        machine.run(2)
        #expect(application.screens.count == 2)
        #expect(application.screens.first { $0 === old }?.display.info.name == "HDMI-A-1")
    }

    @Test func aSheetComesBack() throws {
        var dismissals = 0
        let sheet = Sheet(content: Label("Terms"))
        sheet.onDismiss = { dismissals += 1 }
        let kiosk = try Kiosk(page: Layer())
        let pictures = (1...2).map { _ in
            kiosk.screen.present(sheet)
            defer { kiosk.press(.escape) }
            return kiosk.picture()
        }
        #expect(pictures[0] == pictures[1] && pictures[1] != kiosk.picture())
        #expect(dismissals == 2)
    }

    @Test func onlyOneControlHasTheFocus() throws {
        let (first, second) = (TextField(), TextField())
        (first.isFocused, second.isFocused) = (true, true)
        let kiosk = try Kiosk(page: Stack(.vertical, [first, second]))
        #expect(!first.isFocused && second.isFocused)
        first.isFocused = true
        kiosk.type("a")
        #expect([first.text, second.text] == ["a", ""])
        #expect(!second.isFocused && kiosk.screen.focusedControl === first)
    }

    @Test(arguments: [nil, (320, 240), (640, 400)] as [(Int, Int)?])
    func thePageAndAnOpenAlertGoOnToTheNextDisplay(size: (Int, Int)?) throws {
        let machine = try FakeMachine()
        let gpu = FakeGPU(("HDMI-A-1", 320, 240))
        machine.cards["/dev/dri/card0"] = gpu
        let application = try machine.application()
        var fields: [TextField] = []
        application.onScreen = { screen in
            fields.append(TextField())
            screen.page = Stack(.vertical, fields)
        }
        machine.run(1)
        fields[0].text = "Lobby"
        var answers: [String] = []
        application.screens[0].present(Alert("Save?", buttons: ["Yes", "No"]) { answers.append($1) })
        machine.run(2)
        application.screens[0].press(.tab)

        if let size {
            for next in [nil, size] {
                gpu.plug(0, next)
                machine.announce()
                machine.run(2)
                #expect(application.screens.isEmpty == (next == nil))
            }
        } else {
            application.displays.hide()
            machine.run(2)
            #expect(application.screens.isEmpty)
            application.displays.resume()
            machine.run(2)
        }
        let screen = application.screens[0]
        #expect(fields.map(\.text) == ["Lobby"])
        #expect(screen.pixelFrame(of: fields[0])?.width == Double(size?.0 ?? 320))
        screen.press(.enter)
        #expect(answers == ["No"])
    }
}
