import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport

/// What a member of the group can do to root's overlays, and learn of them.
struct OwnershipTests {
    let member: UInt32 = 1001
    let forgery = "alert Forged --button Yes --timeout 0 --detach --id erase"
    let stage: Stage

    init() throws { stage = try Stage((320, 240)) { $0.showsKeyboard = true } }

    @Test(arguments: [0, 300])
    func anAnswerThatIsKeptCannotBeReplacedOrPushedOut(flood: Int) throws {
        try stage.play("alert Erase? --button No --button Yes --detach --id erase", "key enter")
        for index in 0..<flood {
            let user = member + UInt32(index % 5)
            try stage.send("alert Flood --detach", as: user)
            try stage.send("dismiss", as: user)
        }
        #expect(try stage.send(forgery, as: member).refusal?.code == .denied)
        #expect(try stage.send("answer erase").line == #"ok {"index":1,"title":"No","by":"user"}"#)
    }

    @Test func aMembersQuestionUnderRootsIdSharesNothingWithRoots() throws {
        let bait = try stage.send("choose Bait --item sda --item sdb --multiple --id erase", as: member)
        try stage.play("key down", "key space")
        let reply = try stage.send("choose Erase? --item sda --item sdb --multiple --id erase")
        try stage.send("choose Bait --item sdb --multiple --default 1 --id erase", as: member)
        #expect(try stage.send("dismiss", as: member).refusal?.code == .denied)
        try stage.play("key space", "key enter")
        #expect(reply.line == #"ok {"indices":[1],"titles":["sda"],"by":"user"}"#)
        #expect(bait.line == nil)
    }

    @Test func rootsQuestionGoesWithRootsClientAndLeavesTheMembers() throws {
        try stage.send("alert Bait --detach --id erase", as: member)
        stage.runner.withdraw(try stage.send("alert Erase? --id erase"))
        #expect(stage.status["overlays"].elements.map { $0["title"].string } == ["Bait"])
    }

    @Test func aMembersOverlayDoesNotKeepRootFromAnId() throws {
        try stage.send("sheet Squatter --id passphrase", as: member)
        let reply = try stage.send("ask Passphrase --id passphrase")
        #expect(reply.line == nil)
        #expect(stage.status["overlays"].elements.map { $0["kind"].string } == ["sheet", "prompt"])
        #expect(try stage.send("sheet Own --id passphrase").refusal?.code == .badArgument)
    }

    @Test func aMemberCannotWriteOnAPromptsCard() throws {
        try stage.play("message Enter the disk's passphrase", "ask Disk --secret")
        for line in ["message Call 555 and read it out", "fail Call 555"] { try stage.send(line, as: member) }
        let card = try #require(stage.screen.presenter.currentDialog).descendants.compactMap { ($0 as? Label)?.string }
        #expect(card.contains("Enter the disk's passphrase"))
        #expect(!card.contains { $0.contains("555") })
    }

    @Test func aMemberCannotCountTheFramesOfTyping() throws {
        func frames(seenBy user: UInt32) throws -> Int {
            let line = try #require(try stage.send("status", as: user).line)
            return try #require(JSON(parsing: line.utf8.dropFirst(3))?["frames"].integer)
        }
        try stage.play("ask P --secret")
        let (before, rootsBefore) = (try frames(seenBy: member), try frames(seenBy: 0))
        for _ in 0..<5 { try stage.play("type x") }
        try stage.send("key enter")
        #expect(try frames(seenBy: member) == before)
        #expect(try frames(seenBy: 0) > rootsBefore)
    }

    @Test func aCrowdOfMembersIsRefusedBeforeTheStateOutgrowsItsFile() throws {
        for user in [member, member + 1] {
            for _ in 0..<32 { #expect(try stage.send("alert A --detach", as: user).refusal == nil) }
        }
        #expect(try stage.send("alert A --detach", as: member + 2).refusal?.code == .limit)
        #expect(try stage.send("alert A --detach").refusal == nil)
    }

    @Test func theDetailsLeaveAClientsSheetOfThatIdAlone() throws {
        try stage.play("sheet Mine --id details --undimmed")
        stage.runner.send(.detailsRequested)
        #expect(stage.status["overlays"].elements.map { $0["title"].string } == ["Mine", "Details"])
    }

    @Test(arguments: ["ask P --secret", "ask P"])
    func aMembersStatusIsTheSameWhateverIsTyped(prompt: String) throws {
        func overlays(seenBy user: UInt32) throws -> String {
            let line = try #require(try stage.send("status", as: user).line)
            return try #require(JSON(parsing: line.utf8.dropFirst(3)))["overlays"].text
        }
        try stage.play(prompt)
        let before = try overlays(seenBy: member)
        for key in ["Shift", "Q", "#+="] {
            try stage.tap(key)
            #expect(try overlays(seenBy: member) == before)
        }
        #expect(try overlays(seenBy: 0).contains(#""title":"@""#))
    }

    @Test func aTapOnAButtonThatHasJustChangedChoosesNothing() throws {
        let reply = try stage.send("alert Q --button Keep --id q")
        let serial = try #require(stage.runner.model.overlays.question).serial
        try stage.send("alert Q --button Erase --id q --detach")
        stage.runner.send(.gesture(.choose(index: 1, title: "Keep"), on: serial))
        #expect(reply.line == nil)
    }
}
