import SheenBase
import SheenProtocol
import SheenValues

/// A stack of sheets, and over them a queue of questions, of which the first shows.
///
/// An id names an overlay only together with its owner, so no user's request ever changes another's overlay.
package struct Overlays: Equatable {
    /// In the order of their opening.
    package internal(set) var all: [Overlay] = []
    var answers: Answers = Answers()
    var lastSerial: Overlay.Serial = 0

    package var sheets: [Overlay] { all.filter { $0.isSheet } }
    /// The question that shows. Root's questions come first, so that no other user decides whether they are seen in
    /// time.
    package var question: Overlay? { all.first { !$0.isSheet && $0.owner == 0 } ?? all.first { !$0.isSheet } }
    /// The overlay that gets the keys.
    var front: Overlay? { question ?? sheets.last }
    /// The overlays on the screen, from the bottom up.
    package var showing: [Overlay] { sheets + (question.map { [$0] } ?? []) }
    /// The overlays that survive a restart of the daemon. A question that is not detached ends with its asker's
    /// connection.
    var lasting: [Overlay] { all.filter { $0.traits.role != .question } }
    var nextDeadline: Double? { all.compactMap { $0.expiry }.min() }

    /// Setting an overlay that has closed does nothing.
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

    func isInUse(_ id: String) -> Bool { !users(of: id).isEmpty }

    /// The users who have an open overlay or a stored answer with that id.
    func users(of id: String) -> [UInt32] {
        all.filter { $0.id == id }.map { $0.owner } + answers.all.filter { $0.id == id }.map { $0.owner }
    }

    func own(_ id: String, of user: UInt32) -> Overlay? { all.first { $0.owner == user && $0.id == id } }

    /// Only root and its owner may move or dismiss an overlay.
    static func check(_ user: UInt32, mayTouch overlay: Overlay) throws(Refusal) {
        guard user == 0 || user == overlay.owner else { throw .anotherUsers(overlay.id) }
    }

    /// The user's own overlay with that id, or for root anyone's.
    func find(_ id: String, for user: UInt32) throws(Refusal) -> Overlay {
        guard let overlay = own(id, of: user) ?? all.first(where: { $0.id == id }) else { throw .noOverlay(id) }
        try Self.check(user, mayTouch: overlay)
        return overlay
    }

    /// The id must not be that of one of the owner's open overlays.
    @discardableResult
    mutating func add(_ request: OverlayRequest, id: String, owner: UInt32, deadline: Double?) -> Overlay {
        lastSerial += 1
        let overlay = Overlay(request, id: id, serial: lastSerial, owner: owner, deadline: deadline)
        answers.remove(id, of: owner)
        all.append(overlay)
        return overlay
    }

    mutating func remove(_ overlay: Overlay, with answer: Answer) {
        all.removeAll { $0.serial == overlay.serial }
        if overlay.traits.role == .detachedQuestion { answers.add(answer) }
    }

    mutating func changeSheet(_ serial: Overlay.Serial, _ change: (inout SheetRequest) -> Void) {
        guard case .sheet(var request)? = self[serial]?.request else { return }
        change(&request)
        self[serial]?.request = .sheet(request)
    }

    mutating func setDetent(_ detent: SheetDetent, id: String?, by user: UInt32) throws(Refusal) {
        let named: Overlay? = if let id { try find(id, for: user) } else { nil }
        guard let overlay = named ?? sheets.last else { throw Refusal(.unavailable, "no sheet is open") }
        try Self.check(user, mayTouch: overlay)
        guard overlay.isSheet else { throw Refusal(.badArgument, "\(overlay.id.excerpt) is not a sheet") }
        changeSheet(overlay.serial) { $0.detent = detent }
    }
}

extension Refusal {
    static func anotherUsers(_ id: String) -> Refusal { Refusal(.denied, "\(id.excerpt) was opened by another user") }
    static func noOverlay(_ id: String) -> Refusal { Refusal(.unavailable, "no overlay has the id \(id.excerpt)") }
}
