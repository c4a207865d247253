import SheenBase

/// A question that is answered with a line of text.
public struct PromptRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// What it asks.
    public var title: String
    /// Whether the text is masked as it is typed.
    public var isSecret: Bool = false
    /// The seconds after which it is cancelled, counted from when the daemon receives it.
    public var timeout: Double?

    /// A prompt that shows what is typed, and waits for as long as it takes.
    public init(_ title: String) { self.title = title }
}

extension PromptRequest {
    static var syntax: [Syntax.Part] {
        [.word("PROMPT"), .flag("secret"), .option("timeout", value: "S"), .option("id", value: "NAME")]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        isSecret = arguments.has("secret")
        timeout = try arguments.seconds("timeout")
    }

    var fields: [Field] { [.text(title), .flag("secret", isSecret), .option("timeout", timeout), .option("id", id)] }

    var traits: OverlayTraits { OverlayTraits(kind: "prompt", role: .question, id: id, title: title, timeout: timeout) }
}
