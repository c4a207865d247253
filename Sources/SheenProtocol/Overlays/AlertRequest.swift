import SheenBase
import SheenValues

/// A question with buttons.
public struct AlertRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// The bold first line.
    public var title: String
    /// The text under the title.
    public var message: String = ""
    /// Up to 16, from top to bottom. With none, it gets one that says OK.
    public var buttons: [String] = []
    /// The button, from 1, that starts with the focus and that the timeout picks. By default it is the first.
    public var defaultButton: Int?
    /// The seconds after which it answers itself, counted from when the daemon receives it.
    public var timeout: Double?
    /// Up to 512 bytes to show as a QR code.
    public var qrText: String?
    package var isDetached: Bool = false

    /// An alert with only a title and an OK button.
    public init(_ title: String) { self.title = title }
}

extension AlertRequest {
    static var syntax: [Syntax.Part] {
        [
            .word("TITLE"), .optionalWord("MESSAGE"), .repeatedOption("button", value: "B"),
            .option("default", value: "N"), .option("timeout", value: "S"), .option("qr", value: "TEXT"),
            .flag("detach"), .option("id", value: "NAME"),
        ]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        message = arguments.positional.dropFirst().first?.printable ?? ""
        buttons = arguments.options.filter { $0.name == "button" }.map { $0.value.printableLine }
        guard buttons.count <= Limit.buttons else {
            throw Refusal(.limit, "an alert has at most \(Limit.buttons) buttons, not \(buttons.count)")
        }
        defaultButton = try arguments.integer("default", in: 1...max(1, buttons.count))
        timeout = try arguments.seconds("timeout")
        qrText = try arguments.qrText()
        isDetached = arguments.has("detach")
    }

    var fields: [Field] {
        let options: [Field] = [
            .option("default", defaultButton.map { Double($0) }), .option("timeout", timeout),
            .flag("detach", isDetached), .option("qr", qrText), .option("id", id),
        ]
        return [.text(title), .text(message)] + buttons.map { Field.option("button", $0) } + options
    }

    var traits: OverlayTraits {
        OverlayTraits(
            kind: "alert", role: isDetached ? .detachedQuestion : .question, id: id, title: title, text: message,
            choices: buttons, defaultChoice: defaultButton ?? 1, timeout: timeout)
    }
}
