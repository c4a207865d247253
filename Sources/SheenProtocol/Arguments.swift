import SheenWire

/// A call's words, sorted into options and the rest by its usage line, so that help and parsing cannot disagree.
package struct Arguments {
    package let usage: String
    package private(set) var positional: [String] = []
    /// In the order given. A switch has an empty value.
    package private(set) var options: [(name: String, value: String)] = []

    /// In `usage`, `[--name]` is a switch, and any other `--name` takes a value.
    /// With `COMMAND…` in it, the first word that is no option ends the options.
    package init(_ words: [Word], usage: String) throws(Refusal) {
        self.usage = usage
        var rest: ArraySlice<Word> = words[...]
        while let word = rest.popFirst() {
            guard !word.isQuoted, let option = word.text.after("--") else {
                positional.append(word.text)
                if usage.hasSuffix("COMMAND…") { (positional, rest) = (positional + rest.map { $0.text }, []) }
                continue
            }
            if option.isEmpty {
                positional += rest.map { $0.text }
                break
            }
            let parts: [String] = option.pieces(separatedBy: "=")
            let name: String = parts[0].asciiLowercased
            guard let isSwitch = Self.options(in: usage).first(where: { $0.name == name })?.isSwitch else {
                let hint: String =
                    name.nearest(in: Self.options(in: usage).map { $0.name }).map { " (did you mean --\($0)?)" } ?? ""
                throw misuse("there is no option \(word.text.excerpt)\(hint)")
            }
            if isSwitch {
                guard parts.count == 1 else { throw misuse("--\(name) takes no value") }
                options.append((name, ""))
            } else {
                guard let value = parts.count > 1 ? parts.dropFirst().joined(separator: "=") : rest.popFirst()?.text
                else { throw misuse("--\(name) needs a value") }
                options.append((name, value))
            }
        }
    }

    package func misuse(_ problem: String) -> Refusal { Refusal(.badArgument, "\(problem); usage: \(usage)") }

    package func expect(_ counts: ClosedRange<Int>) throws(Refusal) {
        if positional.count < counts.lowerBound { throw misuse("an argument is missing") }
        if positional.count > counts.upperBound {
            throw misuse("\(positional[counts.upperBound].excerpt) is one argument too many")
        }
    }

    package func has(_ name: String) -> Bool { self[name] != nil }

    /// The last value that an option was given.
    package subscript(name: String) -> String? { options.last { $0.name == name }?.value }

    package func number(_ name: String, in range: ClosedRange<Double>) throws(Refusal) -> Double? {
        guard let text = self[name] else { return nil }
        return try Self.number(text, for: "--" + name, in: range)
    }

    package func seconds(_ name: String) throws(Refusal) -> Double? { try number(name, in: 0...1e7) }

    package func integer(_ name: String, in range: ClosedRange<Int>) throws(Refusal) -> Int? {
        guard let text = self[name] else { return nil }
        guard let value = Int(text), range.contains(value) else {
            throw Refusal(
                .badArgument,
                "--\(name) must be a whole number from \(range.lowerBound) to \(range.upperBound), not \(text.excerpt)")
        }
        return value
    }

    package static func number(_ text: String, for what: String, in range: ClosedRange<Double>) throws(Refusal)
        -> Double
    {
        guard let value = Double(decimal: text), range.contains(value) else {
            throw Refusal(
                .badArgument,
                "\(what) must be a number from \(range.lowerBound.decimalText) to \(range.upperBound.decimalText), not \(text.excerpt)"
            )
        }
        return value
    }

    /// One of some named things, in any letter case.
    package static func choice<Value>(_ text: String, for what: String, among choices: [(name: String, value: Value)])
        throws(Refusal) -> Value
    {
        guard let match = choices.first(where: { $0.name == text.asciiLowercased }) else {
            throw Refusal(.badArgument, "\(what) must be \(choices.map { $0.name }.alternatives), not \(text.excerpt)")
        }
        return match.value
    }

    private static func options(in usage: String) -> [(name: String, isSwitch: Bool)] {
        usage.pieces(separatedBy: " ").compactMap { token in
            (token.after("[--") ?? token.after("--")).map {
                $0.hasSuffix("]") ? (String(utf8: $0.utf8.dropLast()), true) : ($0, false)
            }
        }
    }
}
