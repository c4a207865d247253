import SheenBase

/// A property and its value.
struct CSSDeclaration {
    enum Source {
        case attribute, rule
        /// A rule within `@media` or `@layer`, which librsvg skips.
        case nestedRule
        case style
    }

    let name: String
    var value: ArraySlice<UInt8>
    let source: Source
    var isImportant: Bool = false
    /// Whether its block has an earlier value for the property, which is meant for programs that lack this one.
    var hasFallback: Bool = false
    /// Whether its name is written with capitals, which librsvg does not take.
    var hasCapitals: Bool = false

    var isVariable: Bool { name.hasPrefix("--") }
    /// Whether librsvg would ignore the declaration as it is written.
    var needsRewriting: Bool {
        isVariable || hasCapitals || source == .nestedRule || CSSVariables.isUsed(in: value)
            || CSSValue(text: value, property: name).respelled != nil
    }

    /// The declarations of a rule or a `style` attribute, except those that librsvg passes over for their fallback.
    static func all(in block: ArraySlice<UInt8>, source: Source) -> [CSSDeclaration] {
        var found: [CSSDeclaration] = []
        for text in block.pieces(outsideBracketsBetween: ";") {
            let (key, rest) = text.cut(outsideBracketsAt: ":")
            guard let (value, priority) = rest?.cut(outsideBracketsAt: "!") else { continue }
            let isVariable = key.starts(with: "--".utf8)
            let name = isVariable ? String(utf8: key) : String(utf8: key).asciiLowercased
            let hasFallback = !isVariable && found.contains { $0.name == name }
            if hasFallback && value.unknownFunction != nil { continue }
            found.append(
                CSSDeclaration(
                    name: name, value: value, source: source, isImportant: priority != nil, hasFallback: hasFallback,
                    hasCapitals: name != String(utf8: key)))
        }
        return found
    }
}
