import SheenBoot
import SheenClient
import SheenCommandLine
import SheenUpdate

/// One command for the daemon, from the command line.
struct RemoteCommand {
    private let command: Command
    private let flags: ClientFlags
    /// The arguments as they were given, including the options that only the client takes.
    private let arguments: Arguments

    init(_ name: String, _ words: [Word], flags: ClientFlags) throws(Exit) {
        self.flags = flags
        let verb = try Help.verb(named: name)
        func parse(_ words: [Word]) throws(Exit) -> Arguments {
            try Exit.misusing { () throws(Refusal) in try Arguments(words, syntax: verb.commandLineSyntax) }
        }
        let given = try parse(words)
        var choices: Choices?
        if verb.name == "choose" && !given.has("item") {
            choices = try Choices(linesOf: .standardInput)
        } else if verb.name == "choose" || verb.name == "alert", !given.has("bytes") {
            let option = verb.name == "choose" ? "item" : "button"
            choices = try Choices(option: option, syntax: verb.commandLineSyntax, wordCount: words.count)
        }
        let complete = try parse((choices?.words ?? []) + words)
        arguments = complete
        let parsed = try Exit.misusing { () throws(Refusal) in try Command(verb, complete) }
        command = choices?.named(in: parsed) ?? parsed
    }

    func run() throws(Exit) {
        if command.endsTheSplash {
            return try Quit(command, socket: flags.socketPath, isForced: arguments.has("force")).run(
                ifRunning: flags.ifRunning)
        }
        if command == .screenshot {
            // The client writes the file, so that nobody can have the daemon write one.
            guard let picture = try send({ daemon throws(ClientError) in try daemon.screenshot() }) else { return }
            do { return try PictureOutput(path: arguments.positional[0]).write(picture) } catch {
                throw .failure(error)
            }
        }
        if command == .events { return try printEvents() }
        guard let reply = try send(perform) else { return }
        if flags.printsJSON || command == .status {
            try StandardOutput.write(reply.text)
        } else if let lines = Choices.lines(in: reply) {
            for line in lines { try StandardOutput.write(bytes: line) }
        } else {
            try StandardOutput.write(reply["text"].string ?? reply["id"].string ?? reply.text)
        }
        // So that `sheen alert … && erase` does not erase on Back.
        if reply["cancelled"].isTrue { ThisProcess.exit(1) }
    }

    private func perform(on daemon: DaemonConnection) throws(ClientError) -> JSON? {
        let reply = try daemon.perform(command)
        if command == .mode(.update) { Caller.introduce(to: daemon) }
        return reply
    }

    private func printEvents() throws(Exit) {
        var failure: Exit?
        do {
            try SplashClient(socketPath: flags.socketPath).events { event in
                do throws(Exit) { try StandardOutput.write(event.json) } catch { failure = error }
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

    /// Throws for an error, unless the command or the flags make it harmless.
    private func report(_ error: ClientError) throws(Exit) {
        // With no daemon, what these commands ask for is already true.
        let isMoot = [.release, .wait, .waitUntilHidden].contains(command)
        switch error {
        case .noDaemon where isMoot || flags.ifRunning: return
        case .noAnswer where flags.ifRunning: return
        case .refused(let refusal) where refusal.code == .cancelled && flags.printsJSON:
            try StandardOutput.write(refusal.cancellation.text)
        case .noDaemon, .noAnswer, .refused: break
        }
        throw .unreachable(error)
    }
}
