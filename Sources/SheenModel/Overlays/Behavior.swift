import SheenBehaviors
import SheenProtocol

/// What a person has done to an overlay so far, and what keys do to it next. It is of the same kind as the overlay.
package enum Behavior: Equatable {
    case alert(AlertBehavior)
    case list(ChoiceBehavior)
    case prompt(PromptBehavior)
    /// `control` is the playground control that has the focus, if any.
    case sheet(SheetBehavior, control: PlaygroundControl?)

    /// The behaviour of an overlay that has just opened.
    init(for request: OverlayRequest) {
        switch request {
        case .alert(let alert): self = .alert(AlertBehavior(alert.roles, focus: alert.focus))
        case .list(let list): self = .list(ChoiceBehavior(for: list))
        case .prompt(let prompt):
            self = .prompt(
                PromptBehavior(
                    isSecret: prompt.isSecret, takesOnlyDigits: prompt.takesOnlyDigits, buttons: prompt.buttons.all))
        case .sheet: self = .sheet(SheetBehavior(), control: nil)
        }
    }
}

/// The parts of an overlay that scroll by themselves.
package enum ScrollArea: Int, CaseIterable {
    case body
    /// An alert's buttons, or a list's rows.
    case choices
}
