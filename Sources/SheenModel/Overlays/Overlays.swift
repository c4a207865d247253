/// A stack of sheets, and over them a line of questions, of which the first shows.
package struct Overlays: Equatable {
    /// In the order of their opening.
    package internal(set) var all: [Overlay] = []
    var answers: Answers = Answers()
    var lastSerial: Overlay.Serial = 0

    package var sheets: [Overlay] { all.filter { $0.isSheet } }
    package var question: Overlay? { all.first { !$0.isSheet } }
    /// From the bottom up.
    package var showing: [Overlay] { sheets + (question.map { [$0] } ?? []) }
    var nextDeadline: Double? { all.compactMap { $0.expiry }.min() }

    /// Setting one that has gone does nothing.
    @inline(never)
    subscript(serial: Overlay.Serial) -> Overlay? {
        get { all.first { $0.serial == serial } }
        set {
            guard let newValue, let index = all.firstIndex(where: { $0.serial == serial }) else { return }
            all[index] = newValue
        }
    }

    /// Nil for a question. A sheet under another is held at large.
    package func detent(of overlay: Overlay) -> SheetDetent? {
        guard case .sheet(let request) = overlay.request else { return nil }
        return overlay.serial == sheets.last?.serial ? request.detent ?? .medium : .large
    }

    package func unusedID(prefix: String = "") -> String {
        var number = lastSerial + 1
        while isInUse(prefix + String(number)) { number += 1 }
        return prefix + String(number)
    }

    func isInUse(_ id: String) -> Bool { answers[id] != nil || all.contains { $0.id == id } }

    /// Only root and its owner may touch an overlay, or its answer.
    static func allows(_ user: UInt32, toTouchThatOf owner: UInt32) -> Bool { user == 0 || user == owner }

    static func check(_ user: UInt32, mayTouch id: String, of owner: UInt32) throws(Refusal) {
        guard allows(user, toTouchThatOf: owner) else {
            throw Refusal(.denied, "\(id.excerpt) was opened by another user")
        }
    }

    func find(_ id: String, for user: UInt32) throws(Refusal) -> Overlay {
        guard let overlay = all.first(where: { $0.id == id }) else {
            throw Refusal(.unavailable, "no overlay has the id \(id.excerpt)")
        }
        try Self.check(user, mayTouch: id, of: overlay.owner)
        return overlay
    }

    func checkRoom(for request: OverlayRequest) throws(Refusal) {
        if request.traits.role == .sheet {
            guard sheets.count < Limit.sheets else {
                throw Refusal(.limit, "at most \(Limit.sheets) sheets can be stacked")
            }
        } else if all.count - sheets.count >= Limit.dialogs {
            throw Refusal(.limit, "at most \(Limit.dialogs) questions can wait")
        }
    }

    /// For a request that opens a list, or takes the place of the one with that id.
    func checkBytes(of request: OverlayRequest, id: String) throws(Refusal) {
        guard case .list = request else { return }
        let requests = all.filter { $0.id != id }.map { $0.request } + [request]
        guard requests.reduce(0, { $0 + ($1.traits.choices ?? []).byteCount }) > Limit.listBytes else { return }
        throw Refusal(.limit, "all open lists together have at most \(Limit.listBytes / 1_048_576) MiB of items")
    }

    /// The id must not be an open overlay's.
    @discardableResult
    mutating func add(_ request: OverlayRequest, id: String, owner: UInt32, deadline: Double?) -> Overlay {
        lastSerial += 1
        let overlay = Overlay(request, id: id, serial: lastSerial, owner: owner, deadline: deadline)
        answers.remove(id)
        all.append(overlay)
        return overlay
    }

    mutating func remove(_ overlay: Overlay, outcome: Outcome) {
        all.removeAll { $0.serial == overlay.serial }
        guard overlay.traits.role == .detachedQuestion else { return }
        answers.add(Answer(id: overlay.id, owner: overlay.owner, outcome: outcome))
    }

    mutating func removeAttachedQuestions() { all.removeAll { $0.traits.role == .question } }

    mutating func changeSheet(_ serial: Overlay.Serial, _ change: (inout SheetRequest) -> Void) {
        guard case .sheet(var request)? = self[serial]?.request else { return }
        change(&request)
        self[serial]?.request = .sheet(request)
    }

    mutating func setDetent(_ detent: SheetDetent, id: String?, by user: UInt32) throws(Refusal) {
        guard let name = id ?? sheets.last?.id else { throw Refusal(.unavailable, "no sheet is open") }
        let overlay = try find(name, for: user)
        guard overlay.isSheet else { throw Refusal(.badArgument, "\(name.excerpt) is not a sheet") }
        changeSheet(overlay.serial) { $0.detent = detent }
    }
}
