import SheenBase
import SheenPaths
import SheenProtocol
import SheenValues

/// Sends the splash daemon any of its commands.
///
/// Each call makes its own connection, so a client can be shared between threads and outlives a restart of the
/// daemon. A call that waits for nothing returns or throws within two seconds. All throw ``ClientError``.
public struct SplashClient: Sendable {
    // These aliases are nested, so that importing this module brings in no name that clashes with a UI library's.

    /// A colour of a sheet.
    public typealias Color = SheenValues.Color
    /// The height that a sheet rests at.
    public typealias Detent = SheetDetent
    /// A key to press.
    public typealias Key = SheenValues.Key
    /// A position in a screenshot, in pixels.
    public typealias Point = SheenValues.Point

    /// The daemon's socket.
    public let socketPath: String

    /// A client of the daemon at that path.
    ///
    /// With none, it is `$SHEEN_SOCKET`, else this machine's `socket` setting, else /run/sheen/sheen.sock.
    public init(socketPath: String? = nil) { self.socketPath = socketPath ?? SocketPath.forClients }

    /// Sends a command as the `sheen` program would take it, such as `["progress", "3/8", "--curve", "linear"]`.
    /// - Returns: The JSON of the reply, if it has any.
    @discardableResult
    public func send(_ arguments: [String]) throws(ClientError) -> String? {
        let command: Command
        do { command = try Command(words: arguments) } catch { throw .refused(error) }
        return try perform(command)?.text
    }

    @discardableResult
    func perform(_ command: Command) throws(ClientError) -> JSON? {
        try DaemonConnection(to: socketPath).perform(command)
    }
}
