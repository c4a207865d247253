import SheenWidgets
import SheenWire

extension AlertRequest {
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
        (isDetached, qrText) = (arguments.has("detach"), try arguments.qrText())
    }
}

extension PromptRequest {
    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        isSecret = arguments.has("secret")
        timeout = try arguments.seconds("timeout")
    }
}

extension SheetRequest {
    init(_ arguments: Arguments) throws(Refusal) {
        self.init(arguments.positional[0].printable)
        id = try arguments.id()
        text = arguments.positional.dropFirst().first?.printable ?? ""
        (showsLog, isPlayground) = (arguments.has("log"), arguments.has("playground"))
        if let name = arguments["detent"] { detent = try Sheet.Detent(named: name) }
        qrText = try arguments.qrText()
        radius = try arguments.number("radius", in: Sheet.radii)
        angle = try arguments.number("angle", in: -360...360)
        for name in arguments["colors"]?.pieces(separatedBy: ",") ?? [] {
            guard let color = Color(name.trimmed) else {
                throw Refusal(.badArgument, "\(name.excerpt) is not a colour; write #rgb, #rrggbb or #rrggbbaa")
            }
            guard colors.count < 32 else { throw Refusal(.limit, "a gradient has at most 32 colours") }
            colors.append(color)
        }
        (showsGrabber, isUndimmed, isEdgeAttached) = (
            !arguments.has("no-grabber"), arguments.has("undimmed"), arguments.has("edge-attached")
        )
    }
}

extension Sheet.Detent {
    init(named name: String) throws(Refusal) {
        self = try Arguments.choice(name, for: "the detent", among: Self.allCases.map { ($0.rawValue, $0) })
    }
}

extension Arguments {
    func qrText() throws(Refusal) -> String? {
        guard let text = self["qr"]?.printable, !text.isEmpty else { return nil }
        guard text.utf8.count <= QRMatrix.capacity else {
            throw Refusal(.limit, "a QR code holds at most \(QRMatrix.capacity) bytes")
        }
        return text
    }

    func id() throws(Refusal) -> String? {
        guard let id = self["id"]?.printableLine else { return nil }
        guard (1...255).contains(id.utf8.count) else { throw misuse("an id has 1 to 255 bytes") }
        return id
    }
}
