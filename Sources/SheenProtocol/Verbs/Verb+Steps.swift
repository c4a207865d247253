import SheenBase
import SheenValues

extension Verb {
    /// The commands for the checklist, and for the success at its end.
    static let stepVerbs: [Verb] = [
        Verb(
            "steps", [.words("NAME"), .option("weights", value: "A,B,…")],
            help: """
                Shows a checklist of up to 32 steps.
                Each gets a part of the bar by its weight, or else all get the same. No names, or `mode`,
                clears the list.
                """,
            read: { arguments throws(Refusal) in
                .steps(try arguments.checklist())
            },
            write: { command in
                guard case .steps(let steps) = command else { return nil }
                let weights = steps.isEmpty ? nil : steps.map { $0.weight.exactText }.joined(separator: ",")
                return Call(
                    steps.map { .text($0.title) } + [.option("weights", weights)], access: .group, replies: .atOnce)
            }),
        Verb(
            "step", [.word("N"), .optionalWord("DETAIL"), .endOfOptions],
            help: """
                Marks step N as running, and those before it as done.
                Later progress values fill its part of the bar. Repeating the step that is running only
                changes its detail. A step that `fail` has marked stays so until it is run again.
                """,
            read: { arguments throws(Refusal) in
                let number = try Arguments.integer(arguments.positional[0], for: "N", in: 1...Limit.checklistSteps)
                return .step(number, detail: arguments.positional.dropFirst().first?.printableLine ?? "")
            },
            write: { command in
                guard case .step(let number, let detail) = command else { return nil }
                return Call([.number(Double(number)), .text(detail)], access: .group, replies: .atOnce)
            }),
        Verb(
            "done", [.text],
            help: """
                Shows that all has gone well.
                There is a tick, a full bar with the text under it, and no warning, until the next `mode`,
                `watch`, `step`, `fail` or `notice`. A watched process may then end. It is refused while a
                failure shows, or a step has failed and has not been tried again.
                """,
            read: { arguments in
                .done(arguments.text)
            },
            write: { command in
                guard case .done(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
        Verb(
            "notice", [.text],
            help: """
                Shows an ending that is neither a success nor a failure, such as a rollback.
                There is the text, with no bar and no warning, for as long as `done` would last.
                """,
            read: { arguments in
                .notice(arguments.text)
            },
            write: { command in
                guard case .notice(let text) = command else { return nil }
                return Call([.text(text)], access: .group, replies: .atOnce)
            }),
    ]
}

extension Arguments {
    fileprivate func checklist() throws(Refusal) -> [ChecklistStep] {
        guard positional.count <= Limit.checklistSteps else {
            throw Refusal(.limit, "a checklist has at most \(Limit.checklistSteps) steps, not \(positional.count)")
        }
        guard let list = self["weights"] else { return positional.map { ChecklistStep($0.printableLine) } }
        let weights = list.pieces(separatedBy: ",")
        guard weights.count == positional.count else {
            throw Refusal(
                .badArgument,
                "there are \(positional.count) steps but \(weights.count) weights; commas separate the weights")
        }
        var steps: [ChecklistStep] = []
        for (name, text) in zip(positional, weights) {
            let weight = try Self.number(text.trimmed, for: "a weight", in: 0...1e12)
            steps.append(ChecklistStep(name.printableLine, weight: weight))
        }
        guard steps.contains(where: { $0.weight > 0 }) else { throw Refusal(.badArgument, "the weights are all 0") }
        return steps
    }
}
