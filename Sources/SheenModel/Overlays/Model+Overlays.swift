import SheenBase
import SheenBehaviors
import SheenProtocol
import SheenValues

// What clients and time do to overlays.
extension Model {
    /// Opens an overlay, or updates the same user's open overlay with that id.
    mutating func open(_ wanted: OverlayRequest, for request: Request, now: Double) throws(Refusal) -> [Effect] {
        let traits = wanted.traits
        let id = traits.id ?? overlays.unusedID(prefix: configuration.idPrefix)
        let deadline = traits.timeout.map { now + $0 }
        let existing = overlays.own(id, of: request.user)
        if existing == nil { try checkIsFree(id, for: request.user) }
        try overlays.checkRoom(for: wanted, of: request.user, replacing: existing)
        var overlay = existing ?? overlays.add(wanted, id: id, owner: request.user, deadline: deadline)
        if let existing {
            guard overlay.update(with: wanted) else {
                throw Refusal(
                    .badArgument, "the id \(id.excerpt) belongs to an open \(overlay.traits.kind) of another kind")
            }
            overlay.deadline = deadline
            let hasNewButtons = overlay.buttons(in: words) != existing.buttons(in: words)
            if hasNewButtons && overlay.serial == keyTarget { keyGuard.noteNewTarget(at: now) }
        }
        return [.stateChanged] + prepare(overlay, now: now) + reply(to: request, opening: overlay, as: traits.role)
    }

    mutating func dismiss(id: String?, all: Bool, by user: UInt32) throws(Refusal) -> [Effect] {
        let named: Overlay? = if let id { try overlays.find(id, for: user) } else { nil }
        let chosen = all ? overlays.all : (named ?? overlays.front).map { [$0] } ?? []
        guard all || !chosen.isEmpty else { throw Refusal(.unavailable, "no overlay is open") }
        for overlay in chosen { try Overlays.check(user, mayTouch: overlay) }
        return chosen.flatMap { end($0, .dismissed) }
    }

    mutating func readAnswer(to id: String, waits: Bool, for request: Request) throws(Refusal) -> [Effect] {
        if let answer = overlays.answers[id, of: request.user] {
            overlays.answers.markAsRead(id, of: request.user)
            return [.stateChanged, .answer(answer.outcome, to: request.id)]
        }
        guard let overlay = overlays.own(id, of: request.user) else {
            throw overlays.isInUse(id) ? .anotherUsers(id) : .noOverlay(id)
        }
        guard overlay.traits.choices != nil else {
            throw Refusal(.badArgument, "\(id.excerpt) is not an alert or a list")
        }
        guard waits else { throw .stillOpen(id) }
        waiters.add(request.id, for: .overlay(overlay.serial))
        return []
    }

    /// Forgets a request. A question closes when its last waiter is withdrawn, unless it is detached.
    mutating func withdraw(_ request: Request.ID) -> [Effect] {
        guard case .overlay(let serial)? = waiters.remove(request), let overlay = overlays[serial] else { return [] }
        guard overlay.traits.role == .question, !waiters.isAnyoneWaiting(for: .overlay(serial)) else { return [] }
        return end(overlay, .cancelled("its asker has gone"))
    }

    /// - Parameter couldBeSeen: False if the deadlines passed while no daemon was running.
    mutating func expireOverlays(at now: Double, couldBeSeen: Bool = true) -> [Effect] {
        let onScreen = couldBeSeen && displays.hasScreen && screenSaver.power != .off ? overlays.question : nil
        return overlays.all.filter { ($0.expiry ?? .infinity) <= now }.flatMap { overlay in
            let picked = outcome(ofTimingOut: overlay, isOnScreen: overlay.serial == onScreen?.serial)
            return end(overlay, picked ?? .cancelled(Cancellation.timedOut.rawValue))
        }
    }

    mutating func end(_ overlay: Overlay, _ outcome: Outcome) -> [Effect] {
        let isUnread = outcome != .dismissed && !waiters.isAnyoneWaiting(for: .overlay(overlay.serial))
        let answer = Answer(id: overlay.id, owner: overlay.owner, outcome: outcome, isUnread: isUnread)
        overlays.remove(overlay, with: answer)
        let news: [Effect] = overlay.isSheet ? [] : [.announce(answer)]
        let saving: [Effect] = overlay.traits.role == .detachedQuestion ? [.saveNow] : []
        return [.stateChanged] + saving + news + waiters.release(.overlay(overlay.serial), with: outcome)
    }

    private func checkIsFree(_ id: String, for user: UInt32) throws(Refusal) {
        // Root tells overlays apart by their ids in `status` and `events`.
        guard user == 0 || !overlays.users(of: id).contains(0) else { throw .anotherUsers(id) }
        guard overlays.answers[id, of: user]?.isUnread != true else {
            throw Refusal(.unavailable, "\(id.excerpt) has been answered; read that with `answer` before asking again")
        }
    }

    /// Nil if there is nothing that a timeout may pick.
    private func outcome(ofTimingOut overlay: Overlay, isOnScreen: Bool) -> Outcome? {
        switch (overlay.request, overlay.behavior) {
        case (.alert(let request), .alert(let alert)):
            request.outcome(choosing: alert.buttonForTimeout(wasOnScreen: isOnScreen), timedOut: true)
        case (.list(let list), _) where !list.defaults.isEmpty: list.outcome(ticking: list.defaults, timedOut: true)
        default: nil
        }
    }

    /// Stores an overlay that has a new request. A prompt's initial text may be a secret, so it is taken out of the
    /// model here and returned as edits.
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
        case .detachedQuestion: return [.replyOnceSaved(.ok(JSON(["id": JSON(overlay.id)])), to: request.id)]
        case .question:
            waiters.add(request.id, for: .overlay(overlay.serial))
            return []
        }
    }
}

extension AlertRequest {
    /// Nil if there is no such button. An alert with no buttons of its own answers `OK` in every language, since anyone
    /// can switch the language.
    func outcome(choosing index: Int?, timedOut: Bool = false) -> Outcome? {
        let titles = buttons.isEmpty ? ["OK"] : buttons
        guard let index, titles.indices.contains(index - 1) else { return nil }
        let choice = Choice(index: index, title: titles[index - 1], bytes: exactNames[index])
        return .chosen(choice, timedOut: timedOut, isCancel: index == cancelButton)
    }
}
