import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The buttons of a list or a prompt beyond OK and Cancel.
struct ExtraButtonTests {
    static let list =
        "choose Fruit --item A --item B --item C --multiple --default 1 --extra-button Edit --extra-button Help"

    @Test func aListTellsWhichWasPressedAndWhatWasTicked() throws {
        let stage = try Stage((800, 480))
        let reply = try stage.send(Self.list)
        try stage.press("down tab tab tab tab enter")
        #expect(reply.line == #"ok {"indices":[1],"titles":["A"],"by":"user","button":2,"cancelled":true,"current":2}"#)
    }

    @Test func aDetachedListsAnswerOutlastsACrash() throws {
        let stage = try Stage((800, 480))
        try stage.play(Self.list + " --detach --id fruit")
        try stage.tap("Edit")
        let expected = #"ok {"indices":[1],"titles":["A"],"by":"user","button":1,"cancelled":true,"current":1}"#
        #expect(try stage.restarted().send("answer fruit").line == expected)
    }

    @Test(arguments: [true, false])
    func aPromptTellsWhatWasTyped(byTouch: Bool) throws {
        let stage = try Stage((800, 480))
        let reply = try stage.send("ask Name --initial kiosk --extra-button Back")
        try stage.play("sync")
        if byTouch { try stage.tap("Back") } else { try stage.press("down up up up enter") }
        #expect(reply.line == #"ok {"text":"kiosk","by":"user","button":1,"cancelled":true}"#)
    }

    @Test func aThirdIsRefused() throws {
        #expect(throws: Refusal(.limit, "a question has at most 2 extra buttons, not 3")) {
            try Command(line: Self.list + " --extra-button More")
        }
    }
}
