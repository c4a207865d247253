import Sheen
import SheenBoot
import SheenCommandLine
import SheenDaemon
import SheenProtocol
import SheenSettings
import SheenStandIns
import SheenThemeTools
import SheenUpdate

extension Tool {
    func run(_ words: [Word], flags: ClientFlags) throws(Exit) {
        do {
            // The arguments of `dialog` follow whiptail's rules, so none of them is parsed as an option here.
            if self == .dialog { return try run(parse([Word("--")] + words), flags: flags) }
            let showsProgress = self == .run || self == .pipe
            let filled = showsProgress ? ProgressOptions.fillingMissingValues(in: words) : words
            try run(parse(filled), flags: flags)
        } catch {
            if self == .pipe { Pipe.discardInput() }
            throw error
        }
    }

    private func parse(_ words: [Word]) throws(Exit) -> Arguments {
        try Exit.misusing { () throws(Refusal) in try Arguments(words, syntax: syntax) }
    }

    private func run(_ arguments: Arguments, flags: ClientFlags) throws(Exit) {
        switch self {
        case .help:
            try StandardOutput.write(
                arguments.positional.isEmpty ? Help.overview : Help.page(for: arguments.positional[0]))
        // No boot needs the tools for making themes and images, or the stand-in for whiptail.
        #if Lean
            case .dialog, .render, .demo, .check, .preview, .pack, .import, .assets:
                throw .failure(
                    SheenError("the lean program has no \(rawValue); use the whole one"))
        #else
            case .dialog: try DialogTool(.whiptail, socket: flags.socketPath).run(arguments.positional)
            case .render: try Render(arguments).run()
            case .demo: try Demo(arguments).run()
            case .check: try Check(arguments).run()
            case .preview: try PreviewWindow(arguments).run()
            case .pack: try Pack(arguments, settings: settings(arguments, flags: flags)).run()
            case .import: try Import.run(arguments)
            case .assets:
                let settings = try settings(arguments, flags: flags)
                for line in Assets.list(for: settings, isLean: arguments.has("lean"), log: .standardError) {
                    try StandardOutput.write(line)
                }
        #endif
        case .start: try Starter(arguments, socket: flags.socketPath).run()
        case .rc: try showStage(arguments, socket: flags.socket)
        case .pipe:
            let pipe = Pipe(options: ProgressOptions(arguments, log: .standardError))
            let failure = try Exit.failing { () throws(SheenError) in try pipe.run(socket: flags.socketPath) }
            if let failure { throw .failure(SheenError(failure.isEmpty ? "the tool has failed" : failure)) }
        case .run:
            let command: [[UInt8]] = ThisProcess.rawArguments.suffix(arguments.positional.count)
            Wrapper(words: command, options: ProgressOptions(arguments, log: .standardError)).run(
                socket: flags.socketPath)
        case .follow: try follow(arguments, socket: flags.socketPath)
        case .daemon:
            try Exit.misusing { () throws(Refusal) in try arguments.forbid("early", with: "replace") }
            let log = Log.standardErrorWithoutWaiting
            let settings = try settings(arguments, flags: flags, log: log)
            do {
                guard !arguments.has("early") else { return try EarlyDaemon(settings, log: log).run() }
                let hasFlags = flags.socket != nil || arguments.has("config") || !arguments.settings.isEmpty
                try Service.run(settings, replacing: arguments.has("replace"), hasFlags: hasFlags, log: log)
            } catch {
                log.error(error.description)
                ThisProcess.exit(1)
            }
        case .displays:
            let settings = try settings(arguments, flags: flags)
            try Exit.failing { () throws(SheenError) in try listDevices(settings) }
        case .restoreConsole:
            let socket = try settings(arguments, flags: flags).socket
            try Exit.failing { () throws(SheenError) in
                // A daemon that shares its card cannot be told by its master.
                guard !Predecessor(socket: socket, log: .standardError).isRunning else {
                    if arguments.has("after-crash") { return }
                    throw SheenError("a daemon is running, whose picture the console would cover; use sheen quit")
                }
                try Daemon.restoreConsole(
                    socket: socket, onlyAfterCrash: arguments.has("after-crash"), log: .standardError)
            }
        }
    }

    private func follow(_ arguments: Arguments, socket: String) throws(Exit) {
        switch arguments.positional[0] {
        case "systemd":
            if let option = arguments.options.first {
                throw .misuse(arguments.misuse("--\(option.name) goes with swupdate"))
            }
            try Exit.failing { () throws(SheenError) in try BootRecord(socket: socket).create() }
        case "swupdate":
            try Exit.failing { () throws(SheenError) in
                try SWUpdateFollower(from: arguments["from"], to: socket, takesScreen: arguments.has("take")).run()
            }
        default: throw .misuse(arguments.misuse("only systemd and swupdate can be followed"))
        }
    }

    private func showStage(_ arguments: Arguments, socket: String?) throws(Exit) {
        switch arguments.positional[0] {
        case "boot": try RunLevels(socket: socket).showBoot()
        case "shutdown": try RunLevels(socket: socket).showLastScreen(.shutdown)
        case "reboot": try RunLevels(socket: socket).showLastScreen(.reboot)
        default: throw .misuse(arguments.misuse("the stage is boot, shutdown or reboot"))
        }
    }

    private func listDevices(_ settings: Settings) throws(SheenError) {
        let environment = DisplayEnvironment(
            try settings.applicationOptions().displays, loop: try EventLoop(), log: .standardError)
        let version = "Sheen: \(sheenVersion), \(Kernels.best.name)"
        for line in DisplayReport(environment).lines + InputManager.report(on: RealHardware()) + [version] {
            try FileDescriptor.standardOutput.writeLine(line.printableLine)
        }
    }

    private func settings(_ arguments: Arguments, flags: ClientFlags, log: Log = .standardError) throws(Exit)
        -> Settings
    {
        let given = (flags.socket.map { [("socket", $0)] } ?? []) + arguments.settings
        do {
            return try Settings(flags: given, config: arguments["config"], on: RealHardware(), log: log)
        } catch {
            throw .misuse(error)
        }
    }
}

extension Arguments {
    /// The options that are settings.
    var settings: [(name: String, value: String)] {
        options.filter { option in Setting.all.contains { $0.name == option.name } }
    }
}
