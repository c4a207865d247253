import SheenValues

/// A button of a list or a prompt.
package enum QuestionButton: Equatable {
    case ok, cancel
    /// A button besides OK and Cancel, numbered from 1.
    case extra(Int)

    /// The buttons of a question, from OK on.
    package static func all(allowingCancel: Bool, extras: Int) -> [QuestionButton] {
        [.ok] + (allowingCancel ? [.cancel] : []) + (0..<extras).map { .extra($0 + 1) }
    }

    /// The same button, as one of the keys on a prompt's card.
    package var cap: KeyCap {
        switch self {
        case .ok: .key(.enter)
        case .cancel: .key(.escape)
        case .extra(let number): .extra(number)
        }
    }
}
