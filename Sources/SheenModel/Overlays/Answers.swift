import SheenValues

/// The outcomes of detached questions, which may be answered before anyone asks.
///
/// Each user has separate limits, so nobody can evict another user's answer.
struct Answers: Equatable {
    /// The oldest comes first.
    private(set) var all: [Answer] = []

    subscript(id: String, of user: UInt32) -> Answer? { index(of: id, of: user).map { all[$0] } }

    /// Makes room among the same user's earlier answers, first among those that have been read.
    mutating func add(_ answer: Answer, withinBytes limit: Int = Limit.overlayBytes) {
        var own = all.filter { $0.owner == answer.owner }
        var bytes = own.reduce(answer.outcome.byteCount) { $0 + $1.outcome.byteCount }
        while !own.isEmpty && (own.count >= Limit.answers || bytes > limit) {
            let dropped = own.remove(at: own.firstIndex { !$0.isUnread } ?? 0)
            bytes -= dropped.outcome.byteCount
            remove(dropped.id, of: dropped.owner)
        }
        all.append(answer)
    }

    mutating func markAsRead(_ id: String, of user: UInt32) {
        if let index = index(of: id, of: user) { all[index].isUnread = false }
    }

    mutating func remove(_ id: String, of user: UInt32) {
        if let index = index(of: id, of: user) { all.remove(at: index) }
    }

    private func index(of id: String, of user: UInt32) -> Int? { all.firstIndex { $0.owner == user && $0.id == id } }
}

extension [String] {
    var byteCount: Int { reduce(0) { $0 + $1.utf8.count } }
}
