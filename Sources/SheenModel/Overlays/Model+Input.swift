// What a person does to overlays. Keys are handled here and not by widgets, so a question can be answered with no display.
extension Model {
    /// Gives a key to the top overlay.
    mutating func press(_ key: Key, now: Double) -> [Effect] {
        guard let overlay = overlays.question ?? overlays.sheets.last else {
            return key == .escape ? openDetails() : [.passOn(key)]
        }
        return press(key, on: overlay, now: now)
    }

    /// A view may be a moment behind the model, so the gesture may be on an overlay that has gone or changed.
    mutating func perform(_ gesture: Gesture, on serial: Overlay.Serial, now: Double) -> [Effect] {
        guard let overlay = overlays[serial] else { return [] }
        switch gesture {
        case .choose(let index, let title):
            let seen = Outcome.chosen(index: index, title: title, timedOut: false)
            if outcome(choosing: index, of: overlay) == seen { return end(overlay, seen) }
        case .press(let key): return press(key, on: overlay, now: now)
        case .turnKeyboard(let page): overlays[serial]?.interaction.keyboardPage = page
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
        overlays[overlay.serial]?.interaction.moveFocus(to: next)
        return [.stateChanged]
    }

    private mutating func press(_ key: Key, on overlay: Overlay, now: Double) -> [Effect] {
        switch overlay.request {
        case .alert: press(key, onAlert: overlay)
        case .prompt: press(key, onPrompt: overlay)
        case .sheet(let request): press(key, onSheet: overlay, request, now: now)
        }
    }

    private mutating func press(_ key: Key, onAlert overlay: Overlay) -> [Effect] {
        let count = overlay.choices(in: words).count
        if let step = key.focusStep, count > 1 { return moveFocus(of: overlay, by: step, among: count) }
        if key.activates, let choice = outcome(choosing: overlay.interaction.focus ?? 1, of: overlay) {
            return end(overlay, choice)
        }
        return key.scrolls ? [.scroll(overlay.serial, key, otherwise: nil)] : []
    }

    private mutating func press(_ key: Key, onPrompt overlay: Overlay) -> [Effect] {
        switch key {
        case .enter: end(overlay, .submitted(overlay.serial))
        case .escape: end(overlay, .declined)
        default: [.edit(overlay.serial, key), .stateChanged]
        }
    }

    private mutating func press(_ key: Key, onSheet overlay: Overlay, _ request: SheetRequest, now: Double) -> [Effect]
    {
        if request.isPlayground, let effects = press(key, onPlayground: overlay, request, now: now) { return effects }
        switch key {
        case .escape: return perform(.dismissSheet, on: overlay.serial, now: now)
        case .up, .pageUp: return [.scroll(overlay.serial, key, otherwise: .moveSheet(to: .large))]
        case .down, .pageDown: return [.scroll(overlay.serial, key, otherwise: .moveSheet(to: .medium))]
        case .home, .end: return [.scroll(overlay.serial, key, otherwise: nil)]
        default:
            let letsInputPass = overlays.sheets.count == 1 && request.isUndimmed && request.detent != .large
            return letsInputPass ? [.passOn(key)] : []
        }
    }
}

extension Key {
    fileprivate var scrolls: Bool { [.up, .down, .pageUp, .pageDown, .home, .end].contains(self) }
}
