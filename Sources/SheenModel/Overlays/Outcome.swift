import SheenBase
import SheenProtocol

/// A button of an alert, or an item of a list.
package struct Choice: Equatable {
    /// The position among the buttons or items, from 1.
    let index: Int
    let title: String
    /// The asker's name for the choice, in hexadecimal, if that differs from the title. See ``ExactNames``.
    let bytes: String?

    var byteCount: Int { title.utf8.count + (bytes?.utf8.count ?? 0) }
}

/// How an overlay ended.
package enum Outcome: Equatable {
    /// A button of an alert, or one item of a list. `isCancel` marks an alert's `--cancel` button.
    case chosen(Choice, timedOut: Bool, isCancel: Bool = false)
    /// Any number of a list's items.
    case ticked([Choice], timedOut: Bool)
    /// A prompt was submitted. The serial number is the key to its text in ``TypedText``.
    case submitted(Overlay.Serial)
    /// One of a list's or a prompt's extra buttons, from 1, with what had been ticked or typed by then, and the
    /// row that a list was on.
    indirect case extraButton(Int, Outcome, current: Int? = nil)
    /// The person would not answer.
    case declined
    case cancelled(String)

    /// A program has closed the overlay, so there is no answer from a person.
    static var dismissed: Outcome { .cancelled("it was dismissed") }

    /// What was chosen, as JSON for a reply. Nil if no button or item was chosen.
    package var choice: JSON? {
        func by(_ timedOut: Bool) -> JSON { JSON(timedOut ? "timeout" : "user") }
        switch self {
        case .chosen(let choice, let timedOut, let isCancel):
            var json = JSON(["index": JSON(choice.index), "title": JSON(choice.title), "by": by(timedOut)])
            if isCancel { json = json.merging(JSON(["cancelled": .bool(true)])) }
            return choice.bytes == nil ? json : json.merging(JSON(["bytes": JSON(choice.bytes)]))
        case .ticked(let choices, let timedOut):
            let json = JSON([
                "indices": .array(choices.map { JSON($0.index) }), "titles": .array(choices.map { JSON($0.title) }),
                "by": by(timedOut),
            ])
            guard choices.contains(where: { $0.bytes != nil }) else { return json }
            return json.merging(JSON(["bytes": .array(choices.map { JSON($0.bytes) })]))
        case .extraButton(let number, let state, let current):
            let json = (state.choice ?? JSON(["by": by(false)])).merging(
                JSON(["button": JSON(number), "cancelled": .bool(true)]))
            return current.map { json.merging(JSON(["current": JSON($0)])) } ?? json
        case .submitted, .declined, .cancelled: return nil
        }
    }

    /// The prompt whose typed text belongs to this outcome.
    package var prompt: Overlay.Serial? {
        switch self {
        case .submitted(let serial): serial
        case .extraButton(_, let state, _): state.prompt
        case .chosen, .ticked, .declined, .cancelled: nil
        }
    }

    var byteCount: Int {
        switch self {
        case .extraButton(_, let state, _): state.byteCount
        case .chosen(let choice, _, _): choice.byteCount
        case .ticked(let choices, _): choices.reduce(0) { $0 + $1.byteCount }
        case .submitted, .declined, .cancelled: 0
        }
    }

    /// The error to reply with. Nil if the question was answered.
    package var refusal: Refusal? {
        switch self {
        case .declined: Refusal(.declined)
        case .cancelled(let reason): Refusal(.cancelled, reason)
        case .chosen, .ticked, .submitted, .extraButton: nil
        }
    }
}

/// A question's outcome, and whose it is.
package struct Answer: Equatable {
    package let id: String
    let owner: UInt32
    package let outcome: Outcome

    /// Whether a person or the timeout has given an answer that the asker has not read yet.
    var isUnread: Bool = false

    /// Only the owner may read an answer. If root could read another user's, that user could pass a question of their
    /// own off as root's.
    package func mayBeRead(by user: UInt32) -> Bool { user == owner }
}
