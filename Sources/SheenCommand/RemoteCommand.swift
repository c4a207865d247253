import Sheen
import SheenClient
import SheenDaemon
import SheenProtocol

/// One command for the daemon, from the command line.
struct RemoteCommand {
    private let command: Command
    private let flags: ClientFlags
    /// Where a screenshot goes. The client writes it, so that nobody can have the daemon write a file.
    private var file: String = "-"

    init(_ name: String, _ words: [Word], flags: ClientFlags) throws(Exit) {
        self.flags = flags
        let verb: Verb = try Help.verb(named: name)
        do throws(Refusal) {
            if verb == .screenshot {
                let arguments: Arguments = try Arguments(words, usage: "screenshot FILE|-")
                try arguments.expect(1...1)
                file = arguments.positional[0]
            }
            let parsed: Command = try Command(verb, verb == .screenshot ? [] : words)
            // The daemon is in another directory.
            command = if case .theme(let choice) = parsed { .theme(ThemeLibrary.pinned(choice)) } else { parsed }
        } catch {
            throw .misuse(error)
        }
    }

    func run() throws(Exit) {
        var (reply, picture): (JSON?, [UInt8]?) = (nil, nil)
        do throws(ClientError) {
            let connection: DaemonConnection = try DaemonConnection(to: flags.socket ?? defaultSocketPath)
            if command == .screenshot {
                picture = try connection.screenshot()
            } else {
                reply = try connection.perform(command)
            }
        } catch {
            switch (error, command) {
            // What these ask for is already so.
            case (.noDaemon, .quit), (.noDaemon, .handOver), (.noDaemon, .release), (.noDaemon, .wait),
                (.noDaemon, .waitUntilHidden):
                return
            case (.noDaemon, _), (.noAnswer, _): if flags.ifRunning { return }
            case (.refused, _): break
            }
            throw .unreachable(error)
        }
        do { if let picture { try Program.write(picture, to: file) } } catch { throw .failure(error) }
        guard let reply else { return }
        let plain: String? = reply["title"].string ?? reply["text"].string ?? reply["id"].string
        try Program.output(flags.printsJSON || command == .status ? reply.text : plain ?? reply.text)
    }
}

extension DaemonConnection {
    @discardableResult
    func perform(_ command: Command) throws(ClientError) -> JSON? {
        try perform(command.line, waits: command.waitsByNature)
    }
}
