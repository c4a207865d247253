import SheenBase
import SheenBehaviors
import SheenValues

/// A question with buttons.
public struct AlertRequest: Equatable, Sendable {
    /// A name of 1 to 255 bytes, by which it can be changed or dismissed. With none, the daemon gives it one.
    public var id: String?
    /// The bold first line.
    public var title: String
    /// The text under the title.
    public var message: String = ""
    /// The titles of up to 16 buttons, from top to bottom. With none, the alert gets an OK button.
    public var buttons: [String] = []
    /// The button, from 1, that starts with the focus and that the timeout picks.
    ///
    /// With none, that is the ``cancelButton``, or else the first button that is not destructive. The timeout falls
    /// back on the latter only if the alert is on a screen at the time, or has no other button.
    public var defaultButton: Int?
    /// The button, from 1, that Escape picks.
    public var cancelButton: Int?
    /// The buttons, from 1, that are red. None of them can be the default or the cancel button.
    public var destructiveButtons: [Int] = []
    /// The seconds after which it answers itself, counted from when the daemon receives it.
    public var timeout: Double?
    /// Up to 512 bytes to show as a QR code.
    public var qrText: String?
    /// The button, from 1, that starts with the focus, if that is not the one that the timeout picks.
    package var focus: Int?
    package var isDetached: Bool = false
    package var reportsEscape: Bool = false
    package var exactNames: ExactNames = ExactNames()

    /// An alert with only a title and an OK button.
    public init(_ title: String) { self.title = title }

    package var roles: ButtonRoles {
        ButtonRoles(count: buttons.count, default: defaultButton, cancel: cancelButton, destructive: destructiveButtons)
    }
}

extension AlertRequest {
    static var syntax: [Syntax.Part] {
        [
            .word("TITLE"), .optionalWord("MESSAGE"), .repeatedOption("button", value: "B"),
            .option("default", value: "N"), .option("cancel", value: "N"), .option("destructive", value: "N,…"),
            .option("focus", value: "N"), .option("timeout", value: "S"), .option("qr", value: "TEXT"), .flag("escape"),
            .flag("detach"), .option("id", value: "NAME"), ExactNames.syntax,
        ]
    }

    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        message = arguments.positional.dropFirst().first?.printable ?? ""
        buttons = arguments.all("button").map { $0.printableLine }
        guard buttons.count <= Limit.buttons else {
            throw Refusal(.limit, "an alert has at most \(Limit.buttons) buttons, not \(buttons.count)")
        }
        defaultButton = try arguments.integer("default", in: 1...max(1, buttons.count))
        cancelButton = try arguments.integer("cancel", in: 1...max(1, buttons.count))
        destructiveButtons = try arguments.indices("destructive", upTo: max(1, buttons.count))
        focus = try arguments.integer("focus", in: 1...max(1, buttons.count))
        for (name, index) in [("default", defaultButton), ("cancel", cancelButton), ("focus", focus)] {
            guard let index, destructiveButtons.contains(index) else { continue }
            throw Refusal(.badArgument, "button \(index) is destructive, so it cannot be --\(name)")
        }
        reportsEscape = arguments.has("escape")
        timeout = try arguments.seconds("timeout")
        qrText = try arguments.qrText()
        isDetached = arguments.has("detach")
        exactNames = try ExactNames(arguments, count: buttons.count)
    }

    var fields: [Field] {
        let options: [Field] = [
            .option("default", defaultButton.map { Double($0) }), .option("timeout", timeout),
            .option("cancel", cancelButton.map { Double($0) }), .option("destructive", indices: destructiveButtons),
            .option("focus", focus.map { Double($0) }), .flag("escape", reportsEscape), .flag("detach", isDetached),
            .option("qr", qrText), .option("id", id),
        ]
        return [.text(title), .text(message)] + buttons.map { Field.option("button", $0) } + options
            + exactNames.fields
    }

    var traits: OverlayTraits {
        OverlayTraits(
            kind: "alert", role: isDetached ? .detachedQuestion : .question, id: id, title: title, text: message,
            choices: buttons, timeout: timeout, reportsEscape: reportsEscape)
    }
}
