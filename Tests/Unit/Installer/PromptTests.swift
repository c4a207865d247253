import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import Testing

@testable import SheenTestSupport
@testable import SheenWidgets

/// The options of `ask`, and the keyboard on the screen.
struct PromptTests {
    var stage = try! Stage((480, 300)) { $0.showsKeyboard = true }

    func ask(_ options: String, on stage: Stage? = nil) throws -> PendingReply {
        let reply = try (stage ?? self.stage).send("ask Question " + options)
        try (stage ?? self.stage).play("sync")
        return reply
    }

    /// As a person does: through the pages, until the character shows.
    func tap(_ scalar: Unicode.Scalar) throws {
        let turns = ["Shift", "#+=", "äéñ"] + Array(repeating: ["Shift", "Shift", "äéñ"], count: 4).joined()
        var rest = turns[...]
        while !stage.buttons.contains(where: { $0.unicodeScalars.elementsEqual([scalar]) }) {
            guard let turn = rest.popFirst() else { throw Failure("no key has \(scalar)") }
            try stage.tap(turn)
        }
        try stage.tap(String(scalar))
        if stage.buttons.contains("abc") { try stage.tap("abc") }
    }

    @Test func noTapIsLostWhenSeveralAreReadAtOnce() throws {
        let reply = try ask("")
        try stage.play("sleep 1")
        let (shift, t, a) = try (stage.status.button("Shift"), stage.status.button("t"), stage.status.button("a"))
        for (phase, point) in [(Touch.Phase.began, shift), (.ended, shift), (.began, t), (.ended, t), (.began, a)] {
            stage.displays[0].events?.send(.touch(phase, at: point))
        }
        try stage.play("sleep 0.05")
        stage.displays[0].events?.send(.touch(.ended, at: a))
        try stage.tap("OK")
        #expect(reply.line == #"ok {"text":"Ta"}"#)
    }

    @Test func aNumberPadTakesOnlyDigits() throws {
        let reply = try ask("--digits --initial 7")
        #expect(stage.buttons.sorted() == "0 1 2 3 4 5 6 7 8 9 Cancel Del OK".pieces(separatedBy: " "))
        for key in ["4", "0", "9", "Del"] { try stage.tap(key) }
        try stage.play("type x2٣")
        try stage.tap("OK")
        #expect(reply.line == #"ok {"text":"7402"}"#)
    }

    @Test(arguments: [(800, 480), (320, 240), (128, 64)], ["--digits", ""])
    func twoButtonsCanType(size: (Int, Int), options: String) throws {
        let plain = try Stage(size)
        let reply = try ask(options, on: plain)
        try plain.press("down down enter down")
        try plain.play("sync")
        let focused = plain.screen.scene.root.descendants.compactMap { $0 as? Button }.filter { $0.showsFocus }
        #expect(focused.contains { $0.title == "3" } && plain.texts.contains("3"))
        try plain.press("enter up up up enter")
        #expect(reply.line == #"ok {"text":"23"}"#)
    }

    @Test func anArrowDoesNotKeepATypistsEnterFromAnswering() throws {
        let reply = try ask("")
        try stage.press("down a down enter")
        #expect(reply.line == #"ok {"text":"a"}"#)
        let untouched = try ask("--initial kiosk")
        try stage.press("left enter")
        #expect(untouched.line == #"ok {"text":"kiosk"}"#)
    }

    @Test func eachKeyRenewsTheIdleTimeoutButNotTheOther() throws {
        let idle = try stage.send("ask A --idle 3")
        try stage.play("sleep 2", "key a", "sleep 2")
        try stage.tap("q")
        try stage.play("sleep 2.9")
        #expect(idle.line == nil)
        try stage.play("sleep 0.2")
        #expect(idle.refusal?.isTimeout == true)

        let limited = try stage.send("ask A --idle 3 --timeout 4")
        try stage.play("sleep 2", "key a", "sleep 2.1")
        #expect(limited.refusal?.isTimeout == true)
    }

    @Test func theReasonForARetryIsOnTheCard() throws {
        try stage.play("message wrong passphrase")
        _ = try ask("--secret --retry --placeholder Hint --id a")
        let card = try #require(stage.screen.presenter.currentDialog).descendants.compactMap { ($0 as? Label)?.string }
        #expect(Set(card).isSuperset(of: ["wrong passphrase", "That did not work. Try again.", "Hint"]))
        #expect(stage.buttons.filter { $0 == "OK" || $0 == "Cancel" } == ["Cancel", "OK"])
    }

    @Test func anErrorShakesTheFieldOnce() throws {
        _ = try ask("--id a")
        let field = try #require(stage.screen.scene.root.descendants.first { $0 is TextLine })
        let rest = try #require(stage.screen.scene.root.frame(of: field)).x
        try stage.send("ask Question --id a --error Wrong")
        var places: [Double] = []
        for _ in 0..<60 {
            try stage.play("sleep 0.03")
            places.append(try #require(stage.screen.scene.root.frame(of: field)).x - rest)
        }
        #expect(places.contains { $0 > 2 } && places.contains { $0 < -2 })
        #expect(places.suffix(30).allSatisfy { $0 == 0 })
    }

    @Test func aKeyRevealsTheSecretOnlyOnTheScreen() throws {
        _ = try ask("--secret --initial sesame")
        #expect(!stage.texts.contains("sesame"))
        try stage.tap("Show")
        #expect(stage.texts.contains("sesame"))
        #expect(!stage.status.text.contains("sesame") && !String(utf8: stage.runner.model.saved).contains("sesame"))
        try stage.press("tab")
        #expect(!stage.texts.contains("sesame"))
    }

    @Test(arguments: [
        ("en", "aZ ~ßÉŁğ€¿"), ("de", "GrüÖß@"), ("fr", "éèçÀùœ"), ("es", "Ñá¡ü"), ("ru", "Ёжик№"), ("ar", "سرّأ؟"),
    ])
    func aLanguagesTextIsTypedByTaps(language: String, text: String) throws {
        var configuration = Model.Configuration()
        configuration.keyboardLayout = KeyboardLayout(named: language)
        let tests = PromptTests(stage: try Stage((480, 300), model: Model(configuration)) { $0.showsKeyboard = true })
        let reply = try tests.ask("--secret")
        for scalar in text.unicodeScalars { try tests.tap(scalar) }
        try tests.stage.tap("OK")
        #expect(reply.line == #"ok {"text":"\#(text)"}"#)
    }

    @Test func latinLettersAreOneKeyAwayInEveryLayout() throws {
        try stage.play("language ru")
        let reply = try ask("")
        for key in ["я", "Русский", "q", "ОК"] { try stage.tap(key) }
        #expect(reply.line == #"ok {"text":"яq"}"#)
    }

    @Test(arguments: KeyboardLayout.builtIn.map(\.code))
    func noPageHasAKeyTwice(code: String) throws {
        let layout = try #require(KeyboardLayout(named: code))
        var page = KeyboardPage()
        for cap in [KeyCap.reveal, .shift, .symbols, .more, .shift, .more, .shift, .more, .shift] {
            _ = page.press(cap, from: layout)
            let caps = page.rows(from: layout).joined()
            #expect(caps.allSatisfy { cap in caps.count { $0 == cap } == 1 })
        }
    }

    @Test(
        arguments: [
            (nil, nil, "fr", "de", "de"), (nil, nil, "fr", "us", "fr"), (nil, "es", "fr", "de", "es"),
            (nil, "ja", "fr", "de", "de"), ("ru", "es", "fr", "de", "ru"), (nil, nil, "ja", "us", "us"),
        ] as [(String?, String?, String, String, String)])
    func theLayoutFollows(setting: String?, command: String?, language: String, console: String, expected: String) {
        var configuration = Model.Configuration()
        configuration.keyboardLayout = setting.flatMap { KeyboardLayout(named: $0) }
        configuration.language = Language(language)!
        var model = Model(configuration)
        var devices = DeviceState()
        devices.consoleLayout = KeyboardLayout(named: console)
        _ = model.handle(.devicesChanged(devices), now: 0)
        if let command {
            _ = model.handle(.command(.language(Language(command)!), from: Request(id: 1, user: 0)), now: 0)
        }
        #expect(model.keyboardLayout.code == expected)
    }

    @Test func whoeverHoldsAPromptsIdFirstDoesNotGetRootsSecret() throws {
        let early = stage.runner.perform(
            try Command(line: "ask Disk --secret --id p"), by: 1000, isInTrustedGroup: true)
        try stage.play("type planted")
        let roots = try stage.send("ask Disk --secret --id p")
        try stage.play(#"type "secret\n""#)
        #expect(early.line == nil)
        #expect(roots.line == #"ok {"text":"secret"}"#)
        try stage.play("key enter")
        #expect(early.line == #"ok {"text":"planted"}"#)
    }
}
