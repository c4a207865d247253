import SheenBase
import SheenProtocol
import SheenValues

// The limits apply to each user separately, so that nobody can use up the room for another user's question.
extension Overlays {
    /// How much of the daemon's memory and saved state a set of users takes up.
    private struct Holding {
        var questions: Int = 0
        var textBytes: Int = 0
        var answers: Int = 0
        var answerBytes: Int = 0
    }

    /// A user other than root is refused once the other non-root users together hold this many times the per-user
    /// limit. This bounds the saved state.
    private static var sharedLimitFactor: Int { 2 }
    /// The same multiple for answers. They never expire, and most are tiny, so far more users may have some.
    private static var sharedAnswerFactor: Int { 16 }

    /// - Parameter replaced: The overlay that the request changes, if it does not open one.
    func checkRoom(for request: OverlayRequest, of user: UInt32, replacing replaced: Overlay?) throws(Refusal) {
        if replaced == nil { try checkCount(for: request, of: user) }
        let growth = request.textBytes - (replaced?.request.textBytes ?? 0)
        guard replaced == nil || growth > 0 else { return }
        guard holding(of: { $0 == user }).textBytes + growth <= Limit.overlayBytes else {
            throw Refusal(.limit, "one user's open overlays have at most \(Limit.overlayBytes / 1_048_576) MiB of text")
        }
        guard user != 0, request.traits.role != .sheet else { return }
        let others = holding { $0 != user && $0 != 0 }
        guard others.questions < Self.sharedLimitFactor * Limit.openQuestions,
            others.answers < Self.sharedAnswerFactor * Limit.answers,
            others.textBytes + others.answerBytes <= Self.sharedLimitFactor * Limit.overlayBytes
        else { throw Refusal(.limit, "other users' questions and answers take up all the room that there is") }
    }

    /// Refuses one overlay too many.
    func checkCount(for request: OverlayRequest, of user: UInt32) throws(Refusal) {
        if request.traits.role == .sheet {
            guard sheets.count(where: { user != 0 || $0.owner == 0 }) >= Limit.sheets else { return }
            throw Refusal(.limit, "at most \(Limit.sheets) sheets can be stacked")
        }
        guard holding(of: { $0 == user }).questions < Limit.openQuestions else {
            throw Refusal(.limit, "at most \(Limit.openQuestions) questions of one user can wait")
        }
    }

    private func holding(of isCounted: (UInt32) -> Bool) -> Holding {
        var holding = Holding()
        for overlay in all where isCounted(overlay.owner) {
            if !overlay.isSheet { holding.questions += 1 }
            holding.textBytes += overlay.request.textBytes
        }
        for answer in answers.all where isCounted(answer.owner) {
            holding.answers += 1
            holding.answerBytes += answer.outcome.byteCount
        }
        return holding
    }
}

extension OverlayRequest {
    fileprivate var textBytes: Int {
        func bytes(_ buttons: QuestionButtons) -> Int {
            ([buttons.ok ?? "", buttons.cancel ?? ""] + buttons.extras).byteCount
        }
        return switch self {
        case .alert(let alert):
            ([alert.title, alert.message] + alert.buttons).byteCount + alert.exactNames.byteCount
        case .list(let list):
            [list.title, list.message].byteCount + list.items.byteCount + list.exactNames.byteCount
                + bytes(list.buttons)
        case .prompt(let prompt):
            [prompt.title, prompt.message, prompt.placeholder, prompt.error].byteCount + bytes(prompt.buttons)
        case .sheet(let sheet): [sheet.title, sheet.text].byteCount
        }
    }
}
