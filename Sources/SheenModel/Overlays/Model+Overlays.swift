// What clients and time do to overlays.
extension Model {
    /// Opens an overlay, or changes the one that has its id.
    mutating func open(_ wanted: OverlayRequest, for request: Request, now: Double) throws(Refusal) -> [Effect] {
        let traits = wanted.traits
        let id = traits.id ?? overlays.unusedID()
        let deadline = traits.timeout.map { now + $0 }
        if let answer = overlays.answers[id] { try Overlays.check(request.user, mayTouch: id, of: answer.owner) }

        var effects: [Effect] = [.stateChanged]
        if overlays.all.contains(where: { $0.id == id }) {
            var overlay = try overlays.find(id, for: request.user)
            if overlay.update(with: wanted, by: request.user) {
                overlay.deadline = deadline
                overlays[overlay.serial] = overlay
                return effects + reply(to: request, opening: overlay, as: traits.role)
            }
            guard overlay.owner != request.user else {
                throw Refusal(
                    .badArgument, "the id \(id.excerpt) belongs to an open \(overlay.traits.kind) of another kind")
            }
            // Nobody can keep root from using an id.
            if overlay.isSheet != (traits.role == .sheet) { try overlays.checkRoom(for: wanted) }
            effects += end(overlay, .cancelled("root has taken its id"))
        }
        try overlays.checkRoom(for: wanted)
        let overlay = overlays.add(wanted, id: id, owner: request.user, deadline: deadline)
        return effects + reply(to: request, opening: overlay, as: traits.role)
    }

    mutating func dismiss(id: String?, all: Bool, by user: UInt32) throws(Refusal) -> [Effect] {
        let chosen: [Overlay]
        if all {
            chosen = overlays.all
        } else {
            guard let name = id ?? overlays.showing.last?.id else { throw Refusal(.unavailable, "no overlay is open") }
            chosen = [try overlays.find(name, for: user)]
        }
        for overlay in chosen { try Overlays.check(user, mayTouch: overlay.id, of: overlay.owner) }
        return chosen.flatMap { end($0, .cancelled("it was dismissed")) }
    }

    mutating func awaitAnswer(to id: String, for request: Request) throws(Refusal) -> [Effect] {
        if let answer = overlays.answers[id] {
            try Overlays.check(request.user, mayTouch: id, of: answer.owner)
            return [.answer(answer.outcome, to: request.id)]
        }
        let overlay = try overlays.find(id, for: request.user)
        guard overlay.traits.choices != nil else { throw Refusal(.badArgument, "\(id.excerpt) is not an alert") }
        waiters.add(request.id, for: .overlay(overlay.serial))
        return []
    }

    /// A question goes with the last who waited for it, unless it is detached.
    mutating func withdraw(_ request: Request.ID) -> [Effect] {
        guard case .overlay(let serial)? = waiters.remove(request), let overlay = overlays[serial] else { return [] }
        guard overlay.traits.role == .question, !waiters.isAnyoneWaiting(for: .overlay(serial)) else { return [] }
        return end(overlay, .cancelled("its asker has gone"))
    }

    mutating func expireOverlays(at now: Double) -> [Effect] {
        overlays.all.filter { ($0.deadline ?? .infinity) <= now }.flatMap { overlay in
            let choice = overlay.traits.defaultChoice.flatMap { outcome(choosing: $0, of: overlay, timedOut: true) }
            return end(overlay, choice ?? .cancelled("nobody answered in time"))
        }
    }

    /// Nil if there is no such button.
    func outcome(choosing index: Int, of overlay: Overlay, timedOut: Bool = false) -> Outcome? {
        let titles = overlay.choices(in: words)
        guard titles.indices.contains(index - 1) else { return nil }
        return .chosen(index: index, title: titles[index - 1], timedOut: timedOut)
    }

    mutating func end(_ overlay: Overlay, _ outcome: Outcome) -> [Effect] {
        overlays.remove(overlay, outcome: outcome)
        return [.stateChanged] + waiters.release(.overlay(overlay.serial), with: outcome)
    }

    private mutating func reply(to request: Request, opening overlay: Overlay, as role: OverlayTraits.Role) -> [Effect]
    {
        switch role {
        case .sheet: return [.reply(.ok(nil), to: request.id)]
        case .detachedQuestion: return [.reply(.ok(JSON(["id": JSON(overlay.id)])), to: request.id)]
        case .question:
            waiters.add(request.id, for: .overlay(overlay.serial))
            return []
        }
    }
}
