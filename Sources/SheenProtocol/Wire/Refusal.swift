import SheenBase
import SheenValues

/// Why a command was not carried out. It changed nothing.
public struct Refusal: Error, Equatable, CustomStringConvertible {
    /// The kind of refusal. A later daemon may use codes that are not named here.
    public struct Code: Equatable, Sendable {
        /// The code as it is sent.
        public let name: String

        /// The verb is not known.
        public static var unknownCommand: Code { Code(name: "unknown-command") }
        /// An argument or option is missing or wrong.
        public static var badArgument: Code { Code(name: "bad-argument") }
        /// The sender is not allowed to give this command.
        public static var denied: Code { Code(name: "denied") }
        /// The command would go over a limit.
        public static var limit: Code { Code(name: "limit") }
        /// The question was taken away unanswered.
        public static var cancelled: Code { Code(name: "cancelled") }
        /// Something that the command needs is not there.
        public static var unavailable: Code { Code(name: "unavailable") }
    }

    /// The kind of refusal.
    public let code: Code
    /// The cause, in a sentence.
    public let description: String

    package init(_ code: Code, _ description: String) {
        self.code = code
        self.description = description.printableLine
    }

    static var tooManyLongLines: Refusal {
        Refusal(.limit, "at most \(Limit.longLines) lines of over \(Limit.lineBytes / 1024) KiB can arrive at once")
    }

    /// For `answer --no-wait`.
    package static func stillOpen(_ id: String) -> Refusal {
        Refusal(.unavailable, "\(id.excerpt) has not been answered yet")
    }

    package static var lineTooLong: Refusal {
        let list = "\(Limit.listLineBytes / 1_048_576) MiB"
        return Refusal(.limit, "a line has at most \(Limit.lineBytes / 1024) KiB, and one of `choose` \(list)")
    }
}
