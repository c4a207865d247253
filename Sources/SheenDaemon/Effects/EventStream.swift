import Sheen
import SheenModel

/// Turns what happens into the lines of `events`, for one subscriber.
///
/// While its subscriber does not read, it does no work and keeps no more than a few answers. Once there is room again,
/// it tells how the state differs from what it last told.
final class EventStream {
    /// What the subscriber knows, as the events that would say so.
    private struct Told {
        var facts: [JSON]
        var overlays: [(serial: Overlay.Serial, description: JSON)]
    }

    private static var keptAnswers: Int { 64 }

    let user: UInt32

    private let hasRoom: () -> Bool
    private let send: (JSON) -> Void
    private var told: Told
    private var answers: [Answer] = []
    private var lostAnswers: Int = 0
    private var wasTouched: Bool = false
    private var hasToldOfExit: Bool = false

    init(for user: UInt32, on splash: Splash, hasRoom: @escaping () -> Bool, send: @escaping (JSON) -> Void) {
        self.user = user
        self.hasRoom = hasRoom
        self.send = send
        told = Told(facts: Self.facts(of: splash), overlays: Self.overlays(of: splash.model))
    }

    func note(_ answer: Answer) {
        guard answer.mayBeRead(by: user) else { return }
        if answers.count < Self.keptAnswers { answers.append(answer) } else { lostAnswers += 1 }
    }

    func noteTouch() { wasTouched = true }

    func catchUp(with splash: Splash) {
        guard !hasToldOfExit, hasRoom() else { return }
        let now = Told(facts: Self.facts(of: splash), overlays: Self.overlays(of: splash.model))
        var lines: [JSON] = wasTouched ? [Self.event("touch")] : []
        lines += answers.map(Self.event)
        if lostAnswers > 0 { lines.append(Self.event("lost", JSON(["answers": JSON(lostAnswers)]))) }
        let closed = told.overlays.filter { old in !now.overlays.contains { $0.serial == old.serial } }
        let opened = now.overlays.filter { new in !told.overlays.contains { $0.serial == new.serial } }
        lines += closed.map { Self.event("close", $0.description) } + opened.map { Self.event("open", $0.description) }
        lines += now.facts.filter { !told.facts.contains($0) }
        hasToldOfExit = splash.model.hasExited
        if hasToldOfExit { lines.append(Self.event("exit")) }

        told = now
        answers = []
        lostAnswers = 0
        wasTouched = false
        for line in lines { send(line) }
    }

    private static func event(_ name: String, _ members: JSON = JSON([:])) -> JSON {
        JSON(["event": JSON(name)]).merging(members)
    }

    /// A prompt's text is not in it.
    private static func event(for answer: Answer) -> JSON {
        let result = answer.outcome.choice ?? answer.outcome.refusal?.cancellation ?? JSON(["by": JSON("user")])
        return event("answer", JSON(["id": JSON(answer.id)]).merging(result))
    }

    private static func overlays(of model: Model) -> [(serial: Overlay.Serial, description: JSON)] {
        model.overlays.showing.map { ($0.serial, $0.description) }
    }

    private static func facts(of splash: Splash) -> [JSON] {
        func fact(_ name: String, _ value: JSON) -> JSON { event(name, .object(keys: [name], values: [value])) }
        let page = splash.model.page
        let lines = page.lines(in: splash.model.words, at: splash.now)
        let facts: [JSON?] = [
            fact("mode", JSON(page.mode.rawValue)), fact("language", JSON(splash.model.words.language.code)),
            fact("steps", page.stepsAsJSON), fact("progress", JSON(page.progress.reportedPercent)),
            fact("title", JSON(lines.title)), fact("message", JSON(lines.message)), fact("note", JSON(lines.note)),
            page.failure == nil ? nil : event("failure", JSON(["text": JSON(lines.message)])),
            page.isDone ? event("done") : nil, fact("displays", splash.displaysAsJSON),
        ]
        return facts.compactMap { $0 }
    }
}
