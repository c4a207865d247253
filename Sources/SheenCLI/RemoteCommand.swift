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
        do {
            arguments = try Arguments(words, syntax: verb.commandLineSyntax)
            command = try Command(verb, arguments)
        } catch {
            throw .misuse(error)
        }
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
        guard let reply = try send({ daemon throws(ClientError) in try daemon.perform(command) }) else { return }
        let plain = reply["title"].string ?? reply["text"].string ?? reply["id"].string
        try Program.output(flags.printsJSON || command == .status ? reply.text : plain ?? reply.text)
    }

    /// Nil if the reply is empty, or if there is no daemon and that is no failure.
    private func send<Reply>(_ exchange: (DaemonConnection) throws(ClientError) -> Reply?) throws(Exit) -> Reply? {
        do {
            return try exchange(DaemonConnection(to: flags.socketPath))
        } catch {
            // With no daemon, what these ask for is already so.
            let isMoot = [.release, .wait, .waitUntilHidden].contains(command)
            switch error {
            case .noDaemon where isMoot || flags.ifRunning: return nil
            case .noAnswer where flags.ifRunning: return nil
            case .noDaemon, .noAnswer, .refused: throw .unreachable(error)
            }
        }
    }
}
