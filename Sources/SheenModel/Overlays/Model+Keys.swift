import SheenBehaviors
import SheenProtocol
import SheenValues

// Gives a key to an overlay's behaviour, stores the updated behaviour, and turns its action into effects.
extension Model {
    mutating func press(_ key: Key, on serial: Overlay.Serial, now: Double) -> [Effect] {
        guard let overlay = overlays[serial] else { return [] }
        if key == .escape && overlay.traits.reportsEscape {
            return end(overlay, .cancelled(Cancellation.escaped.rawValue))
        }
        switch (overlay.request, overlay.behavior) {
        case (.alert(let request), .alert(var alert)):
            let action = alert.handle(key)
            overlays[serial]?.behavior = .alert(alert)
            switch action {
            case .choose(let index): return request.outcome(choosing: index).map { end(overlay, $0) } ?? []
            case .showFocus(let scrollingKey): return showFocus(of: serial, scrollingText: scrollingKey)
            case .scrollText(let key): return [.scroll(serial, key, otherwise: nil)]
            case nil: return []
            }
        case (.list(let request), .list(var list)):
            var changed = overlay
            let action = list.handle(key, items: request.items)
            changed.behavior = .list(list)
            overlays[serial] = changed
            switch action {
            case .press(let button): return press(button, of: changed)
            case .showFocus(let scrollingKey): return showFocus(of: serial, scrollingText: scrollingKey)
            case nil: return changed.behavior == overlay.behavior ? [] : [.stateChanged]
            }
        case (_, .prompt(var prompt)):
            let action = prompt.handle(key, on: keyboardLayout)
            return perform(action, leaving: prompt, in: overlay)
        case (.sheet(let request), .sheet(let sheet, let control)):
            let used = request.isPlayground ? press(key, onPlayground: overlay, request, sheet, control, now: now) : nil
            return used ?? press(key, onSheet: overlay, request, sheet, control, now: now)
        default: return []
        }
    }

    mutating func perform(_ action: PromptBehavior.Action?, leaving prompt: PromptBehavior, in overlay: Overlay)
        -> [Effect]
    {
        overlays[overlay.serial]?.behavior = .prompt(prompt)
        switch action {
        case .edit(let key): return [.edit(overlay.serial, key), .stateChanged]
        case .press(let button): return press(button, of: overlay)
        case .scrollText(let key): return [.scroll(overlay.serial, key, otherwise: nil)]
        case nil: return [.stateChanged]
        }
    }

    mutating func showFocus(of serial: Overlay.Serial, scrollingText key: Key? = nil) -> [Effect] {
        overlays[serial]?.scrollToFocus()
        return [.stateChanged] + (key.map { [.scroll(serial, $0, otherwise: nil)] } ?? [])
    }

    private mutating func press(
        _ key: Key, onSheet overlay: Overlay, _ request: SheetRequest, _ behavior: SheetBehavior,
        _ control: PlaygroundControl?, now: Double
    ) -> [Effect] {
        let letsInputPass = overlays.sheets.count == 1 && request.isUndimmed && request.detent != .large
        var situation = SheetBehavior.Situation(isModal: !letsInputPass)
        situation.isEnterTaken = letsInputPass && devices.awaitedKeys.contains(.enter)
        var sheet = behavior
        let action = sheet.handle(key, in: situation)
        overlays[overlay.serial]?.behavior = .sheet(sheet, control: control)
        switch action {
        case .dismiss: return perform(.dismissSheet, on: overlay.serial, now: now)
        case .scroll(let key, let detent):
            return [.stateChanged, .scroll(overlay.serial, key, otherwise: detent.map { .moveSheet(to: $0) })]
        case .passOn: return [.passOn(key)]
        case nil: return []
        }
    }
}
