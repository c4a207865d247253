import SheenBase
import SheenProtocol
import Testing

/// A client's connection, with no socket.
final class ConnectionTests {
    var connection = Connection()
    var now = 0.0

    /// What it wants done, until it has to wait.
    var actions: [Connection.Action] { Array(sequence(state: ()) { [self] _ in connection.nextAction() }) }

    func receive(_ text: String) {
        connection.input.append(contentsOf: text.utf8)
        connection.handle(.received, now: now)
    }

    func reply(_ text: String, to slot: Connection.Slot) {
        connection.handle(.replied(slot, WipedBytes(text.utf8)), now: now)
    }

    func takeOutput() -> String {
        let text = String(utf8: connection.output)
        connection.output.removeAll()
        connection.handle(.sent, now: now)
        return text
    }

    @Test func commandsRunAsTheyArriveAndRepliesGoOutInOrder() {
        receive("wait\n# comment\ntitle A\ntit")
        #expect(actions == [.perform(.wait, 0), .perform(.title("A"), 1)])
        reply("second ", to: 1)
        #expect(takeOutput() == "")
        reply("first ", to: 0)
        #expect(takeOutput() == "first second ")
        #expect(connection.wantsInput)
        #expect(connection.backlog == 0)
    }

    @Test func syncHoldsLaterCommandsBack() {
        receive("sync\ntitle A\n")
        #expect(actions == [.perform(.sync, 0)])
        #expect(!connection.wantsInput)
        reply("ok", to: 0)
        #expect(actions == [.perform(.title("A"), 1)])
    }

    @Test(arguments: ["screenshot", "quit", "quit --keep"])
    func aScreenshotHoldsBackOnlyAnotherAndTheEnd(line: String) throws {
        let command = try #require(try Command.parse(line: Array(line.utf8)))
        receive("screenshot\ntitle A\n\(line)\ntitle B\n")
        #expect(actions == [.perform(.screenshot, 0), .perform(.title("A"), 1)])
        reply("ok", to: 1)
        #expect(actions == [])
        reply("ok", to: 0)
        #expect(actions == [.perform(command, 2), .perform(.title("B"), 3)])
    }

    @Test func aScreenshotThatNobodyWillReadHoldsNothingBack() {
        receive("screenshot\nscreenshot\nquit\n")
        #expect(actions == [.perform(.screenshot, 0)])
        connection.handle(.hungUp, now: now)
        #expect(actions.prefix(3) == [.finishSending, .withdraw(0), .perform(.quit(), 1)])
    }

    @Test func aClientThatHalfClosesGetsItsRepliesFirst() {
        receive("wait")
        connection.handle(.inputEnded, now: now)
        #expect(actions == [.perform(.wait, 0)])
        reply("ok", to: 0)
        #expect(actions == [])
        #expect(takeOutput() == "ok")
        #expect(actions == [.close])
    }

    @Test func aClientThatHangsUpHasItsCommandsRunAndThenItsQuestionsWithdrawn() {
        receive("wait\nstatus\nsync\n")
        connection.handle(.hungUp, now: now)
        #expect(
            actions == [.finishSending, .perform(.wait, 0), .perform(.sync, 1), .withdraw(0), .withdraw(1), .close])
    }

    @Test func commandsBehindASyncOutlastTheirClientUntilItsPlaceIsNeeded() {
        receive("sync\nsync\ntitle A\n")
        #expect(actions == [.perform(.sync, 0)])
        #expect(!connection.canBeHurried)
        connection.handle(.hungUp, now: now)
        #expect(actions == [.finishSending])
        #expect(connection.canBeHurried)
        connection.handle(.hurried, now: now)
        #expect(actions.prefix(4) == [.withdraw(0), .perform(.sync, 1), .withdraw(1), .perform(.title("A"), 2)])
    }

    @Test func unreadRepliesHoldCommandsBackUntilTheyAreReadOrDropped() {
        receive("status\ntitle A\n")
        #expect(connection.nextAction() == .perform(.status, 0))
        now = 5
        reply(String(repeating: "x", count: 1_100_000), to: 0)
        #expect(actions == [])
        #expect(connection.stallDeadline == 6)

        now = 5.5
        connection.output.removeFirst(10)
        connection.handle(.sent, now: now)
        #expect(connection.stallDeadline == 6.5)

        connection.handle(.muted, now: 6.5)
        #expect(actions == [.finishSending, .perform(.title("A"), 1)])
        #expect(connection.stallDeadline == nil)
        #expect(connection.backlog == 0)
    }

    @Test func mistakesAndTooManyWaitingCommandsAreRefused() {
        receive(String(repeating: "wait\n", count: 65) + "nonsense\nnote\n")
        let codes = actions.suffix(4).map {
            if case .refuse(let refusal, _) = $0 { refusal.code } else { nil as Refusal.Code? }
        }
        #expect(codes == [nil, .limit, .unknownCommand, nil])
    }
}
