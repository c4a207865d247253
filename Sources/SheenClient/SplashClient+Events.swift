import SheenBase
import SheenSystem

extension SplashClient {
    /// Something that has happened on the splash.
    public struct Event: Equatable, Sendable {
        /// Such as `progress`, `open`, `answer` or `touch`. A later daemon may have more.
        public let name: String
        /// The whole event, as one JSON object.
        public let json: String

        private let members: JSON

        init(_ members: JSON) {
            self.members = members
            name = members["event"].string ?? ""
            json = members.text
        }

        /// A member that is a string, such as `id` or `title`.
        public func string(_ member: String) -> String? { members[member].string }

        /// A member that is a number, such as `progress` or `index`.
        public func number(_ member: String) -> Double? { members[member].number }
    }

    /// The seconds to wait for a new daemon after one has crashed or is being replaced.
    private static var successorTimeout: Double { 5 }

    /// Calls `handler` with each event from now on, and blocks until the handler returns false or the splash ends.
    ///
    /// After a crash it reconnects to the next daemon. Events that happen before it has reconnected are lost.
    public func events(_ handler: (Event) -> Bool) throws(ClientError) {
        var connection = try subscribe(within: 0)
        while true {
            do {
                let event = Event(try connection.nextEvent())
                guard handler(event), event.name != "exit" else { return }
            } catch {
                connection = try subscribe(within: Self.successorTimeout)
            }
        }
    }

    private func subscribe(within seconds: Double) throws(ClientError) -> DaemonConnection {
        let deadline = monotonicTime() + seconds
        while true {
            do {
                let connection = try DaemonConnection(to: socketPath)
                try connection.perform(.events)
                return connection
            } catch {
                guard case .noDaemon = error, monotonicTime() < deadline else { throw error }
                ThisProcess.sleep(seconds: 0.05)
            }
        }
    }
}
