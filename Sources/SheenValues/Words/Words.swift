import SheenBase

/// All of Sheen's built-in texts, in the current language. `{}` stands for a value, such as a number.
package struct Words: Equatable, Sendable {
    /// The raw values are the keys in a theme file.
    package enum Key: String, CaseIterable {
        case boot, update, shutdown, reboot, failure, percent, countdown, details, ok, cancel
        case shift, erase, letters, symbols
        case updateNote = "update-note"
        case updateFailure = "update-failure"
        case stopped, done, retry
        case proceed = "continue"
        case updateDone = "update-done"
        case capsLock = "caps-lock"
        case reveal, conceal, yes, no, close, help, extra
        case back, year, month, day, hour, minute
        case secondsLeft = "seconds-left"
        case minuteLeft = "minute-left"
        case minutesLeft = "minutes-left"
        case hoursLeft = "hours-left"
        case sizeUnits = "size-units"
        case decimalMark = "decimal-mark"
        case sizeOf = "size-of"
        case speed
        case noDetails = "no-details"
        case radius = "playground-radius"
        case grabber = "playground-grabber"
        case edge = "playground-edge"
        case dim = "playground-dim"
        case stack = "playground-stack"
        case stacked = "playground-stacked"
    }

    /// Some of the words, for one language or, with no code, for all.
    private struct Table: Equatable {
        let code: String?
        var words: [String?] = Key.allCases.map { _ in nil }
    }

    package private(set) var language: Language = .english
    /// The language as it was requested. Its region may have no words of its own, but still selects the Han glyph
    /// forms.
    package private(set) var askedLanguage: Language = .english

    private var themes: [Table] = []
    /// The tables that apply to the current language, in order of precedence.
    private var inForce: [Table] = []

    package init() {}

    /// The codes of all languages that Sheen or the theme has words for.
    private var languages: [String] {
        let shipped = [Language.english.code] + Translation.all.map { $0.code }
        return shipped + themes.compactMap { $0.code }.filter { !shipped.contains($0) }
    }

    /// The language itself, or a more general one that there are words for. Nil if there is none.
    package func closest(to wanted: Language) -> Language? {
        wanted.fallbacks.first(where: languages.contains).map { Language(code: $0) }
    }

    /// The error message for a language that there are no words for.
    package func complaint(about wanted: Language) -> String {
        "there are no words for \(wanted.code); choose \(languages.alternatives), or add [words \(wanted.code)] to the theme"
    }

    /// Switches to the closest language that there are words for, or else to English.
    package mutating func setLanguage(closestTo wanted: Language) {
        let found = closest(to: wanted)
        setLanguage(found ?? .english)
        askedLanguage = found == nil ? .english : wanted
    }

    package mutating func setLanguage(_ newLanguage: Language) {
        language = newLanguage
        let codes: [String?] = language.fallbacks.map { $0 } + [nil]
        inForce = codes.compactMap { code in themes.first { $0.code == code } }
        let translations = language.fallbacks.compactMap { code in Translation.all.first { $0.code == code } }
        guard let translation = translations.first else { return }
        var shipped = Table(code: translation.code)
        for entry in INIFile(bytes: Array(translation.text.utf8)).entries {
            if let key = Key(rawValue: entry.key) { shipped.words[key.index] = entry.value }
        }
        inForce.append(shipped)
    }

    /// Adds a theme's words for one language, or with nil for all. They override its base themes' words and the
    /// built-in ones.
    package mutating func add(for language: Language?, word: (Key) -> String?) {
        let earlier = themes.first { $0.code == language?.code }
        themes.removeAll { $0.code == language?.code }
        themes.insert(
            Table(code: language?.code, words: Key.allCases.map { word($0) ?? earlier?.words[$0.index] }), at: 0)
        setLanguage(self.language)
    }

    package subscript(key: Key) -> String {
        let index = key.index
        return inForce.first { $0.words[index] != nil }?.words[index] ?? key.english
    }

    /// With the number in place of the first `{}`. A text may give each of the language's plural forms, between bars.
    package subscript(key: Key, number: Int) -> String {
        var text = self[key]
        if key == .minutesLeft || key == .hoursLeft {
            let forms = text.pieces(separatedBy: "|")
            let form = language.pluralForm(for: number)
            if forms.count == form.count { text = forms[form.index].trimmed }
        }
        return Self.fill(text, with: [String(number)])
    }

    /// A fraction from 0 to 1 in percent, rounded down so that 100 means done.
    package func percentage(_ fraction: Double) -> String {
        self[.percent, Int(rounding: fraction * 100 + 1e-6, .down)]
    }

    /// With the values in place of the `{}`, in order.
    package subscript(key: Key, values: [String]) -> String { Self.fill(self[key], with: values[...]) }

    private static func fill(_ text: String, with values: ArraySlice<String>) -> String {
        guard let value = values.first, let (head, tail) = text.split(before: "{}") else { return text }
        return head + value + fill(String(utf8: tail.utf8.dropFirst(2)), with: values.dropFirst())
    }

    /// A theme's own words, in all of its languages.
    package var themed: String { themes.flatMap { $0.words }.compactMap { $0 }.joined(separator: "\n") }

    /// Every text in the current language, with line feeds between them.
    package var all: String { Key.allCases.map { self[$0] }.joined(separator: "\n") }
}

extension Words.Key {
    fileprivate var index: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    fileprivate var english: String {
        switch self {
        case .boot: "Starting"
        case .update: "Installing update"
        case .shutdown: "Shutting down"
        case .reboot: "Restarting"
        case .failure: "Something went wrong"
        case .percent: "{} %"
        case .countdown: "({})"
        case .details: "Details"
        case .ok: "OK"
        case .cancel: "Cancel"
        case .shift: "Shift"
        case .erase: "Del"
        case .letters: "abc"
        case .symbols: "#+="
        case .updateNote: "Do not switch off."
        case .updateFailure: "The update failed"
        case .stopped: "The program stopped before it had finished."
        case .done: "Done"
        case .updateDone: "Update installed"
        case .retry: "That did not work. Try again."
        case .proceed: "Continue"
        case .capsLock: "Caps Lock is on"
        case .reveal: "Show"
        case .conceal: "Hide"
        case .yes: "Yes"
        case .no: "No"
        case .help: "Help"
        case .extra: "Extra"
        case .close: "Close"
        case .back: "Back"
        case .year: "Year"
        case .month: "Month"
        case .day: "Day"
        case .hour: "Hour"
        case .minute: "Minute"
        case .secondsLeft: "Less than a minute left."
        case .minuteLeft: "About a minute left."
        case .minutesLeft: "About {} minutes left."
        case .hoursLeft: "About {} hours left."
        case .sizeUnits: "B|kB|MB|GB|TB"
        case .decimalMark: "."
        case .sizeOf: "{} of {}"
        case .speed: "{}/s"
        case .noDetails: "Nothing to show yet."
        case .radius: "Corner radius"
        case .grabber: "Grabber"
        case .edge: "Edge attached"
        case .dim: "Dim what is behind"
        case .stack: "Stack another sheet"
        case .stacked: "Another sheet"
        }
    }
}
