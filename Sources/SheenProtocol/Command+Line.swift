import SheenWidgets
import SheenWire

extension Command {
    package var verb: String { String(utf8: line.utf8.prefix { !$0.isBlank }) }

    /// As it is sent, without the line's end. All text is quoted, so none can become an option or a command.
    package var line: String {
        switch self {
        case .progress(let percent, let duration, let curve):
            "progress \(percent.decimalText)" + option("duration", duration)
                + option("curve", Self.curves.first { $0.value == curve }?.name)
        case .bootProgress(let percent): "progress \(percent.decimalText) --boot"
        case .pulse: "progress pulse"
        case .phase(let from, let to, let seconds):
            "phase \(from.decimalText) \(to.decimalText)" + option("seconds", seconds)
        case .title(let text): "title " + Word.quoted(text)
        case .message(let text): "message " + Word.quoted(text)
        case .note(let text): "note " + Word.quoted(text)
        case .log(let text): "log " + Word.quoted(text)
        case .mode(let mode, let process): "mode \(mode.rawValue)" + option("watch", process.map { Double($0) })
        case .fail(let text): "fail " + Word.quoted(text)
        case .watch(let process): "watch \(process)"
        case .unwatch(let process): "unwatch \(process)"
        case .alert(let alert):
            [
                "alert \(Word.quoted(alert.title)) \(Word.quoted(alert.message))",
                alert.buttons.map { option("button", $0) }.joined(),
                option("default", alert.defaultButton.map { Double($0) }), option("timeout", alert.timeout),
                flag("detach", alert.isDetached), option("qr", alert.qrText), option("id", alert.id),
            ].joined()
        case .ask(let prompt):
            [
                "ask " + Word.quoted(prompt.title), flag("secret", prompt.isSecret), option("timeout", prompt.timeout),
                option("id", prompt.id),
            ].joined()
        case .sheet(let sheet):
            [
                "sheet \(Word.quoted(sheet.title)) \(Word.quoted(sheet.text))", flag("log", sheet.showsLog),
                flag("playground", sheet.isPlayground),
                option("detent", sheet.detent?.rawValue), option("radius", sheet.radius), option("angle", sheet.angle),
                option("colors", sheet.colors.isEmpty ? nil : sheet.colors.map { $0.text }.joined(separator: ",")),
                flag("no-grabber", !sheet.showsGrabber),
                flag("undimmed", sheet.isUndimmed), flag("edge-attached", sheet.isEdgeAttached),
                option("qr", sheet.qrText), option("id", sheet.id),
            ].joined()
        case .detent(let detent, let id): "detent \(detent.rawValue)" + option("id", id)
        case .dismiss(let id, let all): "dismiss" + flag("all", all) + option("id", id)
        case .answer(let id): "answer " + Word.quoted(id)
        case .key(.character(let scalar)): "key " + Word.quoted(String(scalar))
        case .key(let key): "key " + (Self.keys.first { $0.value == key }?.name ?? "")
        case .type(let bytes): "type " + Word.quoted(String(utf8: bytes))
        case .tap(let point): "tap \(point.x.decimalText) \(point.y.decimalText)"
        case .drag(let from, let to, let seconds):
            "drag " + [from.x, from.y, to.x, to.y].map { $0.decimalText }.joined(separator: " ")
                + option("seconds", seconds)
        case .theme(let choice): "theme " + Word.quoted(choice)
        case .sync: "sync"
        case .status: "status"
        case .screenshot: "screenshot"
        case .release: "release"
        case .hide: "hide"
        case .resume: "resume"
        case .take: "resume --take"
        case .quit(let ifBooting): "quit" + flag("if-booting", ifBooting)
        case .handOver(let timeout): "quit --keep" + option("timeout", timeout)
        case .wait: "wait"
        case .waitUntilHidden: "wait --hidden"
        }
    }
}
