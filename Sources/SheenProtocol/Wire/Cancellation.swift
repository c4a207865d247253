import SheenBase

/// Why a question has gone unanswered, for the cases that a client must tell apart. The raw value is the explanation in
/// the reply, which clients compare, so it must never change.
package enum Cancellation: String, CaseIterable {
    case declined = "the person cancelled it"
    case escaped = "the person pressed Escape"
    case timedOut = "nobody answered in time"
}

extension Refusal {
    package init(_ cancellation: Cancellation) { self.init(.cancelled, cancellation.rawValue) }

    /// Whether it ends a question that nobody answered in time, as opposed to one that someone cancelled.
    public var isTimeout: Bool { self == Refusal(.timedOut) }

    /// A cancelled question, as `--json` and `events` give it.
    package var cancellation: JSON { JSON(["error": JSON(code.name), "by": JSON(isTimeout ? "timeout" : "user")]) }
}
