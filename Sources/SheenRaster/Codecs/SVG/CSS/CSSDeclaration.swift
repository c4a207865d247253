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

    var isVariable: Bool { name.hasPrefix("--") }
    /// Whether librsvg would miss it.
    var needsRewriting: Bool { isVariable || source == .nestedRule || CSSVariables.isUsed(in: value) }

    /// Those between the semicolons of a rule or a `style`.
    static func all(in block: ArraySlice<UInt8>, source: Source) -> [CSSDeclaration] {
        block.pieces(outsideBracketsBetween: ";").compactMap { text in
            let (key, rest) = text.cut(outsideBracketsAt: ":")
            guard let (value, priority) = rest?.cut(outsideBracketsAt: "!") else { return nil }
            let name = String(utf8: key)
            return CSSDeclaration(
                name: name.hasPrefix("--") ? name : name.asciiLowercased, value: value, source: source,
                isImportant: priority != nil)
        }
    }
}
