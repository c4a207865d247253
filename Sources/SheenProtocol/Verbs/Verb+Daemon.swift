import SheenBase
import SheenValues

extension Verb {
    /// The commands for the daemon itself and its displays.
    static let daemonVerbs: [Verb] = [
        Verb(
            "theme", [.word("NAME|FILE")],
            help: """
                Switches the theme.
                A NAME is default, classic, light, dark, contrast, mono or an installed theme's. A FILE has a dot or a slash in it.
                A theme with a mistake changes nothing.
                """,
            read: { arguments in
                .theme(arguments.positional[0].printableLine)
            },
            write: { command in
                guard case .theme(let choice) = command else { return nil }
                return Call([.text(choice)], access: choice.isThemeName ? .group : .trusted, replies: .whenDone)
            }),
        Verb(
            "language", [.word("CODE")],
            help: """
                Switches Sheen's own words, the screen's direction and the keyboard.
                CODE is a language such as de or pt-BR, or a locale such as fr_FR.UTF-8.
                """,
            read: { arguments throws(Refusal) in
                guard let language = Language(arguments.positional[0]) else {
                    throw arguments.misuse("\(arguments.positional[0].excerpt) is not a language's code, such as de")
                }
                return .language(language)
            },
            write: { command in
                guard case .language(let language) = command else { return nil }
                return Call([.text(language.code)], access: .group, replies: .atOnce)
            }),
        Verb(
            "set", [.word("NAME"), .words("TEXT"), .endOfOptions],
            help: """
                Fills {NAME} in the theme's labels.
                It lasts through changes of the mode and the theme. With no TEXT, the name is empty again.
                """,
            read: { arguments throws(Refusal) in
                guard let name = LabelValues.name(arguments.positional[0]) else {
                    let rule = "1 to \(LabelValues.longestName) letters, digits, dots, dashes and underscores"
                    throw arguments.misuse("a name has \(rule), unlike \(arguments.positional[0].excerpt)")
                }
                let text = arguments.positional.dropFirst().joined(separator: " ").printable
                guard text.utf8.count <= Limit.valueBytes else {
                    throw Refusal(.limit, "a name's text has at most \(Limit.valueBytes) bytes")
                }
                return .set(name: name, text: text)
            },
            write: { command in
                guard case .set(let name, let text) = command else { return nil }
                return Call([.text(name), .text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "events", means: .events, access: .group, replies: .atOnce,
            help: """
                Prints what happens from now on, as one JSON object a line.
                It ends with the splash. Typed text is never in it.
                """),
        Verb(
            "sync", means: .sync, access: .group, replies: .whenDone,
            help: """
                Waits until everything is drawn and has stopped moving.
                The shimmer, pulsing, creeping and countdowns do not count.
                """),
        Verb(
            "status", means: .status, access: .group, replies: .atOnce,
            help: "Prints the state of the splash as JSON."),
        Verb(
            "screenshot", onCommandLine: [.word("FILE|-")], means: .screenshot, access: .trusted, replies: .whenDone,
            help: """
                Takes a PNG of the first display.
                `sheen screenshot FILE` writes it there, or to standard output for -.
                """),
        Verb(
            "release", means: .release, access: .group, replies: .atOnce,
            help: "Gives up the displays and input, and keeps the picture."),
        Verb(
            "hide", means: .hide, access: .group, replies: .atOnce,
            help: "Gives up the displays and input, to the text console."),
        Verb(
            "resume", [.flag("take")],
            help: """
                Takes the displays back after `release` or `hide`.
                While another program has them, the splash waits. With --take, it has a compositor let go
                at once, by switching away from its terminal.
                """,
            read: { arguments in
                arguments.has("take") ? .take : .resume
            },
            write: { command in
                guard command == .resume || command == .take else { return nil }
                return Call([.flag("take", command == .take)], access: .group, replies: .atOnce)
            }),
        Verb(
            "quit", [.flag("if-booting"), .flag("keep"), .option("timeout", value: "S")],
            onCommandLine: [.flag("force")],
            help: """
                Ends the splash.
                It goes back to the text console, unless another program has the display. --if-booting
                does so only in mode boot with no failure, once no question is open. --keep gives up the
                displays at once, and holds the picture until another program shows its own, or for the
                timeout (60 s), which asking again does not prolong. The daemon then stays for as long as
                it watches an update's process. `sheen quit --force` kills a daemon that does not answer.
                """,
            read: { arguments throws(Refusal) in
                try arguments.forbid("keep", with: "if-booting")
                if arguments.has("keep") { return .handOver(timeout: try arguments.seconds("timeout")) }
                guard !arguments.has("timeout") else { throw arguments.misuse("--timeout goes with --keep") }
                return .quit(ifBooting: arguments.has("if-booting"))
            },
            write: { command in
                let fields: [Field]? =
                    switch command {
                    case .quit(let ifBooting): [.flag("if-booting", ifBooting)]
                    case .handOver(let timeout): [.flag("keep"), .option("timeout", timeout)]
                    default: nil
                    }
                return fields.map { Call($0, access: .group, replies: .atOnce) }
            }),
        Verb(
            "wait", [.flag("hidden")],
            help: """
                Waits until the daemon has exited.
                With --hidden, only until no display shows the splash.
                """,
            read: { arguments in
                arguments.has("hidden") ? .waitUntilHidden : .wait
            },
            write: { command in
                guard command == .wait || command == .waitUntilHidden else { return nil }
                return Call([.flag("hidden", command == .waitUntilHidden)], access: .group, replies: .whenDone)
            }),
    ]
}
