import Sheen
import Testing

@testable import SheenTestSupport

/// That an application's controls act on nothing which a person did not mean.
struct IntendedInputTests {
    private func tap(_ point: Point, on kiosk: Kiosk, then seconds: Double) {
        kiosk.screen.touch(.began, at: point)
        kiosk.screen.touch(.ended, at: point)
        kiosk.application.run(for: seconds)
    }

    private func press(_ keys: [Key], on kiosk: Kiosk, every seconds: Double) {
        for key in keys {
            kiosk.screen.press(key)
            kiosk.application.run(for: seconds)
        }
    }

    @Test(arguments: [false, true])
    func aDoubleTapOnAnAlertDoesNotReachThePage(reducesMotion: Bool) throws {
        var presses = 0
        var theme = Theme.default
        theme.reducesMotion = reducesMotion
        let kiosk = try Kiosk(800, 480, page: Stack(.vertical, [Button("Under") { presses += 1 }.sized(flex: 1)]))
        kiosk.screen.present(Alert("Stop charging?", theme: theme))
        kiosk.settle()
        let point = try kiosk.frame(of: kiosk.label("OK")).center
        tap(point, on: kiosk, then: 0.1)
        tap(point, on: kiosk, then: 0.5)
        #expect(presses == 0)
        #expect(kiosk.screen.isSettled)
        tap(point, on: kiosk, then: 0)
        #expect(presses == 1)
    }

    @Test(arguments: [true, false])
    func aDoublePressDoesNotReachTheNextPageButRepeatsOnOneButton(byTouch: Bool) throws {
        var counts = [0, 0]
        let erase = Button("Erase") { counts[1] += 1 }
        let next = Button("Next")
        let kiosk = try Kiosk(page: next)
        next.action = { [unowned kiosk] in
            counts[0] += 1
            guard counts[0] == 3 else { return }
            kiosk.screen.page = erase
            kiosk.screen.focusedControl = erase
        }
        kiosk.screen.focusedControl = next
        for pause in [0.15, 0.15, 0.15, 1] {
            if byTouch {
                tap(Point(x: 50, y: 50), on: kiosk, then: pause)
            } else {
                press([.enter], on: kiosk, every: pause)
            }
        }
        #expect(counts == [3, 0])
        if byTouch { kiosk.tap(Point(x: 50, y: 50)) } else { kiosk.press(.enter) }
        #expect(counts == [3, 1])
    }

    @Test func aScannerPressesNothingAndALayerStillReadsItsCode() throws {
        final class Reader: Stack {
            var keys: [Key] = []

            override func handle(_ key: Key) -> Bool {
                keys.append(key)
                return false
            }
        }
        var presses = 0
        let buttons = [Button("Keep") { presses += 1 }, Button("Erase") { presses += 1 }]
        let reader = Reader(.vertical, buttons)
        let kiosk = try Kiosk(page: reader)
        kiosk.screen.focusedControl = buttons[0]
        let scan: [Key] = "40 063".unicodeScalars.map { .character($0) } + [.tab, .enter]
        press(scan, on: kiosk, every: 0.01)
        #expect(reader.keys == scan)
        #expect(kiosk.screen.focusedControl === buttons[0])
        kiosk.screen.present(Alert("Erase?") { _, _ in presses += 1 })
        kiosk.settle()
        press(scan, on: kiosk, every: 0.01)
        #expect(presses == 0)
    }

    @Test func aScrollThatStartsOnASliderLeavesItAlone() throws {
        var values: [Double] = []
        let slider = Slider(value: 32, in: 6...63) { values.append($0) }
        let column = Stack(.vertical, [Layer().sized(height: 200), slider, Layer().sized(height: 900)])
        let kiosk = try Kiosk(page: ScrollView(column))
        let start = Point(x: 395, y: try kiosk.frame(of: slider).center.y)
        kiosk.drag(from: start, to: start - Point(x: 3, y: 60), seconds: 1)
        kiosk.screen.touch(.cancelled, at: start)
        #expect(values == [])
        kiosk.tap(Point(x: 395, y: try kiosk.frame(of: slider).center.y))
        #expect(values == [63])
    }

    @Test(arguments: [0.15, 1])
    func aTapStopsAFlingAndPressesNothing(after seconds: Double) throws {
        var presses = 0
        let list = ScrollView(Stack(.vertical, (0..<200).map { Button("\($0)") { presses += 1 } }))
        let kiosk = try Kiosk(800, 480, page: list)
        kiosk.drag(from: Point(x: 400, y: 400), to: Point(x: 400, y: 100), seconds: 0.1)
        kiosk.screen.touch(.ended, at: Point(x: 400, y: 100))
        kiosk.application.run(for: seconds)
        kiosk.screen.refresh()
        let offset = list.offset
        kiosk.tap(Point(x: 400, y: 240))
        #expect(presses == 0)
        #expect(list.offset == offset)
        kiosk.tap(Point(x: 400, y: 240))
        #expect(presses == 1)
    }

    @Test(arguments: ["black", "gradient", "invisible", "tint", "badge"])
    func whatCannotBeSeenCannotBePressed(kind: String) throws {
        var presses = 0
        let button = Button("Pay") { presses += 1 }
        let kiosk = try Kiosk(page: button)
        let cover = Layer()
        cover.frame = kind == "badge" ? Rect(x: 0, y: 0, width: 20, height: 20) : kiosk.screen.content.bounds
        cover.fill =
            kind == "gradient" ? Fill([.white, .black]) : .color(Color(grey: 0, alpha: kind == "tint" ? 0.2 : 1))
        if kind == "invisible" { button.opacity = 0 } else { kiosk.screen.content.sublayers.append(cover) }
        kiosk.tap(Point(x: 200, y: 150))
        kiosk.press(.tab, .enter)
        kiosk.screen.focusedControl = button
        kiosk.press(.enter)
        #expect(presses == (kind == "tint" || kind == "badge" ? 3 : 0))
    }

    @Test(
        arguments: [(2, [], nil, "Keep"), (1, [1], nil, "Keep"), (1, [1], 3, "Back"), (1, [1, 2, 3], nil, nil)]
            as [(Int, [Int], Int?, String?)])
    func enterAndTheTimeoutPickTheHarmlessButton(usual: Int, red: [Int], cancel: Int?, picked: String?) throws {
        for timeout in [nil, 1.0] {
            var answer: String?
            let alert = Alert("Erase?", buttons: ["Erase", "Keep", "Back"], timeout: timeout) { answer = $1 }
            alert.defaultButton = usual
            alert.destructiveButtons = red
            alert.cancelButton = cancel
            let kiosk = try Kiosk(page: Layer())
            kiosk.screen.present(alert)
            if timeout == nil { kiosk.press(.enter) } else { kiosk.settle() }
            #expect(answer == picked)
            #expect(alert.isDismissed == (picked != nil || timeout != nil))
        }
    }

    @Test(arguments: [0, 2], [false, true])
    func twoButtonsCanLeaveASheet(controls: Int, isUndimmed: Bool) throws {
        let sheet = Sheet(content: Stack(.vertical, [Label("Text")] + (0..<controls).map { Toggle(isOn: $0 == 0) }))
        if isUndimmed { sheet.largestUndimmedDetent = .medium }
        let kiosk = try Kiosk(400, 600, page: Layer())
        kiosk.screen.present(sheet)
        kiosk.settle()
        for _ in 0..<5 where !kiosk.shown(Label.self).contains(where: { $0.string == "Close" }) { kiosk.press(.down) }
        kiosk.press(.enter)
        #expect(sheet.isDismissed)
    }

    @Test func enterLeavesADialogThatHasNoControl() throws {
        let dialog = Dialog()
        let kiosk = try Kiosk(page: Layer())
        kiosk.screen.present(dialog)
        kiosk.press(.enter)
        #expect(dialog.isDismissed)
    }

    @Test func aQuickTypistLosesNoKeyWhenTheKeyboardChangesItsPage() throws {
        let field = TextField()
        let kiosk = try Kiosk(800, 480, page: Stack(.vertical, [field]), hasKeyboard: true)
        try kiosk.tap(field)
        for key in ["Shift", "Shift", "Shift", "A", "a", "a"] {
            tap(try kiosk.frame(of: kiosk.label(key)).center, on: kiosk, then: 0.1)
        }
        #expect(field.text == "Aaa")
    }

    @Test func anOpenAlertOutlastsASwitchOfTerminal() throws {
        let machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = FakeGPU(("DSI-1", 320, 240))
        let application = try machine.application()
        var answers: [String] = []
        machine.run(1)
        application.screens[0].present(Alert("Pay?", buttons: ["Pay", "Back"]) { answers.append($1) })
        application.displays.hide()
        machine.run(1)
        #expect(application.screens.isEmpty && answers == [])
        application.displays.resume()
        machine.run(2)
        application.screens[0].press(.enter)
        #expect(answers == ["Pay"])
    }

    @Test func theKeyboardSpeaksTheApplicationsLanguage() throws {
        let field = TextField()
        for isPrompt in [false, true] {
            let kiosk = try Kiosk(800, 480, page: Stack(.vertical, [field]), hasKeyboard: true)
            kiosk.application.language = Language("de_DE.UTF-8")
            if isPrompt {
                kiosk.screen.present(Prompt("Name"))
            } else {
                kiosk.screen.focusedControl = field
            }
            kiosk.settle()
            #expect(Set(kiosk.shown(Label.self).map(\.string)).isSuperset(of: ["ü", "Abbrechen"]))
        }
    }
}
