import Sheen
import Testing

@testable import SheenTestSupport

/// The same keys must give the same answer from an application's dialog as from the daemon's.
struct SharedBehaviorTests {
    static let moves: [(String, Key)] = [
        ("left", .left), ("right", .right), ("up", .up), ("down", .down), ("home", .home), ("end", .end),
    ]

    @Test(arguments: 1...8)
    func anAlert(seed: Int) throws {
        var random = Seeded(seed)
        let keys = (0..<random.int(0...5)).map { _ in random.pick(Self.moves + [("tab", .tab)]) } + [("enter", .enter)]
        let stage = try Stage((480, 300))
        let reply = try stage.send("alert Erase? --button A --button B --button C --default 2")
        try stage.play(["sync"] + keys.map { "key " + $0.0 })

        var answer = "none"
        let kiosk = try Kiosk(page: Layer())
        kiosk.screen.present(Alert("Erase?", buttons: ["A", "B", "C"], defaultButton: 2) { answer = $1 })
        kiosk.settle()
        for key in keys { kiosk.press(key.1) }
        #expect(reply.line?.contains(#""title":"\#(answer)""#) == true)
    }

    @Test(arguments: 1...8)
    func aPrompt(seed: Int) throws {
        var random = Seeded(seed)
        let edits: [(String, Key)] = [("x", .character("x")), ("y", .character("y")), ("backspace", .backspace)]
        let keys = [edits[0]] + (0..<12).map { _ in random.pick(Self.moves + edits + edits) } + [("enter", .enter)]
        let stage = try Stage((480, 300))
        let reply = try stage.send("ask Name")
        try stage.play(["sync"] + keys.map { "key " + $0.0 })

        var answer = "none"
        let kiosk = try Kiosk(page: Layer())
        kiosk.screen.present(Prompt("Name") { answer = $0.map { String(utf8: $0) } ?? "cancelled" })
        kiosk.settle()
        for key in keys { kiosk.press(key.1) }
        #expect(reply.line == #"ok {"text":"\#(answer)"}"#)
    }

    @Test func aKeyDoesNotOvertakeATapOnTheCaret() throws {
        let stage = try Stage((480, 300))
        let reply = try stage.send("ask Name --initial abc")
        try stage.play("sync")
        let text = try #require(Parts(of: stage.screen).all.first { $0.label?.string == "abc" }).frame
        for line in ["tap \(text.x - 1) \(text.center.y)", "type X", "key enter"] { try stage.send(line) }
        #expect(reply.line == #"ok {"text":"Xabc"}"#)
    }

    @Test func pageUpFromAListsButtonCountsFromTheEnd() throws {
        let stage = try Stage((480, 300))
        let reply = try stage.send("choose T" + "abcdefg".map { " --item \($0)" }.joined())
        try stage.play("sync", "key backtab", "key pageup", "key enter")
        #expect(reply.line?.contains(#""title":"d""#) == true)
    }

    @Test func theDaemonsPromptHasACaret() throws {
        let stage = try Stage((480, 300))
        let reply = try stage.send("ask Name")
        try stage.play("sync", "type ac", "key left", "type b", "key home", "type <", "key end", "type >", "key enter")
        #expect(reply.line == #"ok {"text":"<abc>"}"#)
    }
}
