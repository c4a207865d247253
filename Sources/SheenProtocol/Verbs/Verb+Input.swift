import SheenBase
import SheenValues

extension Verb {
    /// The commands that stand in for a keyboard and a finger.
    static let inputVerbs: [Verb] = [
        Verb(
            "key", [.word("NAME")],
            help: """
                Presses a key.
                NAME is one character, or enter, escape, space, backspace, tab, backtab, up, down,
                left, right, pageup, pagedown, home, end or clear, which erases what has been typed.
                """,
            read: { arguments throws(Refusal) in
                .key(try Key(named: arguments.positional[0]))
            },
            write: { command in
                guard case .key(let key) = command else { return nil }
                return Call([key.field], access: .trusted, replies: .atOnce)
            }),
        Verb(
            "type", [.text],
            help: "Types text, as if on a keyboard.",
            read: { arguments throws(Refusal) in
                let text = arguments.rawText ?? WipedBytes()
                guard text.count <= Limit.typeCommandBytes else {
                    throw Refusal(.limit, "at most \(Limit.typeCommandBytes) bytes can be typed at once")
                }
                return .type(text)
            },
            write: { command in
                guard case .type(let bytes) = command else { return nil }
                return Call([.typed(bytes)], access: .trusted, replies: .atOnce)
            }),
        Verb(
            "tap", [.word("X"), .word("Y")],
            help: """
                Taps the first display.
                Coordinates are a screenshot's pixels. `status` says where the buttons are.
                """,
            read: { arguments throws(Refusal) in
                .tap(try arguments.point(at: 0))
            },
            write: { command in
                guard case .tap(let point) = command else { return nil }
                return Call([.number(point.x), .number(point.y)], access: .trusted, replies: .atOnce)
            }),
        Verb(
            "drag", [.word("X1"), .word("Y1"), .word("X2"), .word("Y2"), .option("seconds", value: "S")],
            help: """
                Drags a finger over the first display.
                Coordinates are a screenshot's pixels. It takes 0.3 s unless --seconds says otherwise.
                """,
            read: { arguments throws(Refusal) in
                let from = try arguments.point(at: 0)
                let to = try arguments.point(at: 2)
                return .drag(from: from, to: to, seconds: try arguments.number("seconds", in: 0...60))
            },
            write: { command in
                guard case .drag(let from, let to, let seconds) = command else { return nil }
                let coordinates = [from.x, from.y, to.x, to.y].map { Field.number($0) }
                return Call(coordinates + [.option("seconds", seconds)], access: .trusted, replies: .whenDone)
            }),
    ]
}
