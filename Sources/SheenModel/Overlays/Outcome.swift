/// How an overlay ended.
package enum Outcome: Equatable {
    case chosen(index: Int, title: String, timedOut: Bool)
    /// Any number of a list's items.
    case ticked(indices: [Int], titles: [String], timedOut: Bool)
    /// With the text that has been typed into that prompt.
    case submitted(Overlay.Serial)
    /// The person would not answer.
    case declined
    case cancelled(String)

    /// As a reply gives it.
    package var choice: JSON? {
        func by(_ timedOut: Bool) -> JSON { JSON(timedOut ? "timeout" : "user") }
        return switch self {
        case .chosen(let index, let title, let timedOut):
            JSON(["index": JSON(index), "title": JSON(title), "by": by(timedOut)])
        case .ticked(let indices, let titles, let timedOut):
            JSON([
                "indices": .array(indices.map { JSON($0) }), "titles": .array(titles.map { JSON($0) }),
                "by": by(timedOut),
            ])
        case .submitted, .declined, .cancelled: nil
        }
    }

    /// Nil if it was answered.
    package var refusal: Refusal? {
        switch self {
        case .declined: Refusal(.declined)
        case .cancelled(let reason): Refusal(.cancelled, reason)
        case .chosen, .ticked, .submitted: nil
        }
    }
}

/// A question's outcome, and whose it is.
package struct Answer: Equatable {
    package let id: String
    let owner: UInt32
    package let outcome: Outcome

    package func mayBeRead(by user: UInt32) -> Bool { Overlays.allows(user, toTouchThatOf: owner) }
}
