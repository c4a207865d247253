import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

struct DialogTests {
    let stage: Stage

    init() throws { stage = try Stage((320, 240), (800, 480)) { $0.showsKeyboard = true } }

    @Test func alertsWaitInOrderAndAnswerByTapOrKey() throws {
        let first = try stage.send("alert One --button A --button B")
        let second = try stage.send("alert Two --button C --button D --default 2")
        try stage.play()
        #expect(stage.status["overlays"].elements.map { $0["title"].string } == ["One"])
        #expect(stage.status["waiting"].integer == 1)
        try stage.tap("B")
        #expect(first.line == #"ok {"index":2,"title":"B","by":"user"}"#)
        #expect(second.line == nil)
        try stage.play("key down", "key enter")
        #expect(second.line == #"ok {"index":1,"title":"C","by":"user"}"#)
        #expect(stage.runner.host.loop.nextDeadline == nil, "a still scene arms no timer")
    }

    @Test func aPressShowsAndSlidingOffItIsNoTap() throws {
        let reply = try stage.send("alert One --button A")
        try stage.play()
        let point = try stage.status.button("A")
        let resting = try stage.picture()
        stage.screen.touch(.began, at: point)
        #expect(try stage.picture() != resting)
        stage.screen.touch(.moved, at: point - Point(x: 0, y: 60))
        #expect(try stage.picture() == resting)
        stage.screen.touch(.ended, at: point - Point(x: 0, y: 60))
        try stage.play("tap 2 2")
        #expect(reply.line == nil)
    }

    @Test func theTimeoutRunsFromReceiptEvenInTheQueueOrWithNoDisplay() throws {
        let blind = try Stage()
        try blind.send("alert First")
        let timed = try blind.send("alert Second --button A --button B --default 2 --timeout 5")
        let prompt = try blind.send("ask Name --timeout 6")
        try blind.play("sleep 4.9")
        #expect(timed.line == nil)
        try blind.play("sleep 1.2")
        #expect(timed.line == #"ok {"index":2,"title":"B","by":"timeout"}"#)
        #expect(prompt.refusal?.code == .cancelled)
        let typed = try blind.send("ask Name")
        try blind.play("key enter", "type blind", "key enter")
        #expect(typed.line == #"ok {"text":"blind"}"#)
    }

    @Test func everyOneOfManyButtonsCanBeReachedOnATinyScreen() throws {
        let reply = try stage.send("alert T \"\(Samples.long)\"" + (1...16).map { " --button B\($0)" }.joined())
        try stage.play()
        for _ in 0..<6 { try stage.play("drag 160 215 160 100") }
        #expect(reply.line == nil)
        #expect(try (120..<240).contains(stage.status.button("B16").y))
        try stage.tap("B16")
        #expect(reply.line?.contains(#""index":16"#) == true)
    }

    @Test func repeatingAnIdChangesTheAlertAndItsAnswerIsKept() throws {
        #expect(try stage.send("alert Old --id job --detach").line == #"ok {"id":"job"}"#)
        try stage.play("sync", "alert New --button Yes --button No --id job --detach")
        #expect(stage.status["overlays"].elements.map { $0["title"].string } == ["New"])
        let early = try stage.send("answer job")
        try stage.tap("No")
        #expect(try early.line == stage.send("answer job").line)
        #expect(early.line?.contains("No") == true)
        #expect(try stage.send("answer other").refusal?.code == .unavailable)
    }

    @Test func onlyRootAndTheOwnerMayTouchAnOverlay() throws {
        let reply = try stage.send("alert Mine --id a", as: 1001)
        for line in [
            "dismiss", "dismiss --all", "dismiss --id a", "answer a", "key enter", "ask x", "screenshot",
            "tap 1 1", "type x", "drag 1 1 2 2",
        ] {
            #expect(try stage.send(line, as: 1002).refusal?.code == .denied, "\(line)")
        }
        #expect(try stage.send("dismiss", as: 1001).line == "ok")
        #expect(reply.refusal?.code == .cancelled)
    }

    @Test func limitsAreRefusedByName() throws {
        for _ in 0..<32 { try stage.send("alert A --detach") }
        for _ in 0..<8 { try stage.send("sheet S") }
        #expect(try stage.send("alert A").line == "error limit at most 32 questions of one user can wait")
        #expect(try stage.send("sheet S").line == "error limit at most 8 sheets can be stacked")
    }

    @Test func theKeyboardOnScreenTypesAllOfPrintableASCII() throws {
        let reply = try stage.send("ask Secret --secret")
        try stage.play()
        let all = (0x20...0x7E).map { String(UnicodeScalar(UInt8($0))) }
        for character in all {
            for turn in ["#+=", "abc", "Shift"] where (try? stage.status.button(character)) == nil {
                try? stage.tap(turn)
            }
            try stage.tap(character)
        }
        try stage.play("type é", "key backspace")
        #expect(!stage.status.text.contains("ABC"))
        #expect(!String(utf8: stage.runner.model.saved).contains("ABC"))
        try stage.tap("OK")
        #expect(reply.line == "ok " + JSON(["text": JSON(all.joined())]).text)
    }

    @Test func aSecretLeavesNoTraceInThePicture() throws {
        let pictures = try ["iiii", "WWWW"].map { secret in
            let stage = try Stage((320, 240))
            try stage.play("ask P --secret", "type " + secret)
            return try stage.picture()
        }
        #expect(pictures[0] == pictures[1])
    }

    @Test func focusAndTypedTextReachEveryDisplay() throws {
        for lines in [
            ["alert T --button A --button B", "sync", "key down"], ["dismiss", "ask Name", "sync", "type abc"],
        ] {
            let alone = try Stage((800, 480)) { $0.showsKeyboard = true }
            try stage.play(lines)
            try alone.play(lines.filter { $0 != "dismiss" })
            #expect(stage.displays[1].picture() == alone.displays[0].picture())
        }
    }

    @Test func theLibrarysAlertTimesOutByItself() throws {
        let application = try Application(
            .init(displays: .only(MemoryDisplay(width: 320, height: 240))), clock: .manual)
        var choices: [String] = []
        application.onScreen = {
            $0.present(Alert("T", buttons: ["A", "B"], defaultButton: 2, timeout: 3) { choices.append("\($0) \($1)") })
        }
        application.run(for: 2.9)
        #expect(choices.isEmpty)
        application.run(for: 5)
        #expect(choices == ["2 B"])
        #expect(application.screens[0].presenter.dialogs.isEmpty)
    }
}
