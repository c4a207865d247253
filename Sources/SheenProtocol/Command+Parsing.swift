import SheenWidgets
import SheenWire

extension Command {
    /// Nil for an empty line or a comment.
    package static func parse<Bytes: BidirectionalCollection<UInt8>>(line: Bytes) throws(Refusal) -> Command? {
        let start: Bytes.SubSequence = line.drop { $0.isBlank }
        guard let first = start.first, first != UInt8(ascii: "#") else { return nil }
        let name: Bytes.SubSequence = start.prefix { !$0.isBlank }
        let verb: Verb = try Verb(named: String(utf8: name))
        let rest: Bytes.SubSequence = start[name.endIndex...]
        guard verb.takesText else { return try Command(verb, Word.split(rest)) }
        let text: WipedBytes = WipedBytes()
        Word.text(rest) { text.append($0) }
        return Command(verb, text: text)
    }

    /// From words that are already split, as on a command line.
    package init(_ verb: Verb, _ words: [Word]) throws(Refusal) {
        if verb.takesText {
            self.init(verb, text: WipedBytes(words.map { $0.text }.joined(separator: " ").utf8))
        } else {
            self = try Self.build(verb, Arguments(words, usage: verb.usage))
        }
    }

    private init(_ verb: Verb, text bytes: WipedBytes) {
        // What is typed may be a secret, and so never becomes a String.
        let text: String = verb == .type ? "" : String(utf8: bytes).printable
        self =
            switch verb {
            case .title: .title(text)
            case .message: .message(text)
            case .note: .note(text)
            case .fail: .fail(text)
            case .type: .type(bytes)
            default: .log(text)
            }
    }

    private static func build(_ verb: Verb, _ arguments: Arguments) throws(Refusal) -> Command {
        try arguments.expect(verb.argumentCounts)
        let words: [String] = arguments.positional
        switch verb {
        case .progress where arguments.has("boot"): return .bootProgress(try percent(words[0]))
        case .progress:
            let duration: Double? = try arguments.seconds("duration")
            let curve: Curve? =
                if let name = arguments["curve"] { try Arguments.choice(name, for: "--curve", among: curves) } else {
                    nil
                }
            return words[0].asciiLowercased == "pulse"
                ? .pulse : .progress(try percent(words[0]), duration: duration, curve: curve)
        case .phase:
            let (from, to): (Double, Double) = (try percent(words[0]), try percent(words[1]))
            guard from <= to else {
                throw arguments.misuse("FROM (\(from.decimalText)) is past TO (\(to.decimalText))")
            }
            return .phase(from: from, to: to, seconds: try arguments.seconds("seconds"))
        case .mode:
            let mode: SplashMode = try SplashMode(named: words[0])
            return .mode(mode, watching: try arguments.integer("watch", in: 1...Int(Int32.max)).map { Int32($0) })
        case .watch, .unwatch:
            guard let process = Int32(words[0]), process > 0 else {
                throw arguments.misuse("\(words[0].excerpt) is not a process's id")
            }
            return verb == .watch ? .watch(process) : .unwatch(process)
        case .alert: return .alert(try AlertRequest(arguments))
        case .ask: return .ask(try PromptRequest(arguments))
        case .sheet: return .sheet(try SheetRequest(arguments))
        case .detent: return .detent(try Sheet.Detent(named: words[0]), id: try arguments.id())
        case .dismiss:
            guard !arguments.has("all") || !arguments.has("id") else {
                throw arguments.misuse("--all and --id exclude each other")
            }
            return .dismiss(id: try arguments.id(), all: arguments.has("all"))
        case .answer: return .answer(id: words[0].printableLine)
        case .key:
            if let scalar = words[0].unicodeScalars.first, words[0].unicodeScalars.count == 1, !scalar.isControl {
                return .key(.character(scalar))
            }
            return .key(try Arguments.choice(words[0], for: "a key that is not one character", among: keys))
        case .tap: return .tap(try point(words[0], words[1]))
        case .drag:
            return .drag(
                from: try point(words[0], words[1]), to: try point(words[2], words[3]),
                seconds: try arguments.number("seconds", in: 0...60))
        case .quit:
            guard !arguments.has("keep") || !arguments.has("if-booting") else {
                throw arguments.misuse("--keep and --if-booting exclude each other")
            }
            guard arguments.has("keep") || !arguments.has("timeout") else {
                throw arguments.misuse("--timeout goes with --keep")
            }
            return arguments.has("keep")
                ? .handOver(timeout: try arguments.seconds("timeout")) : .quit(ifBooting: arguments.has("if-booting"))
        case .theme: return .theme(words[0].printableLine)
        case .sync: return .sync
        case .status: return .status
        case .screenshot: return .screenshot
        case .release: return .release
        case .hide: return .hide
        case .resume: return arguments.has("take") ? .take : .resume
        case .wait: return arguments.has("hidden") ? .waitUntilHidden : .wait
        case .title, .message, .note, .log, .fail, .type: return Command(verb, text: WipedBytes())
        }
    }

    static var curves: [(name: String, value: Curve)] {
        [
            ("linear", .linear), ("ease-in", .easeIn), ("ease-out", .easeOut), ("ease-in-out", .easeInOut),
            ("default", .standard),
        ]
    }

    static var keys: [(name: String, value: Key)] {
        [
            ("enter", .enter), ("escape", .escape), ("space", .character(" ")), ("backspace", .backspace),
            ("tab", .tab), ("backtab", .backTab),
            ("up", .up), ("down", .down), ("left", .left), ("right", .right), ("pageup", .pageUp),
            ("pagedown", .pageDown), ("home", .home), ("end", .end),
        ]
    }

    private static func percent(_ text: String) throws(Refusal) -> Double {
        let parts: [Double?] = text.pieces(separatedBy: "/").map { Double(decimal: $0) }
        if parts.count == 2, let done = parts[0], let total = parts[1], total > 0 {
            return (done / total * 100).clamped(to: 0...100)
        }
        guard let value = Double(decimal: text.hasSuffix("%") ? String(utf8: text.utf8.dropLast()).trimmed : text)
        else {
            throw Refusal(
                .badArgument,
                "\(text.excerpt) is not an amount; give a percentage such as 42 or 42.5, or a fraction such as 3/8")
        }
        return value.clamped(to: 0...100)
    }

    private static func point(_ x: String, _ y: String) throws(Refusal) -> Point {
        Point(
            x: try Arguments.number(x, for: "X", in: -1e5...1e5), y: try Arguments.number(y, for: "Y", in: -1e5...1e5))
    }
}

extension SplashMode {
    package init(named name: String) throws(Refusal) {
        self = try Arguments.choice(name, for: "the mode", among: Self.allCases.map { ($0.rawValue, $0) })
    }
}

extension Verb {
    package init(named name: String) throws(Refusal) {
        guard let verb = Verb(rawValue: name.asciiLowercased) else {
            let hint: String = name.asciiLowercased.suggestion(among: Verb.allCases.map { $0.rawValue })
            throw Refusal(.unknownCommand, "there is no command \(name.excerpt)\(hint)")
        }
        self = verb
    }

    fileprivate var argumentCounts: ClosedRange<Int> {
        switch self {
        case .progress, .mode, .watch, .unwatch, .ask, .detent, .answer, .key, .theme: 1...1
        case .alert, .sheet: 1...2
        case .phase, .tap: 2...2
        case .drag: 4...4
        default: 0...0
        }
    }
}
