import SheenBase
import SheenValues

extension Verb {
    /// The commands for alerts, prompts and sheets.
    static let overlayVerbs: [Verb] = [
        Verb(
            "alert", AlertRequest.syntax,
            help: """
                Asks a question with buttons, and prints the choice.
                There may be up to 16 buttons; with none, there is one that says OK. The timeout picks
                the default button, which counts from 1, or else the first. Alerts wait in order.
                --detach prints an id at once, for `answer`. Repeating an --id changes that alert.
                --qr shows a link or other text as a QR code.
                """,
            read: { arguments throws(Refusal) in
                .open(.alert(try AlertRequest(arguments)))
            },
            write: { command in
                guard case .open(.alert(let request)) = command else { return nil }
                return Call(request.fields, access: .group, replies: request.isDetached ? .atOnce : .whenDone)
            }),
        Verb(
            "ask", PromptRequest.syntax,
            help: """
                Asks for a line of text, and prints it.
                --secret masks it. Escape, Cancel or the timeout cancels the question.
                """,
            read: { arguments throws(Refusal) in
                .open(.prompt(try PromptRequest(arguments)))
            },
            write: { command in
                guard case .open(.prompt(let request)) = command else { return nil }
                return Call(request.fields, access: .trusted, replies: .whenDone)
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
            "answer", [.word("ID")],
            help: "Waits for a detached alert's choice, and prints it.",
            read: { arguments in
                .answer(id: arguments.positional[0].printableLine)
            },
            write: { command in
                guard case .answer(let id) = command else { return nil }
                return Call([.text(id)], access: .group, replies: .whenDone)
            }),
    ]
}
