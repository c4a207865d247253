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
