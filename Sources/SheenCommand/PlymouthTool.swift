import Sheen
import SheenProtocol

/// The program under the name `plymouth`: that client's commands and flags, as requests on its socket.
struct PlymouthTool {
    private static var flagsUsage: String {
        "[--ping] [--quit] [--wait] [--show-splash] [--hide-splash] [--has-active-vt] [--sysinit] [--details] [--debug] [--help]"
            + " [--ask-for-password] [--newroot PATH] [--update STATUS] [--ignore-keystroke KEYS]"
    }

    private static var commands: [(name: String, kind: PlymouthRequest.Kind, options: String)] {
        let asking: String = "[--prompt TEXT] [--command COMMAND] [--number-of-tries N] [--dont-pause-progress]"
        return [
            ("change-mode", .changeMode, PlymouthRequest.modes.map { "[--\($0.name)]" }.joined(separator: " ")),
            ("system-update", .systemUpdate, "[--progress N]"), ("update", .status, "[--status TEXT]"),
            ("update-root-fs", .newRoot, "[--new-root-dir PATH] [--read-write]"), ("show-splash", .show, ""),
            ("hide-splash", .hide, ""),
            ("ask-for-password", .password, asking), ("ask-question", .question, asking),
            ("display-message", .message, "[--text TEXT]"), ("message", .message, "[--text TEXT]"),
            ("hide-message", .hideMessage, "[--text TEXT]"),
            ("watch-keystroke", .watchKeys, "[--keys KEYS] [--command COMMAND]"),
            ("ignore-keystroke", .ignoreKeys, "[--keys KEYS]"),
            ("pause-progress", .pause, ""), ("unpause-progress", .unpause, ""), ("report-error", .error, ""),
            ("reload", .reload, ""),
            ("deactivate", .deactivate, ""), ("reactivate", .reactivate, ""), ("quit", .quit, "[--retain-splash]"),
        ]
    }

    private let arguments: Arguments
    private var requests: [PlymouthRequest] = []

    init(_ words: [String]) throws(Refusal) {
        let command: (name: String, kind: PlymouthRequest.Kind, options: String)? = words.lazy.compactMap { word in
            Self.commands.first { $0.name == word }
        }.first
        arguments = try Arguments(
            words.map { Word($0) },
            usage: "plymouth \(Self.flagsUsage) \(command?.name ?? "[COMMAND]") \(command?.options ?? "")")
        try arguments.expect(command == nil ? 0...0 : 1...1)
        let flags: [(name: String, kind: PlymouthRequest.Kind)] = [
            ("ping", .ping), ("quit", .quit), ("show-splash", .show), ("hide-splash", .hide),
            ("has-active-vt", .hasActiveTerminal),
            ("sysinit", .rootIsWritable), ("details", .error), ("ask-for-password", .password), ("newroot", .newRoot),
            ("update", .status),
            ("ignore-keystroke", .ignoreKeys), ("new-root-dir", .newRoot), ("read-write", .rootIsWritable),
        ]
        requests = flags.compactMap { flag in
            arguments[flag.name].map { PlymouthRequest(flag.kind, $0.isEmpty ? nil : $0) }
        }
        if let kind = command?.kind, kind != .newRoot { requests.append(PlymouthRequest(kind, argument(for: kind))) }
        guard !requests.isEmpty || arguments.has("wait") || arguments.has("help") else {
            throw arguments.misuse("a command is missing")
        }
    }

    /// It exits 1 in silence when there is no splash or it says no, as scripts test for that.
    func run() throws(Exit) {
        if arguments.has("help") {
            return try Program.output(
                "Usage: plymouth \(Self.flagsUsage) [COMMAND]\n"
                    + Self.commands.map { "\n  \($0.name) \($0.options)" }.joined())
        }
        guard let daemon = PlymouthClient() else { ThisProcess.exit(requests.isEmpty ? 0 : 1) }
        for request in requests {
            let asks: Bool = [.password, .question, .watchKeys].contains(request.kind)
            guard asks ? try ask(request, of: daemon) : daemon.send(request, waits: false)?.reply == .done else {
                ThisProcess.exit(1)
            }
        }
        if arguments.has("wait") { daemon.awaitExit() }
    }

    private func argument(for kind: PlymouthRequest.Kind) -> String? {
        switch kind {
        case .changeMode: PlymouthRequest.modes.first { arguments.has($0.name) }?.name
        case .quit: arguments.has("retain-splash") ? "\u{1}" : ""
        default: ["progress", "status", "prompt", "text", "keys"].compactMap { arguments[$0] }.first
        }
    }

    /// The answer goes to standard output, or to a command until that accepts one.
    private func ask(_ request: PlymouthRequest, of daemon: PlymouthClient) throws(Exit) -> Bool {
        let command: String? = arguments["command"]
        if let command, request.kind == .password,
            let cached = daemon.send(PlymouthRequest(.cachedPasswords), waits: false)
        {
            for password in cached.payload.split(separator: 0) where try Self.feed(WipedBytes(password), to: command) {
                return true
            }
        }
        let tries: Int = request.kind == .password ? arguments["number-of-tries"].flatMap { Int($0) } ?? 0 : 1
        for _ in 0..<(tries > 0 ? tries : .max) {
            guard let (reply, answer) = daemon.send(request, waits: true), reply == .answer else { return false }
            if answer.elementsEqual([PlymouthReply.cancellation]) { return command == nil }
            guard let command else { return (try? answer.write(to: .standardOutput)) != nil }
            if try Self.feed(answer, to: command) { return true }
        }
        return false
    }

    private static func feed(_ answer: WipedBytes, to command: String) throws(Exit) -> Bool {
        do throws(SheenError) {
            var input: (reader: FileDescriptor, writer: FileDescriptor)? = try FileDescriptor.pipe()
            // An answer fits the pipe, so the command finds all of it, and then the end.
            if let writer = input?.writer { try answer.write(to: writer) }
            let reader: FileDescriptor? = input?.reader
            input = nil
            return try ChildProcess(words: ["sh", "-c", command].map { Array($0.utf8) }, streams: [reader]).wait() == 0
        } catch {
            throw .failure(error)
        }
    }
}
