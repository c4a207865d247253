import Sheen
import SheenProtocol

/// An alert, a prompt or a sheet, with what all displays must agree on about it.
package struct Overlay: Equatable {
    package enum Content: Equatable {
        case alert(AlertRequest, focus: Int)
        case prompt(PromptRequest, entry: WipedBytes)
        /// Its detent is the one that it is at now.
        case sheet(SheetRequest)
    }

    package let id: String
    /// Tells it from an earlier overlay with the same id.
    package let serial: Int64
    package let owner: UInt32
    package var content: Content
    package var deadline: Double?

    package var kind: String {
        switch content {
        case .alert: "alert"
        case .prompt: "prompt"
        case .sheet: "sheet"
        }
    }

    package var sheet: SheetRequest? { if case .sheet(let request) = content { request } else { nil } }

    /// All that it says, but not what has been typed.
    var texts: [String] {
        switch content {
        case .alert(let request, _): [request.title, request.message] + request.buttons
        case .prompt(let request, _): [request.title]
        case .sheet(let request): [request.title, request.text]
        }
    }

    /// Whether it stays up with nobody waiting for it.
    package var standsAlone: Bool {
        if case .alert(let request, _) = content { request.isDetached } else { sheet != nil }
    }
}

/// How an overlay ended.
package enum Outcome: Equatable {
    case chosen(index: Int, title: String, timedOut: Bool)
    case typed(WipedBytes)
    /// The person would not answer.
    case declined
    case cancelled(String)
}

/// The overlays' part of the state: a stack of sheets, and over them a line of questions, of which the first shows.
package struct Overlays: Equatable {
    private struct Answer: Equatable {
        let id: String
        let owner: UInt32
        let outcome: Outcome
    }

    private static var answersKept: Int { 64 }

    /// In the order of their opening.
    package private(set) var all: [Overlay] = []
    /// Those that have ended since this was last emptied.
    var ended: [(serial: Int64, outcome: Outcome)] = []
    /// For detached alerts, which may be answered before anyone asks.
    private var answers: [Answer] = []
    private var lastSerial: Int64 = 0

    init() {}

    package static func == (a: Overlays, b: Overlays) -> Bool { a.all == b.all && a.answers == b.answers }

    package var sheets: [Overlay] { all.filter { $0.sheet != nil } }
    package var question: Overlay? { all.first { $0.sheet == nil } }
    /// From the bottom up.
    package var showing: [Overlay] { sheets + (question.map { [$0] } ?? []) }
    var nextDeadline: Double? { all.compactMap { $0.deadline }.min() }

    /// Opens an overlay, or changes the one that has that id.
    @discardableResult
    mutating func open(_ content: Overlay.Content, id: String?, by user: UInt32, deadline: Double?) throws(Refusal)
        -> Overlay
    {
        let name: String = id ?? unusedID()
        var overlay: Overlay = Overlay(
            id: name, serial: lastSerial + 1, owner: user, content: content, deadline: deadline)
        guard let index = all.firstIndex(where: { $0.id == name }) else {
            let isSheet: Bool = overlay.sheet != nil
            guard all.count(where: { ($0.sheet != nil) == isSheet }) < (isSheet ? Limit.sheets : Limit.dialogs) else {
                throw Refusal(
                    .limit,
                    isSheet
                        ? "at most \(Limit.sheets) sheets can be stacked"
                        : "at most \(Limit.dialogs) alerts and prompts can wait")
            }
            lastSerial += 1
            answers.removeAll { $0.id == name }
            all.append(overlay)
            return overlay
        }
        overlay = try find(name, for: user)
        switch (overlay.content, content) {
        case (.alert(let old, let focus), .alert(var new, let newFocus)):
            new.isDetached = new.isDetached || old.isDetached
            overlay.content = .alert(
                new, focus: new.buttons == old.buttons && new.defaultButton == old.defaultButton ? focus : newFocus)
        case (.prompt(let old, let entry), .prompt(let new, _)) where new.isSecret == old.isSecret:
            overlay.content = .prompt(new, entry: entry)
        case (.sheet(let old), .sheet(var new)):
            new.detent = new.detent ?? old.detent
            overlay.content = .sheet(new)
        default:
            throw Refusal(.badArgument, "the id \(name.excerpt) belongs to an open \(overlay.kind) of another kind")
        }
        overlay.deadline = deadline
        all[index] = overlay
        return overlay
    }

    mutating func setDetent(_ detent: Sheet.Detent, id: String?, by user: UInt32) throws(Refusal) {
        guard let name = id ?? sheets.last?.id else { throw Refusal(.unavailable, "no sheet is open") }
        guard var request = try find(name, for: user).sheet else {
            throw Refusal(.badArgument, "\(name.excerpt) is not a sheet")
        }
        request.detent = detent
        try open(.sheet(request), id: name, by: user, deadline: nil)
    }

    mutating func dismiss(id: String?, all isAll: Bool, by user: UInt32) throws(Refusal) {
        guard let names = isAll ? all.map({ $0.id }) : (id ?? showing.last?.id).map({ [$0] }) else {
            throw Refusal(.unavailable, "no overlay is open")
        }
        var serials: [Int64] = []
        for name in names { serials.append(try find(name, for: user).serial) }
        for serial in serials { end(serial, .cancelled("it was dismissed")) }
    }

    /// The outcome of a detached alert that has ended, or nil while it is open.
    func answer(to id: String, for user: UInt32) throws(Refusal) -> Outcome? {
        if let answer = answers.first(where: { $0.id == id }) {
            try Self.check(user, mayTouch: id, of: answer.owner)
            return answer.outcome
        }
        guard case .alert = try find(id, for: user).content else {
            throw Refusal(.badArgument, "\(id.excerpt) is not an alert")
        }
        return nil
    }

    mutating func setFocus(_ focus: Int, of serial: Int64) {
        guard let index = all.firstIndex(where: { $0.serial == serial }),
            case .alert(let request, _) = all[index].content
        else { return }
        all[index].content = .alert(request, focus: focus)
    }

    mutating func end(_ serial: Int64, _ outcome: Outcome) {
        guard let index = all.firstIndex(where: { $0.serial == serial }) else { return }
        let overlay: Overlay = all.remove(at: index)
        ended.append((serial, outcome))
        guard overlay.standsAlone && overlay.sheet == nil else { return }
        answers =
            answers.suffix(Self.answersKept - 1) + [Answer(id: overlay.id, owner: overlay.owner, outcome: outcome)]
    }

    mutating func expire(at now: Double, words: Theme.Words) {
        for overlay in all where overlay.deadline ?? .infinity <= now {
            if case .alert(let request, _) = overlay.content {
                let index: Int = request.defaultButton ?? 1
                end(
                    overlay.serial,
                    .chosen(
                        index: index, title: request.buttons.dropFirst(index - 1).first ?? words[.ok], timedOut: true)
                )
            } else {
                end(overlay.serial, .cancelled("nobody answered in time"))
            }
        }
    }

    func find(_ id: String, for user: UInt32) throws(Refusal) -> Overlay {
        guard let overlay = all.first(where: { $0.id == id }) else {
            throw Refusal(.unavailable, "no overlay has the id \(id.excerpt)")
        }
        try Self.check(user, mayTouch: id, of: overlay.owner)
        return overlay
    }

    private static func check(_ user: UInt32, mayTouch id: String, of owner: UInt32) throws(Refusal) {
        guard user == 0 || user == owner else { throw Refusal(.denied, "\(id.excerpt) was opened by another user") }
    }

    func unusedID(prefix: String = "") -> String {
        var number: Int64 = lastSerial + 1
        while (all.map { $0.id } + answers.map { $0.id }).contains(prefix + String(number)) { number += 1 }
        return prefix + String(number)
    }
}

extension Overlays {
    /// Each overlay is written as the command that would open it, which keeps one grammar for both.
    var saved: JSON {
        let open: [JSON] = all.filter { $0.standsAlone }.map { overlay in
            var (line, focus): (String?, Int) = (overlay.sheet.map { Command.sheet($0).line }, 1)
            if case .alert(let request, let index) = overlay.content {
                (line, focus) = (Command.alert(request).line, index)
            }
            return JSON([
                "id": JSON(overlay.id), "owner": JSON(Double(overlay.owner)), "command": JSON(line),
                "focus": JSON(focus), "deadline": JSON(overlay.deadline),
            ])
        }
        let answered: [JSON] = answers.map {
            JSON(["id": JSON($0.id), "owner": JSON(Double($0.owner)), "choice": $0.outcome.choice ?? .null])
        }
        return JSON(["open": .array(open), "answered": .array(answered)])
    }

    init(saved json: JSON) {
        func owner(_ entry: JSON) -> UInt32 { entry["owner"].number.flatMap { UInt32(exactly: $0) } ?? 0 }
        answers = json["answered"].elements.suffix(Self.answersKept).map { entry in
            let choice: JSON = entry["choice"]
            let outcome: Outcome? = choice["index"].integer.map {
                .chosen(index: $0, title: choice["title"].string ?? "", timedOut: choice["by"].string == "timeout")
            }
            return Answer(
                id: entry["id"].string ?? "", owner: owner(entry), outcome: outcome ?? .cancelled("it was dismissed"))
        }
        for entry in json["open"].elements {
            let content: Overlay.Content
            switch try? Command.parse(line: Array((entry["command"].string ?? "").utf8)) {
            case .alert(let request)?: content = .alert(request, focus: entry["focus"].integer ?? 1)
            case .sheet(let request)?: content = .sheet(request)
            default: continue
            }
            _ = try? open(content, id: entry["id"].string, by: owner(entry), deadline: entry["deadline"].number)
        }
    }
}

extension Outcome {
    var choice: JSON? {
        guard case .chosen(let index, let title, let timedOut) = self else { return nil }
        return JSON(["index": JSON(index), "title": JSON(title), "by": JSON(timedOut ? "timeout" : "user")])
    }
}
