import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import Testing

@testable import SheenTestSupport

/// `choose`, and the red and the cancelling buttons of `alert`.
struct ChoiceTests {
    static let items = (1...12).map { #" --item "Disk \#($0)\nsd\#($0)""# }.joined()
    static let cancelled = "error cancelled the person cancelled it"
    static let timedOut = "error cancelled nobody answered in time"

    let stage = try! Stage((480, 300), (320, 240))

    func open(_ line: String) throws -> PendingReply {
        let reply = try stage.send(line)
        try stage.play("sync")
        return reply
    }

    @Test func aRowOutOfSightIsScrolledToAndTapped() throws {
        let reply = try open("choose Disk" + Self.items)
        try stage.tap("OK")
        #expect(reply.line == nil)
        #expect(!stage.buttons.contains("Disk 12"))
        try stage.play("drag 240 200 240 60 --seconds 0.1", "sync")
        let before = stage.buttons
        try stage.tap("Disk 12")
        try stage.play("sync")
        #expect(stage.buttons == before)
        let other = stage.runner.host.screens[1]
        #expect(other.scene.root.descendants.compactMap { $0 as? ListView }.first?.selection == 11)
        try stage.tap("OK")
        #expect(reply.line == #"ok {"index":12,"title":"Disk 12","by":"user"}"#)
    }

    @Test func severalRowsAreTickedByTaps() throws {
        let reply = try open("choose Disk --multiple --default 1,2 --ok-button Go" + Self.items)
        for title in ["Disk 3", "Disk 1", "Go"] { try stage.tap(title) }
        #expect(reply.line == #"ok {"indices":[2,3],"titles":["Disk 2","Disk 3"],"by":"user"}"#)
    }

    @Test(arguments: [
        ("", "enter", #""index":1,"#), ("", "down down enter", #""index":3,"#), ("", "end up enter", #""index":11,"#),
        ("--default 9", "pageup enter", #""index":4,"#), ("--default 9", "tab enter", #""index":9,"#),
        ("", "d d enter", #""index":3,"#), ("", "escape", cancelled), ("", "tab left enter", cancelled),
        ("--no-cancel", "escape enter", #""index":1,"#), ("--escape", "escape", "pressed Escape"),
        ("--multiple", "space down down space enter", #""indices":[1,3],"#),
        ("--multiple", "tab enter", #""indices":[],"#),
        // Two buttons have only these two keys.
        ("--multiple --default 11", "down enter down enter", #""indices":[11,12],"#),
        ("--default 12", "down down enter", cancelled),
    ])
    func keysAnswerAList(options: String, keys: String, expected: String) throws {
        let reply = try open("choose Disk \(options)" + Self.items)
        try stage.press(keys)
        #expect(reply.line?.contains(expected) == true, "\(reply.line ?? "no reply")")
    }

    @Test func theDefaultOfALongListIsInSight() throws {
        _ = try open("choose Zone --default 1500" + (1...2000).map { " --item Z\($0)" }.joined())
        #expect(stage.buttons.contains("Z1500"))
        #expect(stage.screen.scene.root.descendants.count < 200)
    }

    @Test(arguments: [
        ("choose A --item a --item b", timedOut), ("choose A --item a --item b --default 2", #""index":2,"#),
        ("choose A --item a --item b --multiple --default 1,2", #""indices":[1,2],"#),
        ("alert A --button a --button b --button c --default 3 --cancel 2", #""index":3,"#),
        ("alert A --button a --button b --button c --cancel 2", #""index":2,"#),
        ("alert A --button a --button b --destructive 1", #""index":2,"#),
        ("alert A --button a --button b --destructive 1 --destructive 2", timedOut),
    ])
    func aTimeoutPicksOnlyWhatIsHarmless(line: String, expected: String) throws {
        let reply = try stage.send(line + " --timeout 5")
        try stage.play("key down", "sleep 5.1")
        #expect(reply.line?.contains(expected) == true)
        #expect(reply.refusal?.isTimeout ?? reply.line?.contains(#""by":"timeout""#) == true)
    }

    @Test(arguments: [
        ("--destructive 1", "enter", 2), ("--cancel 1 --default 2", "escape", 1), ("", "escape down enter", 2),
        ("--destructive 1,2", "enter down enter", 1),
    ])
    func keysAnswerAnAlert(options: String, keys: String, index: Int) throws {
        let reply = try open("alert A --button a --button b " + options)
        try stage.press(keys)
        #expect(reply.line?.contains(#""index":\#(index),"#) == true)
    }

    @Test func twoButtonsCanReadALongAlertToItsEnd() throws {
        _ = try open("alert Licence \"\(String(repeating: Samples.long, count: 8))\" --button Accept --button Decline")
        let text = try #require(stage.screen.scene.root.descendants.lazy.compactMap { $0 as? Heading }.first)
        #expect(text.offsets.upperBound > 0)
        try stage.play(Array(repeating: "key down", count: 20))
        #expect(text.offset == text.offsets.upperBound)
    }

    @Test func aTickStaysWithItsItemWhenTheListIsRefreshed() throws {
        let reply = try open("choose Network --id n --item Home --item Work")
        try stage.tap("Work")
        _ = try open("choose Network --id n --item Cafe --item Home --item Work")
        try stage.tap("OK")
        #expect(reply.line == #"ok {"index":3,"title":"Work","by":"user"}"#)
    }

    @Test(
        arguments: [
            ("down", #"--item New --item "SSD\nsda" --item "SSD\nsdb""#, #""index":3,"#),
            ("down down", #"--item "Stick\nnow 8 GB" --item "SSD\nsda""#, #""index":1,"#),
            ("tab tab", #"--item New --item "SSD\nsda""#, cancelled), ("down", #"--item "SSD\nsda" --item Stick"#, nil),
        ] as [(String, String, String?)])
    func enterAfterARefreshPicksNothingThatThePersonHadNot(keys: String, items: String, expected: String?) throws {
        let reply = try open(#"choose Disk --id d --item "SSD\nsda" --item "SSD\nsdb" --item Stick"#)
        try stage.press(keys)
        _ = try open("choose Disk --id d " + items)
        try stage.press("enter")
        #expect(expected.map { reply.line?.contains($0) == true } ?? (reply.line == nil))
    }

    @Test func listsAndTheirAnswersCannotOutgrowTheSavedState() throws {
        let items = String(repeating: " --item " + String(repeating: "x", count: 2000), count: 200)
        let all = (1...200).map { "\($0)" }.joined(separator: ",")
        let list = try Command(line: "choose A --detach --multiple --timeout 1 --default \(all)" + items)
        var model = Model()
        func open(at time: Double) -> Bool {
            let effects = model.handle(.command(list, from: Request(id: 1, user: 1000)), now: time)
            return effects.contains(.stateChanged)
        }
        for time in [0.0, 2, 4] {
            #expect([open(at: time), open(at: time), open(at: time)] == [true, true, false])
            _ = model.handle(.timeout, now: time + 1)
        }
        #expect((500_000...1_100_000).contains(model.saved.count))
    }

    @Test func aDetachedListAndItsAnswerOutlastCrashes() throws {
        _ = try open("choose Disk --multiple --detach --id d" + Self.items)
        try stage.tap("Disk 2")
        let second = try stage.restarted()
        try second.tap("OK")
        let reply = try second.restarted().send("answer d")
        #expect(reply.line == #"ok {"indices":[2],"titles":["Disk 2"],"by":"user"}"#)
    }
}
