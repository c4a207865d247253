import SheenBase
import SheenModel
import SheenProtocol

/// Turns what happens into the lines of `events`, for one subscriber.
///
/// While its subscriber does not read, the stream does no work and buffers only a few answers. Once there is room
/// again, it sends the differences from the state that it last sent.
package final class EventStream {
    private static var keptAnswers: Int { 64 }

    let hasRoom: () -> Bool
    /// Whether the last update skipped this stream because its subscriber had no room.
    package var isBehind: Bool = false

    private let user: UInt32
    private let send: ([UInt8]) -> Void
    private var told: Snapshot
    private var answers: [Answer] = []
    private var lostAnswers: Int = 0
    private var wasTouched: Bool = false

    /// - Parameter send: Gets whole lines.
    init(for user: UInt32, from start: Snapshot, hasRoom: @escaping () -> Bool, send: @escaping ([UInt8]) -> Void) {
        self.user = user
        self.hasRoom = hasRoom
        self.send = send
        told = start
    }

    func note(_ answer: Answer) {
        guard answer.mayBeRead(by: user) else { return }
        if answers.count < Self.keptAnswers { answers.append(answer) } else { lostAnswers += 1 }
    }

    func noteTouch() { wasTouched = true }

    func catchUp(with present: Snapshot) {
        guard present !== told || wasTouched || !answers.isEmpty, !told.state.hasExited else { return }
        var lines: [JSON] = wasTouched ? [JSON(event: "touch")] : []
        lines += answers.map(Self.event)
        if lostAnswers > 0 { lines.append(JSON(event: "lost", JSON(["answers": JSON(lostAnswers)]))) }
        let parts = [lines.asLines, present.lines(since: told)]

        told = present
        answers = []
        lostAnswers = 0
        wasTouched = false
        for bytes in parts where !bytes.isEmpty { send(bytes) }
    }

    /// The `answer` event. It never includes a prompt's text.
    private static func event(for answer: Answer) -> JSON {
        let result = answer.outcome.choice ?? answer.outcome.refusal?.cancellation ?? JSON(["by": JSON("user")])
        return JSON(event: "answer", JSON(["id": JSON(answer.id)]).merging(result))
    }
}

extension JSON {
    init(event name: String, _ members: JSON = JSON([:])) { self = JSON(["event": JSON(name)]).merging(members) }
}

extension [JSON] {
    var asLines: [UInt8] {
        var bytes: [UInt8] = []
        for value in self { bytes += JSONWriter.bytes(of: value, isExact: false) + [0x0A] }
        return bytes
    }
}
