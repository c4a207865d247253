import SheenBase
import SheenValues

/// A question that is answered by choosing from a list.
public struct ListRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// The bold first line.
    public var title: String
    /// The text under the title.
    public var message: String = ""
    /// The list's 1 to 2,000 items. What follows a line feed in an item is its second, smaller line.
    public var items: [String]
    /// The items, from 1, that are ticked at first and that the timeout picks.
    public var defaults: [Int] = []
    /// The seconds from the list's receipt until it picks its defaults, or is cancelled if it has none.
    public var timeout: Double?
    /// The list's OK and Cancel buttons.
    public var buttons: QuestionButtons = QuestionButtons()
    package var isMultiple: Bool = false
    /// In a multiple-choice list, the item, from 1, that starts with the focus.
    package var focus: Int?
    package var isDetached: Bool = false
    package var reportsEscape: Bool = false
    package var exactNames: ExactNames = ExactNames()

    /// A list with nothing ticked, which waits for as long as it takes.
    public init(_ title: String, items: [String]) {
        self.title = title
        self.items = items
    }

    /// The first line of an item, which counts from 1.
    package func title(of index: Int) -> String { items[index - 1].firstLineAndRest.line }
}

extension ListRequest {
    static var syntax: [Syntax.Part] {
        let own: [Syntax.Part] = [
            .word("TITLE"), .optionalWord("MESSAGE"), .repeatedOption("item", value: "TEXT"), .flag("multiple"),
            .option("default", value: "N,…"), .option("focus", value: "N"), .option("timeout", value: "S"),
        ]
        return own + QuestionButtons.syntax
            + [.flag("escape"), .flag("detach"), .option("id", value: "NAME"), ExactNames.syntax]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable, items: arguments.all("item").map { $0.printable })
        guard !items.isEmpty else { throw arguments.misuse("a list needs at least one item") }
        guard items.count <= Limit.items else {
            throw Refusal(.limit, "a list has at most \(Limit.items) items, not \(items.count)")
        }
        id = try arguments.id()
        message = arguments.positional.dropFirst().first?.printable ?? ""
        guard title.utf8.count + message.utf8.count <= Limit.lineBytes else {
            throw Refusal(.limit, "a list's title and message have at most \(Limit.lineBytes / 1024) KiB")
        }
        if let index = items.firstIndex(where: { $0.utf8.count > Limit.itemBytes }) {
            throw Refusal(.limit, "an item has at most \(Limit.itemBytes) bytes, and item \(index + 1) has more")
        }
        isMultiple = arguments.has("multiple")
        defaults = try arguments.indices("default", upTo: items.count)
        guard isMultiple || defaults.count <= 1 else { throw arguments.misuse("several defaults need --multiple") }
        focus = try arguments.integer("focus", in: 1...items.count)
        guard isMultiple || focus == nil else { throw arguments.misuse("--focus needs --multiple") }
        timeout = try arguments.seconds("timeout")
        buttons = try QuestionButtons(arguments)
        reportsEscape = arguments.has("escape")
        isDetached = arguments.has("detach")
        exactNames = try ExactNames(arguments, count: items.count)
    }

    var fields: [Field] {
        let options: [Field] = [
            .flag("multiple", isMultiple), .option("default", indices: defaults), .option("timeout", timeout),
            .option("focus", focus.map { Double($0) }), .flag("escape", reportsEscape), .flag("detach", isDetached),
            .option("id", id),
        ]
        return [.text(title), .text(message)] + items.map { Field.option("item", $0) } + buttons.fields + options
            + exactNames.fields
    }

    var traits: OverlayTraits {
        OverlayTraits(
            kind: "list", role: isDetached ? .detachedQuestion : .question, id: id, title: title, text: message,
            choices: items, timeout: timeout, reportsEscape: reportsEscape)
    }
}
