import SheenSystem
@_exported import SheenWire

/// Reports to the splash daemon.
///
/// Each call makes its own connection, so a client can be shared between threads and outlives a restart of the
/// daemon. A call that waits for no person returns or throws within two seconds.
public struct SplashClient: Sendable {
    /// An alert's answer.
    public struct Choice: Equatable, Sendable {
        /// The button, from 1.
        public let index: Int
        /// What the button said.
        public let title: String
        /// Whether the timeout chose, and not a person.
        public let timedOut: Bool

        init(_ json: JSON?) {
            (index, title, timedOut) = (
                json?["index"].integer ?? 0, json?["title"].string ?? "", json?["by"].string == "timeout"
            )
        }
    }

    /// The daemon's socket.
    public let socketPath: String

    /// A client of the daemon at that path, else at `$SHEEN_SOCKET`, else at /run/sheen/sheen.sock.
    public init(socketPath: String? = nil) { self.socketPath = socketPath ?? defaultSocketPath }

    /// Moves the bar to a percentage of the current phase, or makes it pulse for nil.
    public func progress(_ percent: Double?, duration: Double? = nil) throws(ClientError) {
        try perform("progress " + (percent?.decimalText ?? "pulse") + option("duration", duration))
    }

    /// Gives a part of the bar, in percent, to later progress values. With seconds, the bar also creeps through it.
    public func phase(from: Double, to: Double, seconds: Double? = nil) throws(ClientError) {
        try perform("phase \(from.decimalText) \(to.decimalText)" + option("seconds", seconds))
    }

    /// Sets the line above the bar.
    public func title(_ text: String) throws(ClientError) { try perform("title " + Word.quoted(text)) }
    /// Sets the line under the bar.
    public func message(_ text: String) throws(ClientError) { try perform("message " + Word.quoted(text)) }
    /// Sets the line at the bottom.
    public func note(_ text: String) throws(ClientError) { try perform("note " + Word.quoted(text)) }
    /// Adds a line to the details.
    public func log(_ text: String) throws(ClientError) { try perform("log " + Word.quoted(text)) }
    /// Shows a failure, until the next mode.
    public func fail(_ text: String) throws(ClientError) { try perform("fail " + Word.quoted(text)) }

    /// Starts a screen afresh.
    /// - Parameter process: If it ends before the bar is full, the screen shows a failure.
    public func mode(_ mode: SplashMode, watching process: Int32? = nil) throws(ClientError) {
        try perform("mode " + mode.rawValue + option("watch", process.map { Double($0) }))
    }

    /// Waits until everything is drawn and has stopped moving.
    public func sync() throws(ClientError) { try perform("sync", waits: true) }

    /// Ends the splash. With `keepingPicture`, it stays on screen until another program shows its own.
    public func quit(keepingPicture: Bool = false) throws(ClientError) {
        try perform("quit" + flag("keep", keepingPicture))
    }

    /// Shows an alert, and blocks until a person or the timeout has chosen.
    public func alert(
        _ title: String, message: String = "", buttons: [String] = [], defaultButton: Int? = nil, timeout: Double? = nil
    ) throws(ClientError) -> Choice {
        Choice(try perform(Self.alert(title, message, buttons, defaultButton, timeout), waits: true))
    }

    static func alert(
        _ title: String, _ message: String, _ buttons: [String], _ defaultButton: Int?, _ timeout: Double?
    ) -> String {
        let options: [String] =
            buttons.map { option("button", $0) } + [
                option("default", defaultButton.map { Double($0) }), option("timeout", timeout),
            ]
        return "alert \(Word.quoted(title)) \(Word.quoted(message))" + options.joined()
    }

    @discardableResult
    private func perform(_ line: String, waits: Bool = false) throws(ClientError) -> JSON? {
        try DaemonConnection(to: socketPath).perform(line, waits: waits)
    }
}
