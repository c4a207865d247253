import SheenBase
import SheenProtocol
import SheenValues

// Each user has the limits to themselves, so that nobody can take the room for another's question.
extension Overlays {
    /// What some users hold of the daemon's memory and of its saved state.
    private struct Holding {
        var questions: Int = 0
        var listBytes: Int = 0
        var answers: Int = 0
        var answerBytes: Int = 0
    }

    /// How many users' worth the others may hold, before a user other than root is refused. It bounds the saved state.
    private static var crowd: Int { 2 }
    /// Answers are kept for good, and most are tiny, so far more users may have some.
    private static var crowdOfAnswers: Int { 16 }

    /// - Parameter replaced: The overlay that the request changes, if it does not open one.
    func checkRoom(for request: OverlayRequest, of user: UInt32, replacing replaced: Overlay?) throws(Refusal) {
        try checkOwnRoom(for: request, of: user, replacing: replaced)
        let grows = replaced.map { request.listBytes > $0.request.listBytes } ?? true
        guard user != 0, grows, request.traits.role != .sheet else { return }
        let others = holding { $0 != user && $0 != 0 }
        guard others.questions < Self.crowd * Limit.dialogs, others.answers < Self.crowdOfAnswers * Limit.answers,
            others.listBytes + others.answerBytes <= Self.crowd * Limit.listBytes
        else { throw Refusal(.limit, "other users' questions and answers take up all the room that there is") }
    }

    func checkOwnRoom(for request: OverlayRequest, of user: UInt32, replacing replaced: Overlay?) throws(Refusal) {
        guard request.traits.role != .sheet else {
            guard replaced == nil, sheets.count(where: { user != 0 || $0.owner == 0 }) >= Limit.sheets else { return }
            throw Refusal(.limit, "at most \(Limit.sheets) sheets can be stacked")
        }
        let own = holding { $0 == user }
        guard replaced != nil || own.questions < Limit.dialogs else {
            throw Refusal(.limit, "at most \(Limit.dialogs) questions of one user can wait")
        }
        let growth = request.listBytes - (replaced?.request.listBytes ?? 0)
        guard own.listBytes + growth <= Limit.listBytes else {
            throw Refusal(.limit, "one user's open lists have at most \(Limit.listBytes / 1_048_576) MiB of items")
        }
    }

    private func holding(of isCounted: (UInt32) -> Bool) -> Holding {
        var holding = Holding()
        for overlay in all where !overlay.isSheet && isCounted(overlay.owner) {
            holding.questions += 1
            holding.listBytes += overlay.request.listBytes
        }
        for answer in answers.all where isCounted(answer.owner) {
            holding.answers += 1
            holding.answerBytes += answer.outcome.byteCount
        }
        return holding
    }
}

extension OverlayRequest {
    fileprivate var listBytes: Int {
        if case .list(let list) = self { list.items.byteCount + list.exactNames.byteCount } else { 0 }
    }
}
