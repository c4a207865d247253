import Sheen
import SheenClient
import SheenDaemon

/// One command for the daemon, from the command line.
struct RemoteCommand {
    private let command: Command
    private let flags: ClientFlags
    /// As they were given, with what only the client takes.
    private let arguments: Arguments

    init(_ name: String, _ words: [Word], flags: ClientFlags) throws(Exit) {
        self.flags = flags
        let verb = try Help.verb(named: name)
        func parse(_ words: [Word]) throws(Exit) -> Arguments {
            try Exit.misusing { () throws(Refusal) in try Arguments(words, syntax: verb.commandLineSyntax) }
        }
        let given = try parse(words)
        let complete = verb.name == "choose" && !given.has("item") ? try parse(Self.readItems() + words) : given
        arguments = complete
        command = try Exit.misusing { () throws(Refusal) in try Command(verb, complete) }
    }

    func run() throws(Exit) {
        if command.endsTheSplash {
            return try Quit(command, socket: flags.socketPath, isForced: arguments.has("force")).run(
                ifRunning: flags.ifRunning)
        }
        if command == .screenshot {
            // The client writes the file, so that nobody can have the daemon write one.
            guard let picture = try send({ daemon throws(ClientError) in try daemon.screenshot() }) else { return }
            do { return try Program.write(picture, to: arguments.positional[0]) } catch { throw .failure(error) }
        }
        if command == .events { return try printEvents() }
        guard let reply = try send({ daemon throws(ClientError) in try daemon.perform(command) }) else { return }
        guard !flags.printsJSON, command != .status else { return try Program.output(reply.text) }
        if case .array(let titles) = reply["titles"] {
            for title in titles { try Program.output(title.string ?? "") }
        } else {
            try Program.output(reply["title"].string ?? reply["text"].string ?? reply["id"].string ?? reply.text)
        }
    }

    /// An item from each line of the input that is not blank, as options.
    private static func readItems() throws(Exit) -> [Word] {
        let bytes = try Exit.failing { () throws(SheenError) in
            try FileDescriptor.standardInput.readToEnd(limit: Limit.listLineBytes)
        }
        return TextFile.lines(of: bytes).filter { !$0.trimmed.isEmpty }.flatMap { line in
            let columns = line.pieces(separatedBy: "\t").map { $0.trimmed }.filter { !$0.isEmpty }
            return [Word("--item"), Word(columns.joined(separator: "\n"))]
        }
    }

    private func printEvents() throws(Exit) {
        var failure: Exit?
        do {
            try SplashClient(socketPath: flags.socketPath).events { event in
                do throws(Exit) { try Program.output(event.json) } catch { failure = error }
                return failure == nil
            }
        } catch {
            try report(error)
        }
        if let failure { throw failure }
    }

    /// Nil if the reply is empty, or if there is no daemon and that is no failure.
    private func send<Reply>(_ exchange: (DaemonConnection) throws(ClientError) -> Reply?) throws(Exit) -> Reply? {
        do {
            return try exchange(DaemonConnection(to: flags.socketPath))
        } catch {
            try report(error)
            return nil
        }
    }

    /// Returns if it is no failure.
    private func report(_ error: ClientError) throws(Exit) {
        // With no daemon, what these ask for is already so.
        let isMoot = [.release, .wait, .waitUntilHidden].contains(command)
        switch error {
        case .noDaemon where isMoot || flags.ifRunning: return
        case .noAnswer where flags.ifRunning: return
        case .refused(let refusal) where refusal.code == .cancelled && flags.printsJSON:
            try Program.output(refusal.cancellation.text)
        case .noDaemon, .noAnswer, .refused: break
        }
        throw .unreachable(error)
    }
}
