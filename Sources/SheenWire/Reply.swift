@_exported import SheenSystem

/// Why a command was not carried out. It changed nothing.
public struct Refusal: Error, Equatable, CustomStringConvertible {
    /// The kind of refusal. A later daemon may use codes that are not named here.
    public struct Code: Equatable, Sendable {
        /// As it is sent.
        public let name: String

        /// The verb is not known.
        public static var unknownCommand: Code { Code(name: "unknown-command") }
        /// An argument or option is missing or wrong.
        public static var badArgument: Code { Code(name: "bad-argument") }
        /// The sender is not allowed to.
        public static var denied: Code { Code(name: "denied") }
        /// It would go over a limit.
        public static var limit: Code { Code(name: "limit") }
        /// The question was taken away unanswered.
        public static var cancelled: Code { Code(name: "cancelled") }
        /// What it needs is not there.
        public static var unavailable: Code { Code(name: "unavailable") }
    }

    /// The kind of refusal.
    public let code: Code
    /// The cause, in a sentence.
    public let description: String

    package init(_ code: Code, _ description: String) {
        (self.code, self.description) = (code, description.printableLine)
    }

    package static var lineTooLong: Refusal { Refusal(.limit, "a line has at most \(Limit.lineBytes / 1024) KiB") }
}

/// The daemon's one line in answer to a command.
package enum Reply: Equatable, Sendable {
    case ok(JSON?)
    case error(Refusal)

    package var line: String {
        switch self {
        case .ok(let json): json.map { "ok " + $0.text } ?? "ok"
        case .error(let refusal): "error \(refusal.code.name) \(refusal.description)"
        }
    }

    package init?(line: String) {
        if line == "ok" {
            self = .ok(nil)
        } else if let json = line.after("ok ").flatMap({ JSON(parsing: $0.utf8) }) {
            self = .ok(json)
        } else if let words = line.after("error ")?.pieces(separatedBy: " ") {
            self = .error(Refusal(Refusal.Code(name: words[0]), words.dropFirst().joined(separator: " ")))
        } else {
            return nil
        }
    }
}

/// The limits of the protocol. Each is refused by name.
package enum Limit {
    package static var lineBytes: Int { 65_536 }
    package static var clients: Int { 256 }
    package static var buttons: Int { 16 }
    package static var sheets: Int { 8 }
    package static var dialogs: Int { 32 }
    package static var steps: Int { 64 }
    package static var fileBytes: Int { 1_048_576 }
}

/// Where the daemon listens unless it is told otherwise.
package var defaultSocketPath: String { ThisProcess.environment("SHEEN_SOCKET") ?? systemSocketPath }

package var systemSocketPath: String { "/run/sheen/sheen.sock" }
