import SheenBase
import SheenCommandLine
import SheenProtocol

/// The program's help, from the same tables that it parses by.
enum Help {
    static var overview: String {
        func row(_ name: String, _ help: String) -> String {
            "  " + name.padded(to: 17) + help.pieces(separatedBy: "\n")[0] + "\n"
        }
        return """
            Sheen: a boot and install splash.

            Usage: sheen [--socket PATH] [--if-running] [--json] COMMAND [ARGUMENT]…

            \(Tool.allCases.map { row($0.rawValue, $0.help) }.joined())
            Commands for the daemon:
            \(Verb.all.map { row($0.name, $0.help) }.joined())
            Flags, which go before the command:
              --socket PATH    The daemon's socket. Else $SHEEN_SOCKET, else the socket setting.
              --if-running     Succeeds silently if there is no daemon, or it does not answer.
              --json           Prints the whole of an answer, as JSON.
              --version        Prints the version.

            Exit status: 0 done; 1 refused, cancelled or failed; 2 wrong usage; 3 no daemon answers.
            `sheen help COMMAND` explains one command.
            """
    }

    static func page(for name: String) throws(Exit) -> String {
        if let tool = Tool(rawValue: name.asciiLowercased) {
            return
                "Usage: sheen \(tool == .daemon ? "daemon [--replace] [--config FILE] [--SETTING VALUE]…" : tool.syntax.usage)\n\n\(tool.help)"
        }
        let verb: Verb = try verb(named: name)
        return "Usage: sheen \(verb.commandLineSyntax.usage)\n\n\(verb.help)"
    }

    static func verb(named name: String) throws(Exit) -> Verb {
        if let verb = Verb.find(name) { return verb }
        let hint: String? = name.asciiLowercased.nearest(
            in: Verb.all.map { $0.name } + Tool.allCases.map { $0.rawValue })
        throw Exit(
            status: 2,
            message: "there is no command \(name.excerpt); "
                + (hint.map { "did you mean \($0)?" } ?? "see sheen --help"))
    }
}
