import Sheen
import SheenClient
import SheenDaemon
import SheenProtocol

/// What the program does by itself, as opposed to asking the daemon to.
enum Tool: String, CaseIterable {
    case daemon, start, pipe, run, follow, render, check, assets, demo, displays
    case restoreConsole = "restore-console"
    case help

    var usage: String {
        switch self {
        case .daemon:
            "daemon [--replace] [--config FILE] "
                + Settings.keys.map { "[" + "--\($0.name) \($0.value)".trimmed + "]" }.joined(separator: " ")
        case .render:
            "render [--size WxH] [--theme NAME|FILE] [--reduced-motion] [--rotate DEG] [--scale N] [--format FORMAT] [--keyboard WHEN] [--font-directory PATH]"
                + " [--animate] [--fps N] --output FILE SCRIPT|-"
        case .start: "start [--mode boot|update|shutdown|reboot] [--take]"
        case .pipe: "pipe --format \(Self.formats) [--total BYTES] [--failure TEXT]"
        case .run: "run [--format \(Self.formats)] [--total BYTES] [--failure TEXT] [--ok-status N,N] COMMAND…"
        case .follow: "follow systemd|swupdate [--from PATH]"
        case .demo: "demo [--theme NAME|FILE] [--size WxH] [--output DIRECTORY] [--script]"
        case .displays: "displays [--config FILE]"
        case .check: "check FILE"
        case .assets: "assets [--config FILE]"
        case .restoreConsole: "restore-console [--after-crash]"
        case .help: "help [COMMAND]"
        }
    }

    private static var formats: String { ProgressFormat.allCases.map { $0.rawValue }.joined(separator: "|") }

    /// A one-line summary, and then the details.
    var help: String {
        switch self {
        case .daemon:
            """
            Runs the splash service, in the foreground.
            --replace takes the state, the socket and the displays over from a running daemon.
            Settings come from \(Settings.configPath) or --config, then from sheen.NAME=VALUE on the
            kernel command line, then from these flags:

            """ + Settings.keys.map { "\n  " + "--\($0.name) \($0.value)".padded(to: 24) + $0.meaning }.joined()
        case .render:
            """
            Draws a script of commands into a PNG, with no daemon and no screen.
            The script has a command on each line. `sleep S` moves the clock on, and `sync` moves it
            until nothing is moving. Unless the script ends with a sleep, it ends as if with a sync.
            --animate writes every frame as an animated PNG, at 30 a second unless --fps says otherwise.
            The size is 960x600 unless given; with --rotate, it is the panel's, and so is the picture.
            """
        case .demo:
            """
            Tours everything that Sheen can show.
            It uses the screen if one is free. Otherwise, or with --size or --output, it saves pictures,
            by default in ./sheen-demo. --script prints the tour instead, for `sheen render`.
            """
        case .start:
            """
            Starts the service if need be, and returns once it answers.
            While another program has the display, the splash waits, and takes it as soon as it is free.
            With --take, it has a compositor let go at once, by switching away from its terminal.
            """
        case .pipe:
            """
            Turns a tool's progress, on standard input, into the bar.
            It fills the current phase, and puts lines that are no progress in the details. It reads to
            the end and exits 0 whatever the daemon does. dd needs --total, such as 512M. If the tool
            announces a failure, the screen shows it, in the words of --failure if that is given.
            """
        case .run:
            """
            Runs a program under the update screen, and exits as it does.
            The screen keeps its phase and title if it is already up. The program's output is passed on,
            and read as `sheen pipe` would. If it fails, the screen shows --failure, or else its last lines.
            A status in --ok-status counts as success on the screen, and is still passed on. A wrong value
            for one of these options is warned of, and the program runs all the same.
            """
        case .follow:
            """
            Relays the progress of systemd's boot, or of SWUpdate.
            SWUpdate's socket is --from, else swupdateprog in /run/swupdate, $TMPDIR or /tmp.
            """
        case .check: "Says what is wrong with a theme or a config file.\nIt exits 1 if anything is."
        case .assets:
            "Lists what the splash needs in an initramfs, besides the program.\nFiles are listed by their paths, and libraries that are loaded on demand by their names."
        case .displays:
            "Lists display and input devices, and says why one cannot be used.\nRun as root, it prints all that a bug report needs."
        case .restoreConsole:
            """
            Brings the text console back when no daemon is running.
            It leaves the screen alone while another program has it. With --after-crash it acts only
            if the last daemon did not end in good order.
            """
        case .help: "Explains a command."
        }
    }

    func run(_ words: [Word], flags: ClientFlags) throws(Exit) {
        do { try perform(words, flags: flags) } catch {
            if self == .pipe { Pipe.discardInput() }
            throw error
        }
    }

    private func perform(_ words: [Word], flags: ClientFlags) throws(Exit) {
        let arguments: Arguments = try Exit.misusing { () throws(Refusal) in try read(words) }
        let socket: String = flags.socket ?? defaultSocketPath
        switch self {
        case .help:
            try Program.output(arguments.positional.isEmpty ? Help.overview : Help.page(for: arguments.positional[0]))
        case .render: try Render(arguments).run()
        case .start: try Starter(arguments, socket: socket).run()
        case .demo: try Demo(arguments).run()
        case .check: try Check.run(on: arguments.positional[0])
        case .pipe:
            let pipe: Pipe = Pipe(options: ProgressOptions(arguments, log: .standardError))
            do { try pipe.run(socket: socket) } catch { throw .failure(error) }
        case .run:
            let command: [[UInt8]] = ThisProcess.rawArguments.suffix(arguments.positional.count)
            Runner(words: command, options: ProgressOptions(arguments, log: .standardError)).run(socket: socket)
        case .daemon, .follow, .assets, .displays, .restoreConsole:
            let settings: Settings = try Exit.misusing { () throws(Refusal) in
                try Settings(arguments, socket: flags.socket)
            }
            do { try run(arguments, with: settings) } catch { throw .failure(error) }
        }
    }

    private func read(_ words: [Word]) throws(Refusal) -> Arguments {
        let showsProgress: Bool = self == .run || self == .pipe
        let arguments: Arguments = try Arguments(
            showsProgress ? ProgressOptions.fillingMissingValues(in: words) : words, usage: usage)
        switch self {
        case .render, .follow, .check: try arguments.expect(1...1)
        case .run: try arguments.expect(1...Int.max)
        case .help: try arguments.expect(0...1)
        default: try arguments.expect(0...0)
        }
        guard self != .pipe || arguments.has("format") else { throw arguments.misuse("--format is missing") }
        guard self != .follow || ["systemd", "swupdate"].contains(arguments.positional[0]) else {
            throw arguments.misuse("only systemd and swupdate can be followed")
        }
        return arguments
    }

    private func run(_ arguments: Arguments, with settings: Settings) throws(SheenError) {
        switch self {
        case .displays: try listDevices(settings)
        case .assets: for line in Check.assets(for: settings) { try FileDescriptor.standardOutput.writeLine(line) }
        case .restoreConsole:
            try Daemon.restoreConsole(
                socket: settings.socket, onlyAfterCrash: arguments.has("after-crash"), log: .standardError)
        case .follow where arguments.positional == ["swupdate"]:
            try SWUpdateFollower(from: arguments["from"], to: settings.socket).run()
        case .follow:
            var follower: BootFollower = BootFollower(socket: settings.socket)
            try follower.run()
        default: try Daemon(settings, replacing: arguments.has("replace"), log: .standardError).run()
        }
    }

    private func listDevices(_ settings: Settings) throws(SheenError) {
        let environment: DisplayEnvironment = DisplayEnvironment(
            try settings.applicationOptions().displays, loop: try EventLoop(), log: .standardError)
        let version: String = "Sheen: \(sheenVersion), \(Kernels.best.name)"
        for line in DisplayReport(environment).lines + InputManager.report(on: RealHardware()) + [version] {
            try FileDescriptor.standardOutput.writeLine(line.printableLine)
        }
    }
}

extension Settings {
    fileprivate init(_ arguments: Arguments, socket: String?) throws(Refusal) {
        try self.init(
            flags: (socket.map { [("socket", $0)] } ?? []) + arguments.settings, config: arguments["config"],
            on: RealHardware(),
            log: .standardError)
    }
}

extension Arguments {
    /// The options that are settings. A switch says yes.
    var settings: [(name: String, value: String)] {
        options.compactMap { option in
            Settings.keys.first { $0.name == option.name }.map { ($0.name, $0.value.isEmpty ? "yes" : option.value) }
        }
    }
}
