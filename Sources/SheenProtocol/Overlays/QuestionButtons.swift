import SheenBase
import SheenBehaviors
import SheenValues

/// The two buttons of a prompt or a list.
public struct QuestionButtons: Equatable, Sendable {
    /// What the button that answers says. By default it is OK, in the splash's language.
    public var ok: String?
    /// What the button that cancels says. By default it is Cancel, in the splash's language.
    public var cancel: String?
    /// Whether a person can cancel, with that button or with Escape.
    public var allowsCancelling: Bool = true

    /// The titles of further buttons. Each ends the question unanswered, but reports what had been ticked or typed.
    package var extras: [String] = []

    /// OK and Cancel.
    public init() {}

    /// All of the buttons: OK, then Cancel if it is allowed, and then the extra ones.
    package var all: [QuestionButton] { QuestionButton.all(allowingCancel: allowsCancelling, extras: extras.count) }

    package func okTitle(in words: Words) -> String { ok ?? words[.ok] }

    /// Nil if there is no such button.
    package func cancelTitle(in words: Words) -> String? { allowsCancelling ? cancel ?? words[.cancel] : nil }
}

extension QuestionButtons {
    static var syntax: [Syntax.Part] {
        [
            .option("ok-button", value: "TEXT"), .option("cancel-button", value: "TEXT"), .flag("no-cancel"),
            .repeatedOption("extra-button", value: "TEXT"),
        ]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        try arguments.forbid("no-cancel", with: "cancel-button")
        ok = arguments.line("ok-button")
        cancel = arguments.line("cancel-button")
        allowsCancelling = !arguments.has("no-cancel")
        extras = arguments.all("extra-button").map { $0.printableLine }
        guard extras.count <= Limit.extraButtons else {
            throw Refusal(.limit, "a question has at most \(Limit.extraButtons) extra buttons, not \(extras.count)")
        }
    }

    var fields: [Field] {
        [.option("ok-button", ok), .option("cancel-button", cancel), .flag("no-cancel", !allowsCancelling)]
            + extras.map { Field.option("extra-button", $0) }
    }
}
