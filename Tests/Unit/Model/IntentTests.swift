import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport

/// That the daemon chooses nothing which a person did not mean.
struct IntentTests {
    let erase = "alert Erase? --button Erase --button Back"
    let stage: Stage

    init() throws {
        var theme = Theme.default
        theme.reducesMotion = true
        stage = try Stage((480, 300), theme: SplashTheme(theme))
    }

    private func wait(_ seconds: Double) { stage.runner.host.run(for: seconds) }

    private func pressOnDevice(_ keys: [Key], every seconds: Double) {
        for key in keys {
            stage.displays[0].events?.send(.key(key))
            wait(seconds)
        }
    }

    @Test(
        arguments: ["alert Q --button A --button B", "choose Q --item 4 --item A --default 1"],
        [("4006381333931", 0.005), ("4006381333931", 0.08), ("A B", 0.01), ("7", 0.01)])
    func aScannersBurstAnswersNothing(question: String, scan: (code: String, pace: Double)) throws {
        let reply = try stage.send(question)
        wait(1)
        for suffix in [[Key.enter], [.tab, .enter], [.enter, .down, .enter]] {
            pressOnDevice(scan.code.unicodeScalars.map { .character($0) } + suffix, every: scan.pace)
            wait(1)
            #expect(reply.line == nil)
        }
        pressOnDevice([.enter], every: 0)
        #expect(reply.line?.hasPrefix("ok") == true)
    }

    @Test func aTypedBurstAnswersOnlyAPrompt() throws {
        let alert = try stage.send(erase)
        try stage.play("type 4006381333931", "key enter")
        #expect(alert.line == nil)
        try stage.play("key enter")
        #expect(alert.line != nil)
        let prompt = try stage.send("ask Ticket")
        pressOnDevice("4006".unicodeScalars.map { .character($0) } + [.enter], every: 0.005)
        #expect(prompt.line == #"ok {"text":"4006"}"#)
    }

    @Test(arguments: ["alert Next", "choose Next --item A --default 1", "ask Next"], [Key.enter, .escape])
    func aDoublePressAnswersOneQuestion(second: String, key: Key) throws {
        let replies = [try stage.send("alert First --cancel 1"), try stage.send(second + " --escape")]
        wait(1)
        pressOnDevice([key, key, key, key, key], every: 0.2)
        #expect(replies.map { $0.line != nil } == [true, false])
        wait(0.5)
        pressOnDevice([key], every: 0)
        #expect(replies[1].line != nil)
    }

    @Test func aDoubleTapAnswersOneQuestionAndSyncWaitsItOut() throws {
        let replies = [try stage.send(erase), try stage.send(erase)]
        wait(1)
        try stage.tap("Erase")
        wait(0.1)
        try stage.tap("Erase")
        #expect(replies.map { $0.line != nil } == [true, false])
        try stage.play("sync")
        try stage.tap("Erase")
        #expect(replies[1].line != nil)
    }

    @Test func aFingerThatLandsAsAQuestionAppearsAnswersNothing() throws {
        let reply = try stage.send(erase)
        let point = try stage.status.button("Erase")
        for isMeant in [false, true] {
            wait(isMeant ? 1 : 0.1)
            for phase in [TouchPhase.began, .ended] { stage.displays[0].events?.send(.touch(phase, at: point)) }
            wait(0)
            #expect((reply.line != nil) == isMeant)
        }
    }

    @Test(
        arguments: [
            ("", "", "Erase"), ("hide", "", nil), ("alert Other", "", nil), ("hide", "--default 1", "Erase"),
            ("alert Other", "--cancel 2", "Back"), ("alert Other --timeout 1", "", nil),
        ] as [(String, String, String?)])
    func aTimeoutPicksTheFirstButtonOnlyOnAScreen(before: String, options: String, picked: String?) throws {
        if !before.isEmpty { try stage.send(before) }
        let reply = try stage.send("\(erase) --timeout 1 \(options)")
        wait(2)
        let line = try #require(reply.line)
        #expect(JSON(parsing: line.utf8.dropFirst(3))?["title"].string == picked)
        #expect((picked == nil) == (reply.refusal?.isTimeout == true))
        #expect(line.contains(#""cancelled":true"#) == (picked == "Back"))
    }

    @Test func aTimeoutThatPassesWhileNoDaemonRunsPicksOnlyALoneButton() throws {
        try stage.play("\(erase) --timeout 5 --detach --id two", "alert Done --timeout 5 --detach --id one", "sleep 1")
        var model = try Model(saved: stage.runner.model.saved)
        let effects = model.handle(.restarted(continuesHandOver: false), now: 100)
        let answers = effects.compactMap { if case .announce(let answer) = $0 { answer } else { nil } }
        #expect(answers.map { $0.outcome.choice?["title"].string } == [nil, "OK"])
    }

    @Test(arguments: [
        "sheet S Text", "sheet S --log --detent large", "sheet S --undimmed", "sheet S --playground",
        "alert A --destructive 1", "choose L --item A --multiple", "ask P --digits",
    ])
    func twoButtonsCanLeaveEveryOverlay(line: String) throws {
        for presses in 0...20 {
            try stage.play("dismiss --all", line)
            pressOnDevice([.pageUp] + Array(repeating: .down, count: presses) + [.enter], every: 0.6)
            if presses > 0 && stage.status["overlays"].elements.isEmpty { return }
        }
        Issue.record("no number of presses leaves it")
    }

    @Test func aRefreshLosesNoAnswer() throws {
        let refresh = "alert D --button Cancel --detach --id dl"
        try stage.play(refresh, refresh)
        #expect(try stage.send("answer dl --no-wait").refusal?.code == .unavailable)
        try stage.play("key enter")
        let restarted = try stage.restarted()
        #expect(try restarted.send(refresh).refusal?.code == .unavailable)
        #expect(try restarted.send("answer dl --no-wait").line == #"ok {"index":1,"title":"Cancel","by":"user"}"#)
        try restarted.play(refresh, "dismiss", refresh)
    }
}
