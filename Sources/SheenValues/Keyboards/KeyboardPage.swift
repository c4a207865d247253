/// A key on the screen.
package enum KeyCap: Equatable, Sendable {
    case key(Key)
    case shift
    /// Goes to the symbols, or back to the letters.
    case symbols
    /// Goes through the pages of accented letters and signs.
    case more
    /// Goes through the layouts.
    case layout
    /// Shows a secret, or masks it again.
    case reveal
    /// One of a question's buttons beyond OK and Cancel, from 1.
    case extra(Int)

    /// The keys of a number pad, from 1 to 9 and then 0.
    package static var digits: [KeyCap] { caps("1234567890") }

    fileprivate static func caps(_ characters: String) -> [KeyCap] {
        characters.unicodeScalars.map { .key(.character($0)) }
    }
}

/// The keys that a keyboard on the screen is showing. Each method takes the layout that the keyboard started with.
package struct KeyboardPage: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
        case letters, symbols
        /// A page of accented letters and signs, numbered from 0.
        case more(Int)
    }

    /// Three rows of ten, and seven between Shift and Backspace.
    private static var keysOnAPage: Int { 37 }

    package private(set) var kind: Kind = .letters
    package private(set) var isShifted: Bool = false
    /// How often the layout has been switched.
    private var switches: Int = 0

    package init() {}

    package func layout(from first: KeyboardLayout) -> KeyboardLayout {
        let cycle = [first] + KeyboardLayout.builtIn.filter { $0.code != first.code }
        return cycle[switches % cycle.count]
    }

    /// Five rows, from the top.
    package func rows(from first: KeyboardLayout) -> [[KeyCap]] {
        var rows = characters(from: first).map(KeyCap.caps)
        rows[3] = [.shift] + rows[3] + [.key(.backspace)]
        return rows + [[.symbols, .more, .key(.character(" ")), .layout]]
    }

    /// Presses a key, which may change the page, Shift or the layout. Returns the key that was typed, if any.
    package mutating func press(_ cap: KeyCap, from first: KeyboardLayout) -> Key? {
        switch cap {
        case .key(let key):
            if case .character = key { isShifted = false }
            return key
        case .shift:
            isShifted.toggle()
            if kind == .symbols { kind = .letters }
        case .symbols:
            kind = kind == .letters ? .symbols : .letters
            isShifted = false
        case .more:
            let next = if case .more(let page) = kind { page + 1 } else { 0 }
            kind = .more(next * Self.keysOnAPage < first.more.count ? next : 0)
        case .layout:
            switches = (switches + 1) % (1 + KeyboardLayout.builtIn.count { $0.code != first.code })
            kind = .letters
        case .reveal, .extra: break
        }
        return nil
    }

    private func characters(from first: KeyboardLayout) -> [String] {
        switch kind {
        case .symbols: return ["!@#$%^&*()", "`~-_=+[]{}", "\\|;:'\"<>/", "?,."]
        case .letters:
            let layout = layout(from: first)
            let digits = isShifted && layout.code == "ara" ? "١٢٣٤٥٦٧٨٩٠" : "1234567890"
            return [digits] + (isShifted ? layout.upper : layout.lower)
        case .more(let page):
            var rows = ["", "", "", ""]
            for (index, pair) in first.more.dropFirst(page * Self.keysOnAPage).prefix(Self.keysOnAPage).enumerated() {
                rows[index / 10].unicodeScalars.append(isShifted ? pair.upper : pair.lower)
            }
            return rows
        }
    }
}
