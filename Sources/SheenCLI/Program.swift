import SheenBase
import SheenBoot
import SheenCommandLine
import SheenPaths
import SheenProtocol
import SheenStandIns
import SheenSystem

/// The flags that go before the verb, so that nothing after it can be taken for one.
struct ClientFlags {
    var socket: String?
    var ifRunning: Bool = false
    var printsJSON: Bool = false

    var socketPath: String { socket ?? SocketPath.forClients }
}

/// The `sheen` executable.
enum Program {
    static func main() -> Never {
        Inheritance.reserveStandardStreams()
        if ThisProcess.isInit {
            var first = Init()
            first.run()
        }
        do throws(Exit) {
            let words: [String] = ThisProcess.rawArguments.map { String(utf8: $0) }
            let arguments: [String] = Array(words.dropFirst())
            switch words.first?.pieces(separatedBy: "/").last {
            case "psplash-write": try PsplashWrite.run(arguments)
            case "psplash": try DaemonStandIn.psplash(arguments)
            case "plymouth": try PlymouthTool.run(arguments)
            case "plymouthd": try DaemonStandIn.plymouthd(arguments)
            #if !Lean
                case "whiptail":
                    try DialogTool(.whiptail, socket: SocketPath.forClients, linkName: "whiptail").run(arguments)
                case "dialog": try DialogTool(.dialog, socket: SocketPath.forClients, linkName: "dialog").run(arguments)
            #endif
            default: try run(arguments[...])
            }
            ThisProcess.exit(0)
        } catch {
            error.endProcess()
        }
    }

    private static func run(_ arguments: ArraySlice<String>) throws(Exit) {
        var rest: ArraySlice<String> = arguments
        var flags = ClientFlags()
        while let flag = rest.first, flag.hasPrefix("-") {
            rest.removeFirst()
            switch flag.asciiLowercased {
            case "--help", "-h": return try StandardOutput.write(Help.overview)
            case "--version": return try StandardOutput.write("sheen " + sheenVersion)
            case "--if-running": flags.ifRunning = true
            case "--json": flags.printsJSON = true
            default:
                guard let path = flag.after("--socket=") ?? (flag.asciiLowercased == "--socket" ? rest.popFirst() : nil)
                else {
                    throw Exit(
                        status: 2,
                        message: flag == "--socket"
                            ? "--socket needs a path" : "there is no flag \(flag.excerpt); see sheen --help")
                }
                flags.socket = path
            }
        }
        guard let name = rest.popFirst() else {
            throw Exit(status: 2, message: "a command is missing; see sheen --help")
        }
        let words: [Word] = rest.map { Word($0) }
        // After a verb that takes text, --help is text like any other.
        if rest == ["--help"] && Verb.find(name)?.syntax.takesText != true {
            return try StandardOutput.write(Help.page(for: name))
        }
        if let tool = Tool(rawValue: name.asciiLowercased) { return try tool.run(words, flags: flags) }
        try RemoteCommand(name, words, flags: flags).run()
    }
}
