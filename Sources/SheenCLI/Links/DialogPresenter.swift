import Sheen
import SheenClient

/// How a box has ended.
enum DialogResult: Equatable {
    /// With what is to be printed, if it is a box that prints.
    case ok(String?)
    /// A list's rows, from 1.
    case chosen([Int])
    case cancel, help, extra, escape, timeout, error
}

/// Shows one of whiptail's or dialog's boxes on the splash, and waits for its end.
struct DialogPresenter {
    /// Quoted, so much text still fits a line of the protocol.
    private static var pageBytes: Int { 24_000 }
    private static var longestTitle: Int { 80 }

    private let box: DialogBox
    private let socket: String
    /// Those for buttons, from the daemon's status.
    private let words: JSON

    init(_ box: DialogBox, socket: String, words: JSON) {
        self.box = box
        self.socket = socket
        self.words = words
    }

    func show() throws(Exit) -> DialogResult {
        var pages = try text().pages(ofBytes: Self.pageBytes)
        var message = pages.removeLast()
        var title = box.options["title"].map(box.text)?.printableLine.trimmed ?? ""
        if box.kind == .gauge || box.kind == .infobox { return try showOnPage(title, message) }
        if title.isEmpty && pages.isEmpty && message.utf8.count <= Self.longestTitle { swap(&title, &message) }
        if title.isEmpty { title = box.options["backtitle"].map(box.text)?.printableLine ?? "" }
        do throws(ClientError) {
            for page in pages { _ = try alert(title, page, buttons: [(word("continue"), .ok(nil))]) }
            return try ask(title, message)
        } catch {
            guard case .refused(let refusal) = error, refusal.code == .cancelled else { throw .unreachable(error) }
            return refusal.isTimeout ? .timeout : refusal == Refusal(.declined) ? .cancel : .escape
        }
    }

    private func text() throws(Exit) -> String {
        guard box.kind == .textbox else { return box.text(of: box.argument).printable.trimmed.unwrapped }
        // It may well be /dev/stdin.
        let bytes = try Exit.failing { () throws(SheenError) in try Files.read(box.argument, limit: Limit.fileBytes) }
        return TextFile.lines(of: bytes).joined(separator: "\n").printable.trimmed.unwrapped
    }

    private func word(_ name: String) -> String { words[name].string ?? name }

    private var timeout: Double? {
        box.options["timeout"].flatMap { Double(decimal: $0) }.flatMap { $0 > 0 ? $0 : nil }
    }

    private var buttons: QuestionButtons {
        var buttons = QuestionButtons()
        buttons.allowsCancelling = !box.options.has("nocancel")
        buttons.ok = box.options["ok-button"]
        buttons.cancel = buttons.allowsCancelling ? box.options["cancel-button"] : nil
        return buttons
    }

    private func ask(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        switch box.kind {
        case .inputbox, .passwordbox: return try prompt(title, message)
        case .checklist where box.entries.isEmpty, .radiolist where box.entries.isEmpty:
            return try alert(title, message, buttons: [(word("ok"), .ok("")), (word("cancel"), .cancel)])
        case .menu, .checklist, .radiolist: return try choose(title, message)
        default:
            let isQuestion = box.kind == .yesno
            let first = isQuestion ? box.options["yes-button"] ?? word("yes") : box.options["ok-button"] ?? word("ok")
            var buttons: [(title: String, result: DialogResult)] = [(first, .ok(nil))]
            if box.options.has("extra-button") { buttons.append((box.options["extra-label"] ?? "Extra", .extra)) }
            if isQuestion { buttons.append((box.options["no-button"] ?? word("no"), .cancel)) }
            if box.options.has("help-button") { buttons.append((box.options["help-label"] ?? "Help", .help)) }
            return try alert(title, message, buttons: buttons)
        }
    }

    private func alert(_ title: String, _ message: String, buttons: [(title: String, result: DialogResult)])
        throws(ClientError) -> DialogResult
    {
        var alert = AlertRequest(title)
        alert.message = message
        alert.buttons = buttons.map { $0.title }
        let prefersNo = box.options.has("defaultno") || ["no", "cancel"].contains(box.options["default-button"])
        alert.defaultButton = buttons.firstIndex { prefersNo && $0.result == .cancel }.map { $0 + 1 }
        alert.timeout = timeout
        alert.reportsEscape = true
        let reply = try perform(.open(.alert(alert)))
        guard reply["by"].string != "timeout" else { return .timeout }
        return buttons[((reply["index"].integer ?? 1) - 1).clamped(to: 0...buttons.count - 1)].result
    }

    private func choose(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        var list = ListRequest(title, items: box.rows)
        list.message = message
        list.isMultiple = box.kind == .checklist
        list.defaults = box.defaults
        list.buttons = buttons
        list.timeout = timeout
        list.reportsEscape = true
        let reply = try perform(.open(.list(list)))
        let rows = (reply["indices"].elements + [reply["index"]]).compactMap { $0.integer }
        return reply["by"].string == "timeout" ? .timeout : .chosen(rows)
    }

    private func prompt(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        var prompt = PromptRequest(title)
        prompt.message = message
        prompt.isSecret = box.kind == .passwordbox
        prompt.initialText = box.initial
        prompt.buttons = buttons
        prompt.idleTimeout = timeout
        prompt.reportsEscape = true
        // The text of an earlier gauge would pass for this box's.
        if message.isEmpty { try perform(.message("")) }
        let text = try perform(.open(.prompt(prompt)))["text"].string ?? ""
        let limit = box.options["max-input"].flatMap { Int($0) } ?? .max
        return .ok(text.unicodeScalars.prefix(max(0, limit)).map { String($0) }.joined())
    }

    private func showOnPage(_ title: String, _ message: String) throws(Exit) -> DialogResult {
        let start = Double(decimal: box.initial.trimmed) ?? 0
        let bar: Command = box.kind == .gauge ? .progress(start.clamped(to: 0...100), duration: 0) : .hideBar
        do throws(ClientError) {
            for command in (title.isEmpty ? [] : [.title(title)]) + [.message(message), bar] { try perform(command) }
        } catch {
            if box.kind == .gauge { Pipe.discardInput() }
            throw .unreachable(error)
        }
        guard box.kind == .gauge else { return .ok(nil) }
        try Exit.failing { () throws(SheenError) in
            _ = try Pipe(options: ProgressOptions(format: .gauge)).run(socket: socket)
        }
        return .ok(nil)
    }

    @discardableResult
    private func perform(_ command: Command) throws(ClientError) -> JSON {
        try DaemonConnection(to: socket).perform(command) ?? .null
    }
}
