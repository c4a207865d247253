import SheenBase
import SheenBehaviors
import SheenProtocol
import SheenValues

// What a person does to overlays. Each one's behaviour says what a key means, and the model carries that out, so a
// question can be answered with no display.
extension Model {
    /// The layout that the keyboard on the screen starts with.
    package var keyboardLayout: KeyboardLayout {
        .first(
            chosen: configuration.keyboardLayout ?? language?.keyboardLayout, console: devices.consoleLayout,
            otherwise: words.language.keyboardLayout)
    }

    /// Makes the key guard ignore keys for a moment whenever another overlay has come to the front.
    mutating func followKeyTarget(now: Double) {
        let target = overlays.front?.serial
        if target != keyTarget { keyGuard.noteNewTarget(at: now) }
        keyTarget = target
    }

    /// Gives a key to the front overlay, unless the key guard judges that it was not meant for that overlay.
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
        case .choose(let index, let title): return choose(index, titled: title, in: overlay)
        case .pressButton(let button): return press(button, of: overlay)
        case .press(let cap):
            guard case .prompt(var prompt) = overlay.behavior else { break }
            let action = prompt.press(cap, on: keyboardLayout)
            return perform(action, leaving: prompt, in: overlay)
        case .placeCaret(let charactersAfter):
            return [.placeCaret(serial, charactersAfter: charactersAfter), .stateChanged]
        case .scroll(let area, let position): overlays[serial]?.scrollPositions[area.rawValue] = position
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

    /// Opens a sheet for the person at the screen, owned by the daemon's user. At the limit of sheets, nothing happens.
    mutating func openOwnSheet(_ request: SheetRequest, id: String) {
        guard overlays.sheets.count < Limit.sheets else { return }
        overlays.add(.sheet(request), id: id, owner: configuration.user, deadline: nil)
    }

    /// A tap on an alert's button or a list's row.
    private mutating func choose(_ index: Int, titled title: String, in overlay: Overlay) -> [Effect] {
        switch (overlay.request, overlay.behavior) {
        case (.list(let request), .list(var list)):
            guard request.items.indices.contains(index - 1), request.title(of: index) == title else { break }
            list.tick(index)
            overlays[overlay.serial]?.behavior = .list(list)
        case (.alert(let request), _):
            guard let choice = request.outcome(choosing: index), overlay.buttons(in: words)[index - 1] == title else {
                break
            }
            return end(overlay, choice)
        default: break
        }
        return [.stateChanged]
    }

    /// Does nothing if the question has no such button.
    mutating func press(_ button: QuestionButton, of overlay: Overlay) -> [Effect] {
        var outcome: Outcome?
        switch (overlay.request, overlay.behavior) {
        case (.list(let request), .list(let list)) where list.buttons.contains(button):
            switch button {
            case .ok: outcome = request.outcome(ticking: list.ticks)
            case .cancel: outcome = .declined
            case .extra(let number): outcome = request.outcome(ofExtraButton: number, after: list)
            }
        case (_, .prompt(let prompt)) where prompt.buttons.contains(button):
            switch button {
            case .ok: outcome = .submitted(overlay.serial)
            case .cancel: outcome = .declined
            case .extra(let number): outcome = .extraButton(number, .submitted(overlay.serial))
            }
        default: break
        }
        return outcome.map { end(overlay, $0) } ?? [.stateChanged]
    }
}
