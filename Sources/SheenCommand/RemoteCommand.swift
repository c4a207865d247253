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
    /// Whether a daemon that does not answer `quit` is to be killed.
    private var isForced: Bool = false

    private var socket: String { flags.socket ?? defaultSocketPath }

    init(_ name: String, _ words: [Word], flags: ClientFlags) throws(Exit) {
        self.flags = flags
        let verb: Verb = try Help.verb(named: name)
        do throws(Refusal) {
            var sent: [Word] = words
            if verb == .screenshot {
                let arguments: Arguments = try Arguments(words, usage: verb.commandLineUsage)
                try arguments.expect(1...1)
                file = arguments.positional[0]
                sent = []
            } else if verb == .quit {
                isForced = try Arguments(words, usage: verb.commandLineUsage).has("force")
                sent = words.filter { $0.text.asciiLowercased != "--force" }
            }
            let parsed: Command = try Command(verb, sent)
            // The daemon is in another directory.
            command = if case .theme(let choice) = parsed { .theme(ThemeLibrary.pinned(choice)) } else { parsed }
        } catch {
            throw .misuse(error)
        }
    }

    func run() throws(Exit) {
        var (reply, picture): (JSON?, [UInt8]?) = (nil, nil)
        if command.endsTheSplash { return try end() }
        do throws(ClientError) {
            let connection: DaemonConnection = try DaemonConnection(to: socket)
            if command == .screenshot {
                picture = try connection.screenshot()
            } else {
                reply = try connection.perform(command)
            }
        } catch {
            switch (error, command) {
            // What these ask for is already so.
            case (.noDaemon, .release), (.noDaemon, .wait), (.noDaemon, .waitUntilHidden): return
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

    private func end(isLastTry: Bool = false) throws(Exit) {
        let requests: EndRequests = EndRequests(socket: socket)
        requests.add(command)
        do {
            try DaemonConnection(to: socket).perform(command)
        } catch {
            switch error {
            case .noDaemon: if !Succession.isUnderWay(socket: socket) { requests.clear() }
            case .noAnswer where isForced: if isLastTry { try kill() } else { try end(isLastTry: true) }
            case .noAnswer where flags.ifRunning: break
            case .noAnswer, .refused: throw .unreachable(error)
            }
        }
    }

    private func kill() throws(Exit) {
        do {
            try Succession.killDaemon(socket: socket, log: .standardError)
            try Daemon.restoreConsole(socket: socket, onlyAfterCrash: true, log: .standardError)
        } catch {
            throw .failure(error)
        }
    }
}

extension Verb {
    /// With what the client does by itself.
    var commandLineUsage: String { usage + (self == .screenshot ? " FILE|-" : self == .quit ? " [--force]" : "") }
}

extension DaemonConnection {
    @discardableResult
    func perform(_ command: Command) throws(ClientError) -> JSON? {
        try perform(command.line, waits: command.waitsByNature)
    }
}
