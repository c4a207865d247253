import SheenWire

// Alerts, prompts and sheets. A question that is dismissed or cancelled throws a refusal with the code `cancelled`.
extension SplashClient {
    /// An alert's answer.
    public struct Choice: Equatable, Sendable {
        /// The button, from 1.
        public let index: Int
        /// What the button said.
        public let title: String
        /// Whether the timeout chose, and not a person.
        public let timedOut: Bool

        init(_ json: JSON?) {
            index = json?["index"].integer ?? 0
            title = json?["title"].string ?? ""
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

    /// Blocks until a detached alert has been answered, unless it already has.
    public func answer(id: String) throws(ClientError) -> Choice { Choice(try perform(.answer(id: id))) }

    /// Blocks until a person has typed a line of text. Only root and the daemon's own user may ask.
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
