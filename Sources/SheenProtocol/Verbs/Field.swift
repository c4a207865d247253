import SheenBase

/// An argument or an option of a command that is to be sent. It becomes text only when the line is built.
struct Field {
    private enum Value {
        case keyword(String)
        case number(Double)
        case text(String)
        case typed(WipedBytes)
        /// A flag that is set.
        case present
    }

    private let option: String?
    /// Nil for an option that is left out.
    private let value: Value?

    /// One of Sheen's own words, which needs no quotes.
    static func keyword(_ word: String) -> Field { Field(option: nil, value: .keyword(word)) }
    static func number(_ number: Double) -> Field { Field(option: nil, value: .number(number)) }
    static func text(_ text: String) -> Field { Field(option: nil, value: .text(text)) }
    static func typed(_ bytes: WipedBytes) -> Field { Field(option: nil, value: .typed(bytes)) }

    static func flag(_ name: String, _ isSet: Bool = true) -> Field {
        Field(option: name, value: isSet ? .present : nil)
    }
    static func option(_ name: String, _ text: String?) -> Field { Field(option: name, value: text.map { .text($0) }) }
    static func option(_ name: String, unlessEmpty text: String) -> Field { option(name, text.isEmpty ? nil : text) }
    static func option(_ name: String, indices: [Int]) -> Field {
        option(name, unlessEmpty: indices.map { String($0) }.joined(separator: ","))
    }
    static func option(_ name: String, _ number: Double?) -> Field {
        Field(option: name, value: number.map { .number($0) })
    }

    /// The field's words as they are sent. All text is quoted, so none can become an option or a command.
    var words: [String] {
        let name = option.map { ["--" + $0] } ?? []
        return switch value {
        case nil: []
        case .present?: name
        case .keyword(let word)?: name + [word]
        case .number(let number)?: name + [number.exactText]
        case .text(let text)?: name + [Word.quoted(text)]
        case .typed(let bytes)?: name + [Word.quoted(String(utf8: bytes))]
        }
    }
}
