import SheenBase
import SheenProtocol

// Alerts, lists, prompts and sheets. A question that is dismissed, cancelled or not answered in time throws a refusal
// with the code `cancelled`.
extension SplashClient {
    /// The answer to an alert, or to a list.
    public struct Choice: Equatable, Sendable {
        /// The button or item, from 1.
        public let index: Int
        /// What the button said, or the item's first line.
        public let title: String
        /// Whether the timeout chose, and not a person.
        public let timedOut: Bool
        /// Whether it is the alert's cancel button.
        public let isCancel: Bool

        init(_ json: JSON?) {
            isCancel = json?["cancelled"].isTrue == true
            index = json?["index"].integer ?? 0
            title = json?["title"].string ?? ""
            timedOut = json?["by"].string == "timeout"
        }
    }

    /// The answer to a list in which any number of items can be ticked.
    public struct Choices: Equatable, Sendable {
        /// The items, from 1 and in order.
        public let indices: [Int]
        /// Their first lines.
        public let titles: [String]
        /// Whether the timeout chose, and not a person.
        public let timedOut: Bool

        init(_ json: JSON?) {
            indices = json?["indices"].elements.compactMap { $0.integer } ?? []
            titles = json?["titles"].elements.compactMap { $0.string } ?? []
            timedOut = json?["by"].string == "timeout"
        }
    }

    /// Shows an alert, and blocks until a person or the timeout has chosen.
    public func alert(
        _ title: String, message: String = "", buttons: [String] = [], defaultButton: Int? = nil, timeout: Double? = nil
    ) throws(ClientError) -> Choice {
        try alert(
            AlertRequest(title, message: message, buttons: buttons, defaultButton: defaultButton, timeout: timeout))
    }

    /// Shows an alert with any of its options, and blocks until a person or the timeout has chosen.
    public func alert(_ request: AlertRequest) throws(ClientError) -> Choice {
        Choice(try perform(.open(.alert(request))))
    }

    /// Shows an alert that outlasts this program and a restart of the daemon, and returns at once.
    /// - Returns: Its id, for ``answer(id:)``.
    public func detachedAlert(_ request: AlertRequest) throws(ClientError) -> String {
        var detached = request
        detached.isDetached = true
        return try perform(.open(.alert(detached)))?["id"].string ?? ""
    }

    /// Shows a list, and blocks until a person or the timeout has chosen one item.
    public func choose(_ request: ListRequest) throws(ClientError) -> Choice {
        Choice(try perform(.open(.list(request))))
    }

    /// Shows a list, and blocks until a person or the timeout has chosen any number of items.
    public func chooseSeveral(_ request: ListRequest) throws(ClientError) -> Choices {
        var several = request
        several.isMultiple = true
        return Choices(try perform(.open(.list(several))))
    }

    /// Shows a list that outlasts this program and a restart of the daemon, and returns at once.
    /// - Returns: Its id, for ``answer(id:)``, or with `allowsSeveral` for ``answers(id:)``.
    public func detachedList(_ request: ListRequest, allowsSeveral: Bool = false) throws(ClientError) -> String {
        var detached = request
        detached.isDetached = true
        detached.isMultiple = allowsSeveral
        return try perform(.open(.list(detached)))?["id"].string ?? ""
    }

    /// Blocks until a detached alert or list has been answered, unless it already has.
    public func answer(id: String) throws(ClientError) -> Choice { Choice(try perform(.answer(id: id))) }

    /// The answer to a detached alert or list, or nil while it is still open.
    public func answerIfGiven(id: String) throws(ClientError) -> Choice? {
        do { return Choice(try perform(.answer(id: id, waits: false))) } catch {
            guard error == .refused(.stillOpen(id)) else { throw error }
            return nil
        }
    }

    /// Blocks until a detached list in which several items can be ticked has been answered, unless it already has.
    public func answers(id: String) throws(ClientError) -> Choices { Choices(try perform(.answer(id: id))) }

    /// Blocks until a person has typed a line. Only root, the daemon's own user and the `trusted-group` may ask.
    public func ask(_ request: PromptRequest) throws(ClientError) -> String {
        try perform(.open(.prompt(request)))?["text"].string ?? ""
    }

    /// Presents a sheet on top of any other, or changes the one that has its id.
    public func sheet(_ request: SheetRequest) throws(ClientError) { try perform(.open(.sheet(request))) }

    /// Moves the sheet with that id, or else the top one.
    public func detent(_ detent: Detent, id: String? = nil) throws(ClientError) { try perform(.detent(detent, id: id)) }

    /// Closes the overlay with that id, or else the top one.
    public func dismiss(id: String? = nil) throws(ClientError) { try perform(.dismiss(id: id)) }

    /// Closes every overlay, those that wait in line included.
    public func dismissAll() throws(ClientError) { try perform(.dismiss(all: true)) }
}

extension AlertRequest {
    init(_ title: String, message: String, buttons: [String], defaultButton: Int?, timeout: Double?) {
        self.init(title)
        self.message = message
        self.buttons = buttons
        self.defaultButton = defaultButton
        self.timeout = timeout
    }
}
