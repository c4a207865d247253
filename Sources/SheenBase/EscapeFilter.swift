/// Tells text from the sequences of ECMA-48 that colour a terminal, move its cursor, or set its title or a link.
struct EscapeFilter {
    private enum State {
        case text
        case afterEscape
        /// After the `(` of `ESC ( B`.
        case intermediates
        /// After `ESC [`.
        case controlSequence
        /// After `ESC ]` or another sequence that opens a string, which runs up to a terminator.
        case controlString
    }

    private var state: State = .text

    /// Whether the next character is outside any sequence. An unfinished sequence ends with its line at the latest.
    mutating func passes(_ scalar: Unicode.Scalar) -> Bool {
        switch (state, scalar) {
        case (_, "\u{1B}"): state = .afterEscape
        case (.afterEscape, "["), (_, "\u{9B}"): state = .controlSequence
        case (.afterEscape, "]"), (.afterEscape, "P"), (.afterEscape, "X"), (.afterEscape, "^"), (.afterEscape, "_"),
            (_, "\u{90}"), (_, "\u{9D}"):
            state = .controlString
        case (.afterEscape, " "..."/"), (.intermediates, " "..."/"): state = .intermediates
        case (.controlSequence, " "..."?"): break
        case (.afterEscape, "0"..."~"), (.intermediates, "0"..."~"), (.controlSequence, "@"..."~"): state = .text
        // The usual terminator, `ESC \`, is a sequence of its own.
        case (.controlString, "\u{7}"), (.controlString, "\u{9C}"): state = .text
        case (.controlString, _) where scalar != "\n": break
        default:
            state = .text
            return true
        }
        return false
    }
}
