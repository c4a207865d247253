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
        /// The overlay is stacked on other sheets, and has no answer.
        case sheet
        /// The overlay is queued, and its client waits for the answer.
        case question
        /// The overlay is queued, and its answer is stored for a later `answer` command.
        case detachedQuestion
    }

    /// The kind of overlay, as `status` names it.
    package let kind: String
    package let role: Role
    package let id: String?
    package let title: String
    /// Under the title.
    package var text: String = ""
    /// An alert's buttons or a list's items. Nil if it is not answered by a choice.
    package var choices: [String]?
    /// The seconds from receipt until the overlay times out. ``idleTimeout`` counts from the last key instead.
    package var timeout: Double?
    package var idleTimeout: Double?
    /// Whether Escape ends the overlay whatever its buttons are, and is reported as ``Cancellation/escaped``.
    package var reportsEscape: Bool = false
}
