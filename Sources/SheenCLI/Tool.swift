import SheenBase
import SheenPaths
import SheenProtocol
import SheenSettings
import SheenStandIns

/// What the program does by itself, as opposed to asking the daemon to.
enum Tool: String, CaseIterable {
    case daemon, start, rc, pipe, run, follow, dialog, render, check, preview, pack, `import`, assets, demo, displays
    case restoreConsole = "restore-console"
    case help

    var syntax: Syntax { Syntax(rawValue, parts) }

    private var parts: [Syntax.Part] {
        let config = Syntax.Part.option("config", value: "FILE")
        let size = Syntax.Part.option("size", value: "WxH")
        let sizes = Syntax.Part.repeatedOption("size", value: "WxH")
        let folder = Syntax.Part.requiredOption("output", value: "DIRECTORY")
        let progress: [Syntax.Part] = [.option("total", value: "BYTES"), .option("failure", value: "TEXT")]
        let drawing = [
            "theme", "reduced-motion", "rotate", "scale", "format", "keyboard", "keyboard-layout", "language",
            "font-directory",
        ]
        let output: [Syntax.Part] = [
            .flag("animate"), .option("fps", value: "N"), .requiredOption("output", value: "FILE"),
        ]
        return switch self {
        case .daemon:
            [.flag("replace"), .flag("early"), config] + Self.options(forSettings: Setting.all.map { $0.name })
        case .render: [size] + Self.options(forSettings: drawing) + output + [.optionalWord("SCRIPT|-")]
        case .start: [.option("mode", value: "boot|update|shutdown|reboot"), .flag("take")]
        case .rc: [.word("boot|shutdown|reboot")]
        case .pipe: [.requiredOption("format", value: Self.formats)] + progress
        case .run:
            [.option("format", value: Self.formats)] + progress
                + [.option("ok-status", value: "N,N"), .flag("terminal"), .command]
        case .follow: [.word("systemd|swupdate"), .option("from", value: "PATH"), .flag("take")]
        case .dialog: [.words("ARGUMENT")]
        case .demo:
            [.option("theme", value: "NAME|FILE"), size, .option("output", value: "DIRECTORY"), .flag("script")]
        case .displays: [config]
        case .assets: [config, .option("theme", value: "NAME|FILE"), .flag("lean")]
        case .check: [.word("FILE"), sizes]
        case .preview: [.optionalWord("THEME"), size] + Self.options(forSettings: ["scale", "language"])
        case .import: [.word("PLYMOUTH-THEME"), folder]
        case .pack:
            [.optionalWord("THEME"), folder, sizes, .repeatedOption("language", value: "CODE"), config]
                + Self.options(forSettings: ["scale", "font-directory"])
        case .restoreConsole: [.flag("after-crash")]
        case .help: [.optionalWord("COMMAND")]
        }
    }

    private static func options(forSettings names: [String]) -> [Syntax.Part] {
        Setting.all.filter { names.contains($0.name) }.map {
            $0.value.isEmpty ? .toggle($0.name) : .option($0.name, value: $0.value)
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
            --early is for an initramfs: it starts the bar, and lets sheen.service adopt the daemon.
            Settings come from \(SettingsSources.configPath) or --config, then from sheen.NAME=VALUE on the
            kernel command line, then from these flags:

            """ + Setting.all.map { "\n  " + "--\($0.name) \($0.value)".padded(to: 24) + $0.meaning }.joined()
        case .render:
            """
            Draws a script of commands into a PNG, with no daemon and no screen.
            The script has a command on each line. `sleep S` moves the clock on, and `sync` moves it
            until nothing is moving. Unless the script ends with a sleep, it ends as if with a sync.
            --animate writes every frame as an animated PNG, at 30 a second unless --fps says otherwise.
            The size is 960x600 unless given; with --rotate, it is the panel's, and so is the picture.
            With no script it draws the first frame of a boot. A FILE that ends in .bmp is for U-Boot,
            and one that ends in .tga for the Raspberry Pi's kernel.
            """
        case .demo:
            """
            Tours everything that Sheen can show.
            It opens a window on a desktop, else uses a free screen. Otherwise, or with --size or --output,
            it saves pictures, by default in ./sheen-demo.
            --script prints the tour instead, for `sheen render`.
            """
        case .start:
            """
            Starts the service if need be, and returns once it answers.
            While another program has the display, the splash waits, and takes it as soon as it is free.
            With --take, it has a compositor let go at once, by switching away from its terminal.
            """
        case .rc:
            """
            Shows the boot or the last screen, for a start-up script on a system without systemd.
            The daemon runs in the background, logs to the kernel, and is started again after a crash.
            In a boot, the bar follows the scripts of BusyBox's init, SysV init or OpenRC. It does nothing
            under nosplash or sheen.enable=0, and shows no boot that leads to a single user's shell.
            """
        case .pipe:
            """
            Turns a tool's progress, on standard input, into the bar.
            It fills the current phase, and puts lines that are no progress in the details. It reads to
            the end whatever the daemon does. dd needs --total, such as 512M. The format `any` reads
            percentages, fractions and sizes. If the tool prints an error, the status is 1 and the screen
            shows it, in the words of --failure if that is given. It cannot see the tool's own status, as
            `sheen run` does.
            """
        case .run:
            """
            Runs a program under the update screen, and exits as it does.
            The screen keeps its phase and title if it is already up. The program's output is passed on,
            and with --format it is read as `sheen pipe` would. If it fails, the screen shows --failure, or
            else its last lines. --terminal gives it a pseudo-terminal, for a tool that reports only to one.
            A status in --ok-status counts as success on the screen, and is still passed on. A wrong value
            for one of these options is warned of, and the program runs all the same.
            """
        case .follow:
            """
            Has the bar follow systemd's boot, or relays the progress of SWUpdate.
            SWUpdate's socket is --from, else swupdateprog in /run/swupdate, $TMPDIR or /tmp. For an update
            that finds no splash, one is started, and is ended again soon after its result. With --take, it
            takes the screen from a compositor.
            """
        case .dialog: DialogTool.help
        case .check:
            """
            Says what is wrong with a theme or a config file.
            It decodes every picture and font and draws every screen, at 800x480 and 480x800 unless --size is
            given. A mistake gives status 1. What would be stretched, hidden or hard to read is a warning.
            """
        case .preview:
            """
            Shows a theme's screens in a window, and reloads it on each save.
            THEME is ./theme.ini if there is one, else default. The left and right arrows choose a screen and
            keep it, and the space bar stops and starts the round.
            """
        case .pack:
            """
            Makes a theme light and quick, for an initramfs or a static program.
            Pictures become pixels at the size of the screen, and fonts are cut down to the words. The theme,
            the language and the size are the configured ones unless given. With no mode configured, the size
            is that of the connected displays, else 1920x1080.
            """
        case .import:
            """
            Makes a theme from one of Plymouth's, and lists what did not carry over.
            It takes a folder, a .plymouth file or an installed theme's name, for the module two-step or script.
            A script is never run.
            """
        case .assets:
            """
            Lists what the splash needs in an initramfs, besides the program.
            Files are listed by their paths, and libraries that are loaded on demand by their names.
            With --lean, the system's font is left out where the built-in one has all of the theme's letters.
            """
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
}
