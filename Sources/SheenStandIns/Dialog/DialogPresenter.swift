import SheenClient
import SheenCommandLine
import SheenUpdate
import SheenValues

/// Shows one of whiptail's or dialog's boxes on the splash, and waits for its end.
struct DialogPresenter {
    private typealias Button = (title: String, ending: DialogResult.Ending)

    /// The most text on one page. Even when quoted, this much fits in one line of the protocol.
    private static var pageBytes: Int { 24_000 }
    private static var longestTitle: Int { 80 }

    private let box: DialogBox
    /// The same box with each byte as a character, so that two tags which are not valid UTF-8 can be told apart.
    private let exactBox: DialogBox
    private let socket: String
    /// The translated button titles, from the daemon's status.
    private let words: JSON

    init(_ box: DialogBox, exact exactBox: DialogBox, socket: String, words: JSON) {
        self.exactBox = exactBox
        self.box = box
        self.socket = socket
        self.words = words
    }

    func show() throws(Exit) -> DialogResult {
        var pages = try text().pages(ofBytes: Self.pageBytes)
        var message = pages.removeLast()
        var title = box.title
        if box.kind == .gauge || box.kind == .infobox { return try showOnPage(title, message) }
        let isHeadline = pages.isEmpty && message.utf8.count <= Self.longestTitle && !message.utf8.contains(0x0A)
        if title.isEmpty && isHeadline { swap(&title, &message) }
        if title.isEmpty { title = box.options["backtitle"].map(box.text)?.printableLine ?? "" }
        do throws(ClientError) {
            for page in pages { _ = try alert(title, page, buttons: [(word("continue"), .ok)]) }
            return try ask(title, message)
        } catch {
            guard case .refused(let refusal) = error, refusal.code == .cancelled else { throw .unreachable(error) }
            guard refusal.isTimeout else {
                return DialogResult(ending: refusal == Refusal(.declined) ? .cancel : .escape)
            }
            return DialogResult(ending: .timeout)
        }
    }

    private func text() throws(Exit) -> String {
        // debconf wraps its paragraphs for a terminal before it calls. Any other script means the lines that it writes.
        let isFromDebconf = ThisProcess.environment("DEBIAN_HAS_FRONTEND") != nil && box.options.has("output-fd")
        guard box.kind == .textbox else { return isFromDebconf ? box.message.unwrapped : box.message }
        // The file may well be /dev/stdin.
        let bytes = try Exit.failing { () throws(SheenError) in try Files.read(box.argument, limit: Limit.fileBytes) }
        return TextFile.lines(of: bytes).joined(separator: "\n").asLaidOut
    }

    private func word(_ name: String) -> String { words[name].string ?? name }

    private var timeout: Double? {
        box.options["timeout"].flatMap { Double(decimal: $0) }.flatMap { $0 > 0 ? $0 : nil }
    }

    private var extraButton: [Button] {
        box.options.has("extra-button") ? [(box.options["extra-label"] ?? word("extra"), .extra)] : []
    }
    private var helpButton: [Button] {
        box.options.has("help-button") ? [(box.options["help-label"] ?? word("help"), .help)] : []
    }

    private var buttons: QuestionButtons {
        var buttons = QuestionButtons()
        buttons.extras = (extraButton + helpButton).map { $0.title }
        buttons.allowsCancelling = !box.options.has("nocancel")
        buttons.ok = box.options["ok-button"]
        buttons.cancel = buttons.allowsCancelling ? box.options["cancel-button"] : nil
        return buttons
    }

    private func ask(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        let ok: Button = (box.options["ok-button"] ?? word("ok"), .ok)
        let cancel: [Button] =
            box.options.has("nocancel") ? [] : [(box.options["cancel-button"] ?? word("cancel"), .cancel)]
        switch box.kind {
        case .inputbox, .passwordbox: return try askForText(title, message)
        case .rangebox: return try askForNumber(title, message)
        case .checklist where box.entries.isEmpty, .radiolist where box.entries.isEmpty:
            return DialogResult(ending: try alert(title, message, buttons: [ok] + cancel), entry: .rows([], current: 1))
        case .menu, .checklist, .radiolist: return try choose(title, message)
        case .yesno:
            let yes: Button = (box.options["yes-button"] ?? word("yes"), .ok)
            let no: Button = (box.options["no-button"] ?? word("no"), .cancel)
            return DialogResult(ending: try alert(title, message, buttons: [yes] + extraButton + [no] + helpButton))
        case .pause:
            guard box.numbers[0] > 0 else { return DialogResult(ending: .ok) }
            let buttons = [ok] + extraButton + cancel + helpButton
            return DialogResult(ending: try alert(title, message, buttons: buttons, pause: Double(box.numbers[0])))
        default: return DialogResult(ending: try alert(title, message, buttons: [ok] + extraButton + helpButton))
        }
    }

    /// - Parameter pause: The seconds after which it ends as if by OK.
    private func alert(_ title: String, _ message: String, buttons: [Button], pause: Double? = nil)
        throws(ClientError) -> DialogResult.Ending
    {
        var alert = AlertRequest(title)
        alert.message = message
        alert.buttons = buttons.map { $0.title }
        let preferred: DialogResult.Ending? =
            switch box.options["default-button"] {
            case "no", "cancel": .cancel
            case "help": .help
            case "extra": .extra
            default: box.options.has("defaultno") ? .cancel : nil
            }
        let first = buttons.firstIndex { $0.ending == preferred }.map { $0 + 1 }
        // A pause counts down on its OK, wherever the focus is.
        (alert.defaultButton, alert.focus) = pause == nil ? (first, nil) : (1, first)
        alert.timeout = pause ?? timeout
        alert.reportsEscape = true
        let reply = try perform(.open(.alert(alert)))
        guard reply["by"].string != "timeout" else { return pause == nil ? .timeout : .ok }
        return buttons[((reply["index"].integer ?? 1) - 1).clamped(to: 0...buttons.count - 1)].ending
    }

    /// By which button a list or a prompt has ended.
    private func ending(of reply: JSON) -> DialogResult.Ending {
        guard let number = reply["button"].integer else { return reply["by"].string == "timeout" ? .timeout : .ok }
        return (extraButton + helpButton).dropFirst(max(0, number - 1)).first?.ending ?? .error
    }

    private func choose(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        var list = ListRequest(title, items: box.rows)
        list.message = message
        list.isMultiple = box.kind == .checklist
        list.defaults = exactBox.defaults
        list.focus = list.isMultiple && box.options.has("default-item") ? exactBox.defaultItem : nil
        list.buttons = buttons
        list.timeout = timeout
        list.reportsEscape = true
        let reply = try perform(.open(.list(list)))
        let rows = (reply["indices"].elements + [reply["index"]]).compactMap { $0.integer }
        return DialogResult(ending: ending(of: reply), entry: .rows(rows, current: reply["current"].integer ?? 1))
    }

    private func askForText(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        var prompt = PromptRequest(title)
        prompt.message = message
        prompt.isSecret = box.kind == .passwordbox
        prompt.initialText = box.initial.printableLine
        let (ending, text) = try ask(prompt)
        let limit = box.options["max-input"].flatMap { Int($0) } ?? .max
        return DialogResult(
            ending: ending,
            entry: .text(
                text.unicodeScalars.prefix(max(prompt.initialText.unicodeScalars.count, limit)).map { String($0) }
                    .joined()))
    }

    /// Asks again until the number is in the range, which shows under the text.
    private func askForNumber(_ title: String, _ message: String) throws(ClientError) -> DialogResult {
        let range = box.numbers[0]...max(box.numbers[0], box.numbers[1])
        let limits = "\(range.lowerBound) … \(range.upperBound)"
        let first = (Int(box.initial.trimmed) ?? range.lowerBound).clamped(to: range)
        var prompt = PromptRequest(title)
        prompt.message = message.isEmpty ? limits : message + "\n" + limits
        prompt.takesOnlyDigits = range.lowerBound >= 0
        prompt.initialText = String(first)
        while true {
            let (ending, text) = try ask(prompt)
            let number = Int(text.trimmed).flatMap { range.contains($0) ? $0 : nil }
            if number != nil || ending != .ok {
                return DialogResult(ending: ending, entry: .text(String(number ?? first)))
            }
            prompt.initialText = ""
            prompt.message = message
            prompt.error = "\(range.lowerBound) ≤ … ≤ \(range.upperBound)"
        }
    }

    private func ask(_ question: PromptRequest) throws(ClientError) -> (ending: DialogResult.Ending, text: String) {
        var prompt = question
        prompt.buttons = buttons
        prompt.idleTimeout = timeout
        prompt.reportsEscape = true
        // The text of an earlier gauge would pass for this box's.
        if prompt.message.isEmpty { try perform(.message("")) }
        let reply = try perform(.open(.prompt(prompt)))
        return (ending(of: reply), reply["text"].string ?? "")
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
        guard box.kind == .gauge else { return DialogResult(ending: .ok) }
        try Exit.failing { () throws(SheenError) in
            _ = try Pipe(options: ProgressOptions(format: .gauge)).run(socket: socket)
        }
        return DialogResult(ending: .ok)
    }

    @discardableResult
    private func perform(_ command: Command) throws(ClientError) -> JSON {
        try DaemonConnection(to: socket).perform(command) ?? .null
    }
}
