import SheenBase

/// All that Sheen itself says. `{}` stands for a number.
package struct Words: Equatable, Sendable {
    /// The raw values are the keys in a theme file.
    package enum Key: String, CaseIterable {
        case boot, update, shutdown, reboot, failure, percent, countdown, details, ok, cancel
        case shift, erase, letters, symbols
        case updateNote = "update-note"
        case updateFailure = "update-failure"
        case stopped
        case secondsLeft = "seconds-left"
        case minuteLeft = "minute-left"
        case minutesLeft = "minutes-left"
        case hoursLeft = "hours-left"
        case noDetails = "no-details"
        case radius = "playground-radius"
        case grabber = "playground-grabber"
        case edge = "playground-edge"
        case dim = "playground-dim"
        case stack = "playground-stack"
        case stacked = "playground-stacked"
    }

    private var changed: [String?] = Key.allCases.map { _ in nil }

    package init() {}

    package subscript(key: Key) -> String {
        get { changed[key.index] ?? key.english }
        set { changed[key.index] = newValue }
    }

    /// With the number in place of the first `{}`.
    package subscript(key: Key, number: Int) -> String {
        guard let (head, tail) = self[key].split(before: "{}") else { return self[key] }
        return head + String(number) + String(utf8: tail.utf8.dropFirst(2))
    }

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
        case .secondsLeft: "Less than a minute left."
        case .minuteLeft: "About a minute left."
        case .minutesLeft: "About {} minutes left."
        case .hoursLeft: "About {} hours left."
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
