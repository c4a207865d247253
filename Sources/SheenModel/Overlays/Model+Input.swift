// What a person does to overlays. Keys are handled here and not by widgets, so a question can be answered with no display.
extension Model {
    /// Has keys wait a moment whenever another overlay has come to the front.
    mutating func followKeyTarget(now: Double) {
        let target = overlays.front?.serial
        if target != keyTarget { keyGuard.noteNewTarget(at: now) }
        keyTarget = target
    }

    /// Gives a key to the top overlay, if a person has meant it for that.
    mutating func press(_ key: Key, isFromDevice: Bool, now: Double) -> [Effect] {
        let isTyping = overlays.question?.isPrompt == true
        guard keyGuard.judge(key, at: now, isFromDevice: isFromDevice, isTyping: isTyping) == .meant else { return [] }
        guard let overlay = overlays.front else { return key == .escape ? openDetails() : [.passOn(key)] }
        overlays[overlay.serial]?.renewIdleDeadline(at: now)
        return press(words.language.isRightToLeft ? key.mirrored : key, on: overlay.serial, now: now)
    }

    /// A view may be a moment behind the model, so the gesture may be on an overlay that has gone or changed.
    mutating func perform(_ gesture: Gesture, on serial: Overlay.Serial, now: Double) -> [Effect] {
        overlays[serial]?.renewIdleDeadline(at: now)
        guard let overlay = overlays[serial] else { return [] }
        switch gesture {
        case .choose(let index, let title):
            if case .list(let list) = overlay.request {
                guard list.items.indices.contains(index - 1), list.title(of: index) == title else { break }
                tick(index, of: overlay, list)
            }
            guard case .alert(let alert) = overlay.request, let choice = alert.outcome(choosing: index) else { break }
            if overlay.buttons(in: words)[index - 1] == title { return end(overlay, choice) }
        case .press(.extra(let number)): return press(extraButton: number, of: overlay)
        case .press(let cap):
            if case .prompt(let prompt) = overlay.request { return press(cap, onPrompt: overlay, prompt) }
        case .submit: return submit(overlay)
        case .decline: return decline(overlay)
        case .scroll(let area, let position): overlays[serial]?.interaction.scrollPositions[area.rawValue] = position
        case .moveSheet(let detent): overlays.changeSheet(serial) { $0.detent = detent }
        case .dismissSheet: return end(overlay, .cancelled("the person dismissed it"))
        case .activate(let control): activate(control, on: serial, now: now)
        case .setRadius(let radius): overlays.changeSheet(serial) { $0.radius = radius.clamped(to: Limit.sheetRadii) }
        }
        return [.stateChanged]
    }

    mutating func openDetails() -> [Effect] {
        let isOpen = overlays.all.contains {
            if case .sheet(let request) = $0.request { request.showsLog } else { false }
        }
        guard configuration.allowsDetails, !isOpen else { return [] }
        var request = SheetRequest(words[.details].printable)
        request.showsLog = true
        openOwnSheet(request, id: overlays.isInUse("details") ? overlays.unusedID(prefix: "details-") : "details")
        return [.stateChanged]
    }

    /// Those that a person opens belong to the daemon's user. At the limit of sheets, nothing happens.
    mutating func openOwnSheet(_ request: SheetRequest, id: String) {
        guard overlays.sheets.count < Limit.sheets else { return }
        overlays.add(.sheet(request), id: id, owner: configuration.user, deadline: nil)
    }

    /// The focus goes round. From nowhere, it goes to the first.
    mutating func moveFocus(of overlay: Overlay, by step: Int, among count: Int) -> [Effect] {
        let next = overlay.interaction.focus.map { ($0 - 1 + step + count) % count + 1 } ?? 1
        overlays[overlay.serial]?.interaction.moveFocus(byKeyTo: next)
        return [.stateChanged]
    }

    /// What the OK of a prompt or a list does.
    mutating func submit(_ overlay: Overlay) -> [Effect] {
        switch overlay.request {
        case .prompt: end(overlay, .submitted(overlay.serial))
        case .list(let list): list.outcome(ticking: overlay.interaction.ticks).map { end(overlay, $0) } ?? []
        case .alert, .sheet: []
        }
    }

    /// Does nothing if the question has no such button.
    mutating func press(extraButton number: Int, of overlay: Overlay) -> [Effect] {
        switch overlay.request {
        case .prompt(let prompt) where prompt.buttons.extras.indices.contains(number - 1):
            end(overlay, .extraButton(number, .submitted(overlay.serial)))
        case .list(let list) where list.buttons.extras.indices.contains(number - 1):
            end(overlay, list.outcome(ofExtraButton: number, after: overlay.interaction))
        default: [.stateChanged]
        }
    }

    /// What Cancel does, and Escape, where a question has a way out.
    mutating func decline(_ overlay: Overlay) -> [Effect] {
        let outcome: Outcome? =
            switch overlay.request {
            case .alert(let alert): alert.outcome(choosing: alert.cancelButton)
            case .list(let list): list.buttons.allowsCancelling ? .declined : nil
            case .prompt(let prompt): prompt.buttons.allowsCancelling ? .declined : nil
            case .sheet: nil
            }
        return outcome.map { end(overlay, $0) } ?? [.stateChanged]
    }

    private mutating func press(_ key: Key, on serial: Overlay.Serial, now: Double) -> [Effect] {
        guard let overlay = overlays[serial] else { return [] }
        if key == .escape && !overlay.isSheet {
            return overlay.traits.reportsEscape
                ? end(overlay, .cancelled(Cancellation.escaped.rawValue)) : decline(overlay)
        }
        return switch overlay.request {
        case .alert(let alert): press(key, onAlert: overlay, alert)
        case .list(let list): press(key, onList: overlay, list)
        case .prompt(let prompt): press(key, onPrompt: overlay, prompt)
        case .sheet(let request): press(key, onSheet: overlay, request, now: now)
        }
    }

    private mutating func press(_ key: Key, onAlert overlay: Overlay, _ alert: AlertRequest) -> [Effect] {
        let count = overlay.buttons(in: words).count
        let focus = overlay.interaction.focus
        if let step = key.focusStep, count > 1 || focus == nil {
            // With two buttons, a long text could otherwise not be read to its end.
            let goesRound = key == .down && focus == count
            let scrolling: [Effect] = goesRound ? [.scroll(overlay.serial, .pageDown, otherwise: nil)] : []
            return moveFocus(of: overlay, by: step, among: count) + scrolling
        }
        if key.activates, let choice = alert.outcome(choosing: focus) { return end(overlay, choice) }
        return key.scrolls ? [.scroll(overlay.serial, key, otherwise: nil)] : []
    }

    private mutating func press(_ key: Key, onSheet overlay: Overlay, _ request: SheetRequest, now: Double) -> [Effect]
    {
        if request.isPlayground, let effects = press(key, onPlayground: overlay, request, now: now) { return effects }
        let letsInputPass = overlays.sheets.count == 1 && request.isUndimmed && request.detent != .large
        let isAwaited = letsInputPass && devices.awaitedKeys.contains(.enter) && !overlay.focusesCloseButton
        switch key {
        case .escape: return perform(.dismissSheet, on: overlay.serial, now: now)
        case .enter where !isAwaited: return perform(.dismissSheet, on: overlay.serial, now: now)
        case .up, .down:
            // Someone who has only two or three buttons is shown what Enter does.
            overlays[overlay.serial]?.interaction.focus = PlaygroundControl.close.rawValue
            let detent: SheetDetent = key == .up ? .large : .medium
            return [.stateChanged, .scroll(overlay.serial, key, otherwise: .moveSheet(to: detent))]
        case .pageUp: return [.scroll(overlay.serial, key, otherwise: .moveSheet(to: .large))]
        case .pageDown: return [.scroll(overlay.serial, key, otherwise: .moveSheet(to: .medium))]
        case .home, .end: return [.scroll(overlay.serial, key, otherwise: nil)]
        default: return letsInputPass ? [.passOn(key)] : []
        }
    }
}

extension Key {
    var scrolls: Bool { [.up, .down, .pageUp, .pageDown, .home, .end].contains(self) }
}
