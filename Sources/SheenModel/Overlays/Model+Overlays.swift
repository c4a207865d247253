// What clients and time do to overlays.
extension Model {
    /// Opens an overlay, or changes the one that has its id.
    mutating func open(_ wanted: OverlayRequest, for request: Request, now: Double) throws(Refusal) -> [Effect] {
        let traits = wanted.traits
        let id = traits.id ?? overlays.unusedID()
        let deadline = traits.timeout.map { now + $0 }
        if let answer = overlays.answers[id] { try Overlays.check(request.user, mayTouch: id, of: answer.owner) }
        try overlays.checkBytes(of: wanted, id: id)

        var effects: [Effect] = [.stateChanged]
        if overlays.all.contains(where: { $0.id == id }) {
            var overlay = try overlays.find(id, for: request.user)
            if overlay.update(with: wanted, by: request.user) {
                overlay.deadline = deadline
                return effects + prepare(overlay, now: now) + reply(to: request, opening: overlay, as: traits.role)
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
        return effects + prepare(overlay, now: now) + reply(to: request, opening: overlay, as: traits.role)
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
        guard overlay.traits.choices != nil else {
            throw Refusal(.badArgument, "\(id.excerpt) is not an alert or a list")
        }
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
        overlays.all.filter { ($0.expiry ?? .infinity) <= now }.flatMap { overlay in
            end(overlay, outcome(ofTimingOut: overlay) ?? .cancelled(Cancellation.timedOut.rawValue))
        }
    }

    /// Nil if there is no such button.
    func outcome(choosing index: Int?, of overlay: Overlay, timedOut: Bool = false) -> Outcome? {
        let titles = overlay.buttons(in: words)
        guard let index, titles.indices.contains(index - 1) else { return nil }
        return .chosen(index: index, title: titles[index - 1], timedOut: timedOut)
    }

    mutating func end(_ overlay: Overlay, _ outcome: Outcome) -> [Effect] {
        overlays.remove(overlay, outcome: outcome)
        let answer = Answer(id: overlay.id, owner: overlay.owner, outcome: outcome)
        let news: [Effect] = overlay.isSheet ? [] : [.announce(answer)]
        return [.stateChanged] + news + waiters.release(.overlay(overlay.serial), with: outcome)
    }

    /// Nil if there is nothing that a timeout may pick.
    private func outcome(ofTimingOut overlay: Overlay) -> Outcome? {
        switch overlay.request {
        case .alert(let alert): outcome(choosing: alert.harmlessButton, of: overlay, timedOut: true)
        case .list(let list): list.defaults.isEmpty ? nil : list.outcome(ticking: list.defaults, timedOut: true)
        case .prompt, .sheet: nil
        }
    }

    /// Stores an overlay that has a new request. A prompt's first text may be a secret, so it leaves the model here.
    private mutating func prepare(_ opened: Overlay, now: Double) -> [Effect] {
        var overlay = opened
        defer { overlays[overlay.serial] = overlay }
        guard case .prompt(var prompt) = overlay.request else { return [] }
        let text = prompt.initialText
        prompt.initialText = ""
        overlay.request = .prompt(prompt)
        overlay.renewIdleDeadline(at: now)
        if prompt.isRetry || !prompt.error.isEmpty { overlay.errorCount += 1 }
        let keys: [Key] = text.isEmpty ? [] : [.clear] + text.unicodeScalars.map { .character($0) }
        return keys.map { .edit(opened.serial, $0) }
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
