import SheenBase

/// The words that a call takes. Its usage line and its parsing both follow from this, so they cannot disagree.
package struct Syntax: Sendable {
    /// One element of a syntax. Its strings are the names that the usage line shows.
    package enum Part: Equatable, Sendable {
        case word(String)
        case optionalWord(String)
        /// Any number of words.
        case words(String)
        /// The rest of the line, in which nothing is an option.
        case text
        /// A program and its arguments. Its first word ends the options.
        case command
        /// Comes last in a syntax. The first positional word then ends the options, so that any text is safe after it.
        case endOfOptions
        case flag(String)
        /// A flag that may have yes or no after it, as the matching setting does. Alone, its value is yes.
        case toggle(String)
        case option(String, value: String)
        case repeatedOption(String, value: String)
        case requiredOption(String, value: String)
    }

    package let name: String
    package let parts: [Part]

    package init(_ name: String, _ parts: [Part] = []) {
        self.name = name
        self.parts = parts
    }

    package var usage: String { ([name] + parts.compactMap { $0.usage }).joined(separator: " ") }

    package var takesText: Bool { parts.first == .text }

    /// How many words that are not options it takes.
    var wordCounts: ClosedRange<Int> {
        var least = 0
        var most = 0
        for part in parts {
            switch part {
            case .word:
                least += 1
                most += 1
            case .optionalWord: most += 1
            case .words: return least...Int.max
            case .command: return least + 1...Int.max
            case .text, .endOfOptions, .flag, .toggle, .option, .repeatedOption, .requiredOption: break
            }
        }
        return least...most
    }
}

extension Syntax.Part {
    /// The option's name without the dashes. Nil if the part is not an option.
    var optionName: String? {
        switch self {
        case .word, .optionalWord, .words, .text, .command, .endOfOptions: nil
        case .flag(let name), .toggle(let name): name
        case .option(let name, _), .repeatedOption(let name, _), .requiredOption(let name, _): name
        }
    }

    fileprivate var usage: String? {
        switch self {
        case .word(let name): name
        case .optionalWord(let name): "[\(name)]"
        case .words(let name): "[\(name)]…"
        case .text: "[TEXT]"
        case .command: "COMMAND…"
        case .endOfOptions: nil
        case .flag(let name), .toggle(let name): "[--\(name)]"
        case .option(let name, let value): "[--\(name) \(value)]"
        case .repeatedOption(let name, let value): "[--\(name) \(value)]…"
        case .requiredOption(let name, let value): "--\(name) \(value)"
        }
    }
}
