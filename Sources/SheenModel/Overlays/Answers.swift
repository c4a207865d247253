/// The outcomes of detached questions, which may be answered before anyone asks.
struct Answers: Equatable {
    /// Counted by user, so that nobody can push another's answer out and then use its id.
    private static var keptForEachUser: Int { 64 }
    private static var keptInAll: Int { 256 }

    /// The oldest comes first.
    private(set) var all: [Answer] = []

    subscript(id: String) -> Answer? { all.first { $0.id == id } }

    mutating func add(_ answer: Answer) {
        all.append(answer)
        if all.count(where: { $0.owner == answer.owner }) > Self.keptForEachUser {
            removeOldest { $0.owner == answer.owner }
        } else if all.count > Self.keptInAll {
            removeOldest { $0.owner != 0 }
        }
        // Whoever adds to the bytes makes room among their own answers, the new one last.
        var excess = all.reduce(-Limit.listBytes) { $0 + $1.listBytes }
        while excess > 0, let index = all.firstIndex(where: { $0.owner == answer.owner && $0.listBytes > 0 }) {
            excess -= all.remove(at: index).listBytes
        }
    }

    mutating func remove(_ id: String) { removeOldest { $0.id == id } }

    private mutating func removeOldest(where matches: (Answer) -> Bool) {
        if let index = all.firstIndex(where: matches) { all.remove(at: index) }
    }
}

extension Answer {
    fileprivate var listBytes: Int { if case .ticked(_, let titles, _) = outcome { titles.byteCount } else { 0 } }
}

extension [String] {
    var byteCount: Int { reduce(0) { $0 + $1.utf8.count } }
}
