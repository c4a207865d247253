import SheenProtocol

/// The requests whose replies are not known yet, and what each is waiting for.
struct Waiters: Equatable {
    enum Condition: Equatable {
        case overlay(Overlay.Serial)
        case settled
        /// No display shows the splash.
        case hidden
        case exit
    }

    struct Waiter: Equatable {
        let request: Request.ID
        let condition: Condition
    }

    private(set) var all: [Waiter] = []

    func isAnyoneWaiting(for condition: Condition) -> Bool { all.contains { $0.condition == condition } }

    mutating func add(_ request: Request.ID, for condition: Condition) {
        all.append(Waiter(request: request, condition: condition))
    }

    /// Returns the condition that the request was waiting for, or nil if it was not waiting.
    mutating func remove(_ request: Request.ID) -> Condition? {
        guard let index = all.firstIndex(where: { $0.request == request }) else { return nil }
        return all.remove(at: index).condition
    }

    /// Replies to every request that waits for the condition: with the outcome, or else with a plain `ok`.
    mutating func release(_ condition: Condition, with outcome: Outcome? = nil) -> [Effect] {
        let released = all.filter { $0.condition == condition }
        all.removeAll { $0.condition == condition }
        return released.map { waiter in
            outcome.map { .answer($0, to: waiter.request) } ?? .reply(.ok(nil), to: waiter.request)
        }
    }

    /// Replies to everyone. Questions are cancelled.
    mutating func releaseAll() -> [Effect] {
        defer { all = [] }
        return all.map { waiter in
            guard case .overlay = waiter.condition else { return .reply(.ok(nil), to: waiter.request) }
            return .answer(.cancelled("the splash has ended"), to: waiter.request)
        }
    }
}
