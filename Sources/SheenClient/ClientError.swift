import SheenProtocol

/// Why a call to the daemon failed.
public enum ClientError: Error, Equatable, CustomStringConvertible {
    /// Nothing listens at the socket.
    case noDaemon(String)
    /// The daemon could not be reached, did not answer in time, or went away.
    case noAnswer(String)
    /// The daemon answered, but did not carry out the command.
    case refused(Refusal)

    /// The cause, in a sentence.
    public var description: String {
        switch self {
        case .noDaemon(let cause), .noAnswer(let cause): cause
        case .refused(let refusal): refusal.description
        }
    }
}
