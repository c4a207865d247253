import Sheen
import SheenClient
import SheenDaemon
import SheenProtocol

/// What the program does by itself, as opposed to asking the daemon to.
enum Tool: String, CaseIterable {
    case daemon, start, follow, render, demo, displays
    case restoreConsole = "restore-console"
    case help

    var usage: String {
        switch self {
        case .daemon:
            "daemon [--replace] [--config FILE] "
                + Settings.keys.map { "[--\($0.name) \($0.value)]" }.joined(separator: " ")
        case .render:
            "render [--size WxH] [--theme NAME] [--rotate DEG] [--scale N] [--format FORMAT] [--keyboard WHEN] [--font-directory PATH]"
                + " [--animate] [--fps N] --output FILE SCRIPT|-"
        case .start: "start [--mode boot|update|shutdown|reboot]"
        case .follow: "follow systemd"
        case .demo: "demo [--theme NAME] [--size WxH] [--output DIRECTORY] [--script]"
        case .displays: "displays [--config FILE]"
        case .restoreConsole: "restore-console [--after-crash]"
        case .help: "help [COMMAND]"
        }
    }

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
            """
        case .follow:
            "Relays systemd's progress through the boot.\nUnit names go to the details. sheen-boot-progress.service runs this."
        case .displays: "Lists display and input devices, and says why one cannot be used."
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
        let arguments: Arguments
        do {
            arguments = try Arguments(words, usage: usage)
            try arguments.expect(self == .render || self == .follow ? 1...1 : self == .help ? 0...1 : 0...0)
        } catch {
            throw .misuse(error)
        }
        if self == .help {
            return try Program.output(
                arguments.positional.isEmpty ? Help.overview : Help.page(for: arguments.positional[0]))
        }
        if self == .render { return try Render(arguments).run() }
        if self == .start { return try Starter(arguments, socket: flags.socket ?? defaultSocketPath).run() }
        if self == .follow && arguments.positional != ["systemd"] {
            throw .misuse(arguments.misuse("only systemd can be followed"))
        }
        if self == .demo { return try Demo(arguments).run() }

        let settings: Settings
        do {
            let given: [(name: String, value: String)] = arguments.options.filter { option in
                Settings.keys.contains { $0.name == option.name }
            }
            settings = try Settings(
                flags: (flags.socket.map { [("socket", $0)] } ?? []) + given, config: arguments["config"],
                on: RealHardware(), log: .standardError)
        } catch {
            throw .misuse(error)
        }
        do throws(SheenError) {
            switch self {
            case .displays: try listDevices(settings)
            case .restoreConsole:
                try Daemon.restoreConsole(settings, onlyAfterCrash: arguments.has("after-crash"), log: .standardError)
            case .follow:
                var follower: BootFollower = BootFollower(socket: settings.socket)
                try follower.run()
            default: try Daemon(settings, replacing: arguments.has("replace"), log: .standardError).run()
            }
        } catch {
            throw .failure(error)
        }
    }

    private func listDevices(_ settings: Settings) throws(SheenError) {
        let environment: DisplayEnvironment = DisplayEnvironment(
            try settings.applicationOptions().displays, loop: try EventLoop(), log: .standardError)
        for line in DisplayReport(environment).lines + InputManager.report(on: RealHardware()) {
            try FileDescriptor.standardOutput.writeLine(line.printableLine)
        }
    }
}
