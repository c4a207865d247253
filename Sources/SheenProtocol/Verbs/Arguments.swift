import SheenBase

/// A call's words, sorted into options and the rest, and checked against its syntax.
package struct Arguments {
    package private(set) var positional: [String] = []
    /// In the order given. A flag has an empty value.
    package private(set) var options: [(name: String, value: String)] = []
    /// The rest of the line, for a syntax that takes text. It may be a secret, and so is not kept in a String.
    package private(set) var rawText: WipedBytes?

    private let syntax: Syntax

    package init(_ words: [Word], syntax: Syntax) throws(Refusal) {
        self.syntax = syntax
        if syntax.takesText {
            rawText = WipedBytes(words.map { $0.text }.joined(separator: " ").utf8)
            return
        }
        try sort(words[...])
        try checkCounts()
    }

    /// Parses what follows the verb on a line.
    init(line: some BidirectionalCollection<UInt8>, syntax: Syntax) throws(Refusal) {
        guard syntax.takesText else {
            try self.init(Word.split(line), syntax: syntax)
            return
        }
        let text = WipedBytes()
        Word.text(line) { text.append($0) }
        self.init(text: text, syntax: syntax)
    }

    private init(text: WipedBytes, syntax: Syntax) {
        self.syntax = syntax
        rawText = text
    }

    /// The text, safe to show.
    var text: String { rawText.map { $0.string.printable } ?? "" }

    package func misuse(_ problem: String) -> Refusal { Refusal(.badArgument, "\(problem); usage: \(syntax.usage)") }

    package func has(_ name: String) -> Bool { self[name] != nil }

    /// The last value that an option was given.
    package subscript(name: String) -> String? { options.last { $0.name == name }?.value }

    /// Every value that an option was given.
    package func all(_ name: String) -> [String] { options.filter { $0.name == name }.map { $0.value } }

    package func forbid(_ name: String, with other: String) throws(Refusal) {
        if has(name) && has(other) { throw misuse("--\(name) and --\(other) exclude each other") }
    }

    private mutating func sort(_ words: ArraySlice<Word>) throws(Refusal) {
        var rest = words
        while let word = rest.popFirst() {
            if !word.isQuoted, let option = word.text.after("--"), Self.mayBeOption(option) {
                if option.isEmpty { break }
                try takeOption(option, from: &rest)
            } else {
                positional.append(word.text)
                if syntax.parts.last == .command { break }
                guard syntax.parts.last == .endOfOptions else { continue }
                // A script's own `--` comes before its text, so a `--` that is the last word is kept as text.
                if rest.count > 1 && rest.first == Word("--") { rest.removeFirst() }
                break
            }
        }
        positional += rest.map { $0.text }
    }

    /// No option's name has a blank or starts with a dash, so `-- not set --` and `--- Menu ---` are text.
    private static func mayBeOption(_ afterDashes: String) -> Bool {
        let name = afterDashes.utf8.prefix { $0 != UInt8(ascii: "=") }
        return name.first != UInt8(ascii: "-") && !name.contains { $0.isBlank }
    }

    /// - Parameter option: `name` or `name=value`.
    private mutating func takeOption(_ option: String, from rest: inout ArraySlice<Word>) throws(Refusal) {
        let pieces = option.pieces(separatedBy: "=")
        let name = pieces[0].asciiLowercased
        let attachedValue = pieces.count > 1 ? pieces.dropFirst().joined(separator: "=") : nil
        guard let part = syntax.parts.first(where: { $0.optionName == name }) else {
            let hint = name.nearest(in: syntax.parts.compactMap { $0.optionName }).map { " (did you mean --\($0)?)" }
            throw misuse("there is no option \(("--" + option).excerpt)\(hint ?? "")")
        }
        if case .flag = part {
            guard attachedValue == nil else { throw misuse("--\(name) takes no value") }
            options.append((name, ""))
        } else if case .toggle = part {
            let hasAnswer = attachedValue == nil && rest.first.flatMap { Bool(word: $0.text) } != nil
            options.append((name, hasAnswer ? rest.removeFirst().text : attachedValue ?? "yes"))
        } else {
            guard let value = attachedValue ?? rest.popFirst()?.text else { throw misuse("--\(name) needs a value") }
            options.append((name, value))
        }
    }

    private func checkCounts() throws(Refusal) {
        let counts = syntax.wordCounts
        if positional.count < counts.lowerBound { throw misuse("an argument is missing") }
        if positional.count > counts.upperBound {
            throw misuse("\(positional[counts.upperBound].excerpt) is one argument too many")
        }
        for case .requiredOption(let name, _) in syntax.parts {
            guard has(name) else { throw misuse("--\(name) is missing") }
        }
    }
}
