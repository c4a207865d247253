import SheenBase
import SheenValues

extension Verb {
    /// The commands for the bar and its texts.
    static let barVerbs: [Verb] = [
        Verb(
            "progress",
            [.word("N|pulse|none"), .option("duration", value: "S"), .option("curve", value: "NAME"), .flag("boot")],
            help: """
                Moves the bar.
                N is a percentage, such as 42, 42.5, 42,5 or 42%, or a fraction such as 3/8. It is
                clamped to 0…100, and counts within the current phase. `pulse` is for no known amount,
                and `none` hides the bar until the next `progress`, `phase`, `step` or `mode`.
                The move takes 1 s unless --duration says otherwise; 0 jumps. Curves: linear, ease-in,
                ease-out, ease-in-out (used when none is named) and default. With --boot, N is of the whole
                bar, counts only in mode boot, and never moves the bar back. --duration and --curve go
                only with an N, and not with --boot.
                """,
            read: { arguments throws(Refusal) in
                for name in ["duration", "curve"] { try arguments.forbid("boot", with: name) }
                let word = arguments.positional[0].asciiLowercased
                if word == "pulse" || word == "none" {
                    guard let option = arguments.options.first else { return word == "pulse" ? .pulse : .hideBar }
                    throw arguments.misuse("--\(option.name) goes with an amount, not with \(word)")
                }
                if arguments.has("boot") { return .bootProgress(try arguments.percent(at: 0)) }
                let duration = try arguments.seconds("duration")
                let curve: Curve? = if let name = arguments["curve"] { try Curve(named: name) } else { nil }
                return .progress(try arguments.percent(at: 0), duration: duration, curve: curve)
            },
            write: { command in
                let fields: [Field]? =
                    switch command {
                    case .progress(let percent, let duration, let curve):
                        [.number(percent), .option("duration", duration), .option("curve", curve?.name)]
                    case .bootProgress(let percent): [.number(percent), .flag("boot")]
                    case .pulse: [.keyword("pulse")]
                    case .hideBar: [.keyword("none")]
                    default: nil
                    }
                return fields.map { Call($0, access: .group, replies: .atOnce) }
            }),
        Verb(
            "phase", [.word("FROM"), .word("TO"), .option("seconds", value: "S")],
            help: """
                Gives a part of the bar to the next step.
                The bar moves to FROM, and later progress values fill the part up to TO. With
                --seconds, it also creeps to TO by itself in that time.
                """,
            read: { arguments throws(Refusal) in
                let from = try arguments.percent(at: 0)
                let to = try arguments.percent(at: 1)
                guard from <= to else {
                    throw arguments.misuse("FROM (\(from.decimalText)) is past TO (\(to.decimalText))")
                }
                return .phase(from: from, to: to, seconds: try arguments.seconds("seconds"))
            },
            write: { command in
                guard case .phase(let from, let to, let seconds) = command else { return nil }
                return Call(
                    [.number(from), .number(to), .option("seconds", seconds)], access: .group, replies: .atOnce)
            }),
        Verb(
            "transfer", [.option("bytes", value: "N"), .option("total", value: "N"), .option("speed", value: "N")],
            help: """
                Shows how much data an update has moved, and how fast.
                The figures are bytes, and bytes a second. They stand under the warning for 10 s, or until
                the step or the phase ends, and do not move the bar. With no option, it takes them away.
                """,
            read: { arguments throws(Refusal) in
                let total = try arguments.number("total", in: Transfer.range)
                let transfer = Transfer(
                    bytes: try arguments.number("bytes", in: Transfer.range), total: total,
                    speed: try arguments.number("speed", in: Transfer.range))
                guard total == nil || transfer.total != nil else {
                    throw arguments.misuse("--total goes with --bytes, and is above 0 and no less than that")
                }
                return .transfer(transfer)
            },
            write: { command in
                guard case .transfer(let transfer) = command else { return nil }
                return Call(
                    [
                        .option("bytes", transfer.bytes), .option("total", transfer.total),
                        .option("speed", transfer.speed),
                    ],
                    access: .group, replies: .atOnce)
            }),
        Verb(
            "title", [.text],
            help: """
                Sets the line above the bar.
                With no text, it clears the line.
                """,
            read: { arguments in
                .title(arguments.text)
            },
            write: { command in
                guard case .title(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "message", [.text],
            help: """
                Sets the line under the bar.
                With no text, it clears the line.
                """,
            read: { arguments in
                .message(arguments.text)
            },
            write: { command in
                guard case .message(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "note", [.text],
            help: """
                Sets the line at the bottom.
                It replaces Sheen's own warning, which comes back when the note is cleared.
                """,
            read: { arguments in
                .note(arguments.text)
            },
            write: { command in
                guard case .note(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "log", [.text],
            help: """
                Adds a line to the details.
                They keep the last 2,000 lines, without any address's user, password and query.
                `sheet --log` shows them.
                """,
            read: { arguments in
                .log(arguments.text)
            },
            write: { command in
                guard case .log(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "mode", [.word("boot|update|shutdown|reboot"), .option("watch", value: "PID")],
            help: """
                Starts a screen afresh.
                It resets the bar, the phase, the texts, the checklist and any failure or success, but
                not overlays or details.
                With --watch, that process's end is the update's end. It is a failure if the bar is not
                full, a step is running, or the kernel tells that its status was not 0.
                """,
            read: { arguments throws(Refusal) in
                let mode = try SplashMode(named: arguments.positional[0])
                let process = try arguments.integer("watch", in: 1...Int(Int32.max))
                return .mode(mode, watching: process.map { Int32($0) })
            },
            write: { command in
                guard case .mode(let mode, let process) = command else { return nil }
                return Call(
                    [.keyword(mode.rawValue), .option("watch", process.map { Double($0) })], access: .group,
                    replies: .atOnce)
            }),
        Verb(
            "fail", [.text],
            help: """
                Shows that something went wrong.
                The bar turns red, and the text stays until the next `mode`, `watch`, `step` or `notice`.
                `done` is refused until what has failed is tried again.
                """,
            read: { arguments in
                .fail(arguments.text)
            },
            write: { command in
                guard case .fail(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "watch", [.word("PID")],
            help: """
                Begins a step of an update, as `sheen run` does.
                It shows the update screen, and keeps its phase and title if it is already up. If that
                process ends before `unwatch`, the screen shows a failure.
                """,
            read: { arguments throws(Refusal) in
                .watch(try arguments.process(at: 0))
            },
            write: { command in
                guard case .watch(let process) = command else { return nil }
                return Call([.number(Double(process))], access: .group, replies: .atOnce)
            }),
        Verb(
            "unwatch", [.word("PID"), .flag("last")],
            help: """
                Ends a step of an update.
                Its process may now end. With --last, a full bar then turns into a success, unless a
                watched script or a checklist has more to do.
                """,
            read: { arguments throws(Refusal) in
                .unwatch(try arguments.process(at: 0), isLast: arguments.has("last"))
            },
            write: { command in
                guard case .unwatch(let process, let isLast) = command else { return nil }
                return Call([.number(Double(process)), .flag("last", isLast)], access: .group, replies: .atOnce)
            }),
        Verb(
            "job", [.option("id", value: "NAME"), .option("caller", value: "PID")],
            help: """
                Names the work of the next `watch` or `fail`, as `sheen run` does.
                A step that has failed is tried again only by one with the same --id. The update's warning
                ends with the --caller, unless that exits with 0 before any step and a full bar.
                """,
            read: { arguments throws(Refusal) in
                let caller = try arguments.integer("caller", in: 1...Int(Int32.max))
                return .job(name: try arguments.id(), caller: caller.map { Int32($0) })
            },
            write: { command in
                guard case .job(let name, let caller) = command else { return nil }
                return Call(
                    [.option("id", name), .option("caller", caller.map { Double($0) })], access: .group,
                    replies: .atOnce)
            }),
    ]
}
