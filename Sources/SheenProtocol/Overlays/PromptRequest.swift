import SheenBase
import SheenValues

/// A question that is answered with a line of text.
public struct PromptRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// What it asks.
    public var title: String
    /// The text under the title. If it is empty, the splash's own message shows there.
    public var message: String = ""
    /// Whether the text is masked as it is typed.
    public var isSecret: Bool = false
    /// Whether it takes only digits, and has a number pad.
    public var takesOnlyDigits: Bool = false
    /// What the field holds at first, up to 1,024 bytes.
    public var initialText: String = ""
    /// Shown faintly while the field is empty.
    public var placeholder: String = ""
    /// Why the last answer was wrong. It shows in red, and the field shakes once.
    public var error: String = ""
    /// Whether Sheen says in its own words that the last answer was wrong, if there is no ``error``.
    public var isRetry: Bool = false
    /// The seconds after which it is cancelled, counted from when the daemon receives it.
    public var timeout: Double?
    /// The seconds without a key after which it is cancelled.
    public var idleTimeout: Double?
    /// The prompt's OK and Cancel buttons.
    public var buttons: QuestionButtons = QuestionButtons()
    package var reportsEscape: Bool = false

    /// A prompt that shows what is typed, and waits for as long as it takes.
    public init(_ title: String) { self.title = title }
}

extension PromptRequest {
    static var syntax: [Syntax.Part] {
        let own: [Syntax.Part] = [
            .word("PROMPT"), .option("message", value: "TEXT"), .flag("secret"), .flag("digits"),
            .option("initial", value: "TEXT"), .option("placeholder", value: "TEXT"), .option("error", value: "TEXT"),
            .flag("retry"), .option("timeout", value: "S"), .option("idle", value: "S"),
        ]
        return own + QuestionButtons.syntax + [.flag("escape"), .option("id", value: "NAME")]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        message = arguments["message"]?.printable ?? ""
        isSecret = arguments.has("secret")
        takesOnlyDigits = arguments.has("digits")
        initialText = arguments.line("initial") ?? ""
        // The initial text may be a secret, so neither error message repeats it.
        guard initialText.utf8.count <= Limit.promptBytes else {
            throw Refusal(.limit, "--initial has at most \(Limit.promptBytes) bytes")
        }
        guard !takesOnlyDigits || initialText.utf8.allSatisfy({ $0.isDigit }) else {
            throw Refusal(.badArgument, "with --digits, --initial can hold only the digits 0 to 9")
        }
        placeholder = arguments.line("placeholder") ?? ""
        error = arguments["error"]?.printable ?? ""
        isRetry = arguments.has("retry")
        timeout = try arguments.seconds("timeout")
        idleTimeout = try arguments.seconds("idle")
        buttons = try QuestionButtons(arguments)
        reportsEscape = arguments.has("escape")
    }

    var fields: [Field] {
        let own: [Field] = [
            .text(title), .option("message", unlessEmpty: message), .flag("secret", isSecret),
            .flag("digits", takesOnlyDigits), .option("initial", unlessEmpty: initialText),
            .option("placeholder", unlessEmpty: placeholder), .option("error", unlessEmpty: error),
            .flag("retry", isRetry), .option("timeout", timeout), .option("idle", idleTimeout),
        ]
        return own + buttons.fields + [.flag("escape", reportsEscape), .option("id", id)]
    }

    var traits: OverlayTraits {
        OverlayTraits(
            kind: "prompt", role: .question, id: id, title: title, text: message, timeout: timeout,
            idleTimeout: idleTimeout, reportsEscape: reportsEscape)
    }
}
