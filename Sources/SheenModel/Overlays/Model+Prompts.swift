// What keys do to a prompt. With only two or three buttons, the focus goes through the keys on the screen.
extension Model {
    /// The layout that the keyboard on the screen starts with.
    package var keyboardLayout: KeyboardLayout {
        .first(
            chosen: configuration.keyboardLayout ?? language?.keyboardLayout, console: devices.consoleLayout,
            otherwise: words.language.keyboardLayout)
    }

    package func focusedCap(of overlay: Overlay) -> KeyCap? {
        guard let focus = overlay.interaction.focus else { return nil }
        return caps(of: overlay).dropFirst(focus - 1).first
    }

    mutating func press(_ key: Key, onPrompt overlay: Overlay, _ prompt: PromptRequest) -> [Effect] {
        switch key {
        case .enter: return focusedCap(of: overlay).map { press($0, onPrompt: overlay, prompt) } ?? submit(overlay)
        case .tab: return press(KeyCap.reveal, onPrompt: overlay, prompt)
        case .up, .down, .left, .right:
            // A stray arrow must not make Enter type something for a person who has a keyboard.
            let isWanted = overlay.interaction.focus != nil || key == .up || key == .down
            guard isWanted, !overlay.interaction.hasTyped, let step = key.focusStep else { return [] }
            return moveFocus(of: overlay, by: step, among: caps(of: overlay).count)
        case .character, .backspace, .clear:
            overlays[overlay.serial]?.interaction.hasTyped = true
            overlays[overlay.serial]?.interaction.focus = nil
            return type(key, into: overlay, prompt)
        default: return key.scrolls ? [.scroll(overlay.serial, key, otherwise: nil)] : []
        }
    }

    /// A key on the screen, by a tap or through the focus.
    mutating func press(_ cap: KeyCap, onPrompt overlay: Overlay, _ prompt: PromptRequest) -> [Effect] {
        if cap == .key(.enter) { return submit(overlay) }
        if cap == .key(.escape) { return decline(overlay) }
        if case .extra(let number) = cap { return press(extraButton: number, of: overlay) }
        var changed = overlay
        if cap == .reveal { changed.interaction.isRevealed = prompt.isSecret && !overlay.interaction.isRevealed }
        let key = changed.interaction.keyboardPage.press(cap, from: keyboardLayout)
        // On another page, the same key has another place.
        if let focused = focusedCap(of: overlay) {
            changed.interaction.focus = (caps(of: changed).firstIndex(of: focused) ?? 0) + 1
        }
        overlays[overlay.serial] = changed
        return key.map { type($0, into: overlay, prompt) } ?? [.stateChanged]
    }

    private func type(_ key: Key, into overlay: Overlay, _ prompt: PromptRequest) -> [Effect] {
        if case .character = key, prompt.takesOnlyDigits, !KeyCap.digits.contains(.key(key)) { return [.stateChanged] }
        return [.edit(overlay.serial, key), .stateChanged]
    }

    /// In the order of the focus.
    private func caps(of overlay: Overlay) -> [KeyCap] {
        guard case .prompt(let prompt) = overlay.request else { return [] }
        let keys =
            prompt.takesOnlyDigits
            ? KeyCap.digits + [.key(.backspace)]
            : overlay.interaction.keyboardPage.rows(from: keyboardLayout).flatMap { $0 }
        let reveal: [KeyCap] = prompt.isSecret ? [.reveal] : []
        let cancel: [KeyCap] = prompt.buttons.allowsCancelling ? [.key(.escape)] : []
        return keys + reveal + prompt.buttons.extras.indices.reversed().map { .extra($0 + 1) } + cancel + [.key(.enter)]
    }
}
