/// What a client asks to have shown over the splash. It is boxed, so that every command and event stays small.
package indirect enum OverlayRequest: Equatable, Sendable {
    case alert(AlertRequest)
    case prompt(PromptRequest)
    case list(ListRequest)
    case sheet(SheetRequest)

    package var traits: OverlayTraits {
        switch self {
        case .alert(let request): request.traits
        case .prompt(let request): request.traits
        case .list(let request): request.traits
        case .sheet(let request): request.traits
        }
    }
}

/// What all kinds of overlay have in common. Queueing, timeouts, ownership, saving and `status` go by this alone.
package struct OverlayTraits {
    package enum Role: Equatable {
        /// It is stacked on others of its role, and has no answer.
        case sheet
        /// It waits in line, and its asker waits for the answer.
        case question
        /// It waits in line, and its answer is kept for whoever asks.
        case detachedQuestion
    }

    /// As `status` names it.
    package let kind: String
    package let role: Role
    package let id: String?
    package let title: String
    /// Under the title.
    package var text: String = ""
    /// An alert's buttons or a list's items. Nil if it is not answered by a choice.
    package var choices: [String]?
    /// In seconds from receipt, and from the last key.
    package var timeout: Double?
    package var idleTimeout: Double?
    /// Whether Escape ends it whatever its buttons are, with a reason of its own.
    package var reportsEscape: Bool = false
}
