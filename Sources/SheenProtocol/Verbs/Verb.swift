import SheenBase

/// A row in the table of commands: how one is written, what it is for, and who may send it.
///
/// Parsing, sending, help and completion all go by this table.
package final class Verb: Sendable {
    package enum Access {
        /// Whoever can connect.
        case group
        /// The trusted users, and the members of the `trusted-group`.
        case trustedGroup
        /// Only root and the daemon's own user.
        case trusted
    }

    package enum ReplyTime {
        case atOnce
        /// The reply comes when the work is done, which may take any length of time.
        case whenDone
    }

    /// A command taken apart: its words, and the rules that hold for it.
    struct Call {
        let fields: [Field]
        let access: Access
        let replies: ReplyTime

        init(_ fields: [Field] = [], access: Access, replies: ReplyTime) {
            self.fields = fields
            self.access = access
            self.replies = replies
        }
    }

    /// Every verb, in the order in which the help lists them.
    package static let all: [Verb] = barVerbs + stepVerbs + overlayVerbs + inputVerbs + daemonVerbs

    package let syntax: Syntax
    /// The syntax plus the arguments that only the `sheen` program takes, and handles by itself.
    package let commandLineSyntax: Syntax
    /// A one-line summary, and then the details.
    package let help: String
    let read: @Sendable (Arguments) throws(Refusal) -> Command
    /// The reverse of ``read``. It gives nil for another verb's command.
    let write: @Sendable (Command) -> Call?

    init(
        _ name: String, _ parts: [Syntax.Part] = [], onCommandLine extra: [Syntax.Part] = [], help: String,
        read: @escaping @Sendable (Arguments) throws(Refusal) -> Command, write: @escaping @Sendable (Command) -> Call?
    ) {
        syntax = Syntax(name, parts)
        commandLineSyntax = Syntax(name, parts + extra)
        self.help = help
        self.read = read
        self.write = write
    }

    /// A verb with no arguments.
    convenience init(
        _ name: String, onCommandLine extra: [Syntax.Part] = [],
        means command: @escaping @autoclosure @Sendable () -> Command, access: Access,
        replies: ReplyTime, help: String
    ) {
        self.init(
            name, onCommandLine: extra, help: help, read: { _ in command() },
            write: { $0 == command() ? Call(access: access, replies: replies) : nil })
    }

    package var name: String { syntax.name }

    /// The verb of that name, in any letter case.
    package static func find(_ name: String) -> Verb? {
        let wanted = name.asciiLowercased
        return all.first { $0.name == wanted }
    }

    package static func named(_ name: String) throws(Refusal) -> Verb {
        if let verb = find(name) { return verb }
        let hint = name.asciiLowercased.suggestion(among: all.map { $0.name })
        throw Refusal(.unknownCommand, "there is no command \(name.excerpt)\(hint)")
    }
}

extension Command {
    package init(_ verb: Verb, _ arguments: Arguments) throws(Refusal) { self = try verb.read(arguments) }

    /// Parses a verb and its arguments, as the `sheen` program takes them.
    package init(words: [String]) throws(Refusal) {
        let verb = try Verb.named(words.first ?? "")
        try self.init(verb, Arguments(words.dropFirst().map { Word($0) }, syntax: verb.syntax))
    }

    /// Parses a line of words between blanks, or a JSON array of words. Nil for an empty line or a comment.
    package static func parse(line: some BidirectionalCollection<UInt8>) throws(Refusal) -> Command? {
        let start = line.drop { $0.isBlank }
        guard let first = start.first, first != UInt8(ascii: "#") else { return nil }
        if first == UInt8(ascii: "[") { return try Command(words: words(inArray: Array(start))) }
        let name = start.prefix { !$0.isBlank }
        let verb = try Verb.named(String(utf8: name))
        return try verb.read(Arguments(line: start[name.endIndex...], syntax: verb.syntax))
    }

    /// The command as it is sent, without the line's end. It parses back to the same command.
    package var line: String {
        let row = self.row
        let line = WipedBytes(row.verb.name.utf8)
        for word in row.call.fields.flatMap({ $0.words }) {
            line.append(UInt8(ascii: " "))
            line.append(contentsOf: word.utf8)
        }
        return line.string
    }

    package var verb: String { row.verb.name }
    package var access: Verb.Access { row.call.access }
    package var replies: Verb.ReplyTime { row.call.replies }

    private static func words(inArray line: [UInt8]) throws(Refusal) -> [String] {
        // The line may hold a secret, so no message repeats it.
        guard let elements = JSON(parsing: line)?.elements else {
            throw Refusal(.badArgument, "a line that starts with [ must be one JSON array")
        }
        guard !elements.isEmpty else { throw Refusal(.badArgument, "the array has no command in it") }
        if let index = elements.firstIndex(where: { $0.string == nil }) {
            throw Refusal(.badArgument, "element \(index + 1) of the array is not a string; put it in quotes")
        }
        return elements.compactMap { $0.string }
    }

    private var row: (verb: Verb, call: Verb.Call) {
        for verb in Verb.all {
            if let call = verb.write(self) { return (verb, call) }
        }
        preconditionFailure("a command has no row in the table of verbs")
    }
}
