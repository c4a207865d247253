import SheenBase
import SheenProtocol

// The daemon itself, and its displays.
extension SplashClient {
    /// A line of the checklist.
    public struct Step: Equatable, Sendable {
        /// What it is called.
        public let title: String
        /// `waiting`, `running`, `done` or `failed`.
        public let state: String
    }

    /// What the splash shows.
    public struct Status: Equatable, Sendable {
        /// The daemon's version, such as `0.2.0`.
        public let version: String
        /// Nil for a mode that only a later daemon has.
        public let mode: SplashMode?
        /// The percentage that the whole bar is at or moving to. Nil while it pulses or is hidden.
        public let progress: Double?
        /// The line above the bar.
        public let title: String
        /// The line under the bar, or the cause of a failure.
        public let message: String
        /// The line at the bottom.
        public let note: String
        /// Whether a failure is showing.
        public let hasFailed: Bool
        /// Whether a success is showing.
        public let isDone: Bool
        /// The code of the language that Sheen's own words are in.
        public let language: String
        /// The checklist, from the top.
        public let steps: [Step]
        /// The ids of the overlays that show, from the bottom up.
        public let overlayIDs: [String]
        /// The whole reply, which also describes the displays and the buttons.
        public let json: String

        init(_ reply: JSON) {
            version = reply["version"].string ?? ""
            mode = reply["mode"].string.flatMap { SplashMode(rawValue: $0) }
            progress = reply["progress"].number
            title = reply["title"].string ?? ""
            message = reply["message"].string ?? ""
            note = reply["note"].string ?? ""
            hasFailed = reply["failed"].isTrue
            isDone = reply["done"].isTrue
            language = reply["language"].string ?? "en"
            steps = reply["steps"].elements.map {
                Step(title: $0["title"].string ?? "", state: $0["state"].string ?? "")
            }
            overlayIDs = reply["overlays"].elements.compactMap { $0["id"].string }
            json = reply.text
        }
    }

    /// Switches to a theme by its name or its file's path. Only root and the daemon's own user may give a path.
    public func theme(_ choice: String) throws(ClientError) { try perform(.theme(choice)) }

    /// Switches Sheen's own words, the screen's direction and the keyboard, to a language such as `de` or `pt-BR`.
    public func language(_ code: String) throws(ClientError) { try send(["language", "--", code]) }

    /// Fills `{NAME}` in the theme's labels, such as with a serial number. It lasts through changes of the mode.
    public func set(_ name: String, to text: String) throws(ClientError) { try send(["set", "--", name, text]) }

    /// Waits until everything is drawn and has stopped moving.
    public func sync() throws(ClientError) { try perform(.sync) }

    /// Asks what the splash shows.
    public func status() throws(ClientError) -> Status { Status(try perform(.status) ?? .null) }

    /// The first display's picture, as the bytes of a PNG file. Only root and the daemon's own user may take one.
    public func screenshot() throws(ClientError) -> [UInt8] { try DaemonConnection(to: socketPath).screenshot() }

    /// Gives up the displays and input, and keeps the picture.
    public func release() throws(ClientError) { try perform(.release) }

    /// Gives up the displays and input, to the text console.
    public func hide() throws(ClientError) { try perform(.hide) }

    /// Takes the displays back, as soon as they are free.
    /// - Parameter taking: Has a compositor let go of them at once.
    public func resume(taking: Bool = false) throws(ClientError) { try perform(taking ? .take : .resume) }

    /// Ends the splash. With `keepingPicture`, it stays on screen until another program shows its own.
    public func quit(keepingPicture: Bool = false) throws(ClientError) {
        try perform(keepingPicture ? .handOver() : .quit())
    }

    /// Blocks until the daemon has exited. If there is none to begin with, it throws ``ClientError/noDaemon(_:)``.
    /// - Parameter untilHidden: Waits only until no display shows the splash.
    public func wait(untilHidden: Bool = false) throws(ClientError) {
        try perform(untilHidden ? .waitUntilHidden : .wait)
    }
}
