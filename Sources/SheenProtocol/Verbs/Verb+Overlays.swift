import SheenBase
import SheenValues

extension Verb {
    /// The commands for alerts, lists, prompts and sheets.
    static let overlayVerbs: [Verb] = [
        Verb(
            "alert", AlertRequest.syntax,
            help: """
                Asks a question with buttons, and prints the choice.
                There may be up to 16 buttons, which count from 1; with none, there is one that says OK.
                --destructive makes a button red. --cancel is the one that Escape picks, and it gives
                status 1. The timeout picks --default, else --cancel. With neither, it picks the first that
                is not red if the alert is on a screen then or has one button, and else it cancels.
                --focus starts the focus on another button than the timeout's. With --escape, Escape
                cancels the question. Questions wait in order.
                --detach prints an id at once, for `answer`. Repeating an --id changes that alert.
                --qr shows a link or other text as a QR code. The program adds --bytes by itself, for a
                button whose title is not printable UTF-8.
                """,
            read: { arguments throws(Refusal) in
                .open(.alert(try AlertRequest(arguments)))
            },
            write: { command in
                guard case .open(.alert(let request)) = command else { return nil }
                return Call(request.fields, access: .group, replies: request.isDetached ? .atOnce : .whenDone)
            }),
        Verb(
            "choose", ListRequest.syntax,
            help: """
                Asks for a choice from a list, and prints it.
                There may be up to 2,000 items. What follows a line feed in one is its second line, which
                is not printed. With no --item, `sheen choose` reads an item from each line of its input,
                with a tab before the second line. --default ticks items, which count from 1, and the
                timeout picks those, or else cancels. --escape, --detach, --id and --bytes are as for `alert`.
                An --extra-button gives status 1, and with --json its number and what was ticked.
                """,
            read: { arguments throws(Refusal) in
                .open(.list(try ListRequest(arguments)))
            },
            write: { command in
                guard case .open(.list(let request)) = command else { return nil }
                return Call(request.fields, access: .group, replies: request.isDetached ? .atOnce : .whenDone)
            }),
        Verb(
            "ask", PromptRequest.syntax,
            help: """
                Asks for a line of text, and prints it.
                --secret masks it, and --digits takes only digits, on a number pad. --error says why the
                last answer was wrong, and --retry says so in Sheen's own words. Escape, Cancel or the
                timeout cancels the question. --idle is a timeout that each key renews. An
                --extra-button gives status 1, and with --json its number and what was typed.
                """,
            read: { arguments throws(Refusal) in
                .open(.prompt(try PromptRequest(arguments)))
            },
            write: { command in
                guard case .open(.prompt(let request)) = command else { return nil }
                return Call(request.fields, access: .trustedGroup, replies: .whenDone)
            }),
        Verb(
            "sheet", SheetRequest.syntax,
            help: """
                Presents a sheet, on top of any other.
                --log shows the details, and --playground has controls that change the sheet itself.
                The radius is from 0 to 60. Colours are #rgb, #rrggbb or #rrggbbaa, and several make a
                gradient, whose --angle is as in CSS. --undimmed leaves what is behind the medium detent
                bright and usable. --edge-attached keeps it from filling a short screen. Repeating an
                --id changes that sheet. --qr shows a link or other text as a QR code.
                """,
            read: { arguments throws(Refusal) in
                .open(.sheet(try SheetRequest(arguments)))
            },
            write: { command in
                guard case .open(.sheet(let request)) = command else { return nil }
                return Call(request.fields, access: .group, replies: .atOnce)
            }),
        Verb(
            "detent", [.word("medium|large"), .option("id", value: "NAME")],
            help: "Moves the top sheet, or the one named.",
            read: { arguments throws(Refusal) in
                .detent(try SheetDetent(named: arguments.positional[0]), id: try arguments.id())
            },
            write: { command in
                guard case .detent(let detent, let id) = command else { return nil }
                return Call([.keyword(detent.rawValue), .option("id", id)], access: .group, replies: .atOnce)
            }),
        Verb(
            "dismiss", [.flag("all"), .option("id", value: "NAME")],
            help: """
                Closes the top overlay, the one named, or all.
                Whoever waits for its answer is told that it was cancelled.
                """,
            read: { arguments throws(Refusal) in
                try arguments.forbid("all", with: "id")
                return .dismiss(id: try arguments.id(), all: arguments.has("all"))
            },
            write: { command in
                guard case .dismiss(let id, let all) = command else { return nil }
                return Call([.flag("all", all), .option("id", id)], access: .group, replies: .atOnce)
            }),
        Verb(
            "answer", [.word("ID"), .flag("no-wait")],
            help: """
                Waits for the choice in a detached alert or list, and prints it.
                Only the user who asked the question can. With --no-wait, it is refused while the question
                is open.
                """,
            read: { arguments in
                .answer(id: arguments.positional[0].printableLine, waits: !arguments.has("no-wait"))
            },
            write: { command in
                guard case .answer(let id, let waits) = command else { return nil }
                return Call(
                    [.text(id), .flag("no-wait", !waits)], access: .group, replies: waits ? .whenDone : .atOnce)
            }),
    ]
}
