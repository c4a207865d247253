import SheenBase
import SheenCommandLine
import SheenProtocol
import SheenSystem

/// The program under the name `plymouth`, with the output and the exit statuses of that client.
package struct PlymouthTool {
    private let call: PlymouthCall

    /// The shell command from `--command`, which gets the answer on its standard input.
    private var command: String? { call.options["command"] }

    /// It exits 1 in silence when there is no splash or it says no, as scripts test for that.
    package static func run(_ words: [String]) throws(Exit) {
        let call = PlymouthCall(words)
        // As with Plymouth's own client, a call with no arguments prints the help and succeeds.
        guard !words.isEmpty else {
            // There is nowhere left to report a failure to write.
            _ = try? FileDescriptor.standardError.writeLine(help)
            return
        }
        if call.globals.has("help") || call.options.has("help") { return try StandardOutput.write(help) }
        if call.globals.has("get-splash-plugin-path") { return try StandardOutput.write("/usr/lib/sheen/") }
        do { ThisProcess.exit(try PlymouthTool(call: call).perform()) } catch { throw .failure(error) }
    }

    private static var help: String {
        func list(_ names: [String]) -> String { names.map { " [--\($0)\($0.hasSuffix("=") ? "…" : "")]" }.joined() }
        return "Usage: plymouth\(list(PlymouthCall.flags.map { $0.name })) [COMMAND]\n"
            + PlymouthCall.subcommands.map { "\n  " + $0.name + list($0.options) }.joined()
    }

    /// Gives the exit status.
    private func perform() throws(SheenError) -> Int32 {
        let requests: [PlymouthRequest] = try call.requests()
        guard !requests.isEmpty || call.globals.has("wait") else {
            throw SheenError("a command is missing; see plymouth --help")
        }
        guard let daemon = PlymouthClient() else { return try statusWithNoDaemon(for: requests.first?.kind) }
        for request in requests {
            let status: Int32 =
                switch request.kind {
                case .password: try askForPassword(request, of: daemon)
                case .question, .watchKeys: try ask(request, of: daemon)
                default: daemon.send(request, waits: false)?.reply == .done ? 0 : 1
                }
            guard status == 0 else { return status }
        }
        // With a request, `--wait` only makes the lack of a daemon no error.
        if requests.isEmpty { daemon.awaitExit() }
        return 0
    }

    private func statusWithNoDaemon(for kind: PlymouthRequest.Kind?) throws(SheenError) -> Int32 {
        if kind == .ping || kind == .hasActiveTerminal { return 1 }
        if call.globals.has("wait") { return 0 }
        return kind == .password ? try askOnTheConsole() : 1
    }

    /// With no splash to ask, the command has the caller's input, and can ask by itself.
    private func askOnTheConsole() throws(SheenError) -> Int32 {
        guard let command else { return 1 }
        return try Self.run(command, input: nil)
    }

    /// The answer goes to standard output, or to the command until that accepts one.
    private func askForPassword(_ request: PlymouthRequest, of daemon: PlymouthClient) throws(SheenError) -> Int32 {
        ThisProcess.forbidCoreDumps()
        if let command, let cached = daemon.send(PlymouthRequest(.cachedPasswords), waits: false) {
            for password in cached.payload.split(separator: 0) {
                guard try Self.feed(WipedBytes(password), to: command) else { continue }
                return 0
            }
        }
        let tries: Int32 = call.options.integer("number-of-tries") ?? 0
        for _ in 0..<(tries > 0 ? tries : .max) {
            guard let (reply, answer) = daemon.send(request, waits: true), reply == .answer else {
                return try askOnTheConsole()
            }
            if answer.elementsEqual([PlymouthReply.cancellation]) { return 0 }
            guard let command else { return try print(answer) }
            if try Self.feed(answer, to: command) { return 0 }
        }
        return 1
    }

    /// The answer goes to standard output, or to the command, whose status does not count.
    private func ask(_ request: PlymouthRequest, of daemon: PlymouthClient) throws(SheenError) -> Int32 {
        guard let (reply, answer) = daemon.send(request, waits: true), reply == .answer else { return 1 }
        guard let command else { return try print(answer) }
        _ = try Self.feed(answer, to: command)
        return 0
    }

    private func print(_ answer: WipedBytes) throws(SheenError) -> Int32 {
        try answer.write(to: .standardOutput)
        return 0
    }

    private static func feed(_ answer: WipedBytes, to command: String) throws(SheenError) -> Bool {
        // An answer fits the pipe's buffer, so the command reads all of it, and then end of file.
        func filledPipe() throws(SheenError) -> FileDescriptor {
            let (reader, writer) = try FileDescriptor.pipe()
            try answer.write(to: writer)
            return reader
        }
        return try run(command, input: filledPipe()) == 0
    }

    private static func run(_ command: String, input: FileDescriptor?) throws(SheenError) -> Int32 {
        try ChildProcess(words: ["sh", "-c", command].map { Array($0.utf8) }, streams: [input]).wait()
    }
}
