import SheenBase
import SheenLayers
import SheenValues

// Finding and moving the focus. Which control has it is kept by a `Focus`.
extension Layer {
    /// The first control within this layer that has the focus and can be used.
    package final var focusedControl: Control? {
        guard takesInput else { return nil }
        if let control = self as? Control, control.isFocused { return control }
        return firstAmongFocusingSublayers { $0.focusedControl }
    }

    /// Takes the focus from any control within this layer.
    package final func removeFocus() {
        (self as? Control)?.isFocused = false
        for sublayer in sublayers { sublayer.removeFocus() }
    }

    /// Handles a key that no layer has used: moves the focus, or scrolls. False if there was nothing to do.
    /// - Parameter goesRound: Whether the focus goes from the last control to the first.
    final func navigate(with key: Key, goesRound: Bool = true) -> Bool {
        guard let step = key.focusStep else { return scrollContents(for: key) }
        // Scroll a view that has no controls first. Otherwise a device with two buttons could not show all of its text.
        if scrollViews.contains(where: { $0.focusableControls.isEmpty && $0.scroll(for: key) }) { return true }

        let controls = focusableControls
        guard !controls.isEmpty else { return false }
        let current = controls.firstIndex { $0.isFocused }
        // With no focus, it starts from what is in sight.
        let start = step > 0 ? controls.prefix { pacingView(around: $0)?.hasPassed($0) == true }.count - 1 : 0
        let index = current ?? start
        let following = (1...controls.count).lazy.map { index + $0 * step }
        guard let next = following.first(where: { !isCovered(controls[($0 + controls.count) % controls.count]) })
        else { return false }
        let target = controls[(next + controls.count) % controls.count]
        let (origin, wraps) = (current.map { controls[$0] }, !controls.indices.contains(next))
        let ahead = !wraps || (origin == nil && step < 0) ? target : nil
        let view = origin.flatMap(pacingView) ?? ahead.flatMap(pacingView)
        if view?.scroll(for: key, before: ahead) == true { return true }
        guard goesRound || next < controls.count else { return false }
        if ahead == nil && startOver(for: key, before: target) {
            origin?.isFocused = false
        } else {
            target.isFocused = true
        }
        return true
    }

    /// Presses the control whose shortcut a key is, unless the focused control uses the key. False if there is none.
    final func pressShortcut(_ key: Key) -> Bool {
        let focused = focusedControl
        guard focused?.textEntry?.isPicking != true,
            let control = usableLayers.compactMap({ $0 as? Control }).last(where: {
                $0.shortcut == key && !isCovered($0)
            })
        else { return false }
        guard focused?.handle(key) != true else { return true }
        // An Enter that follows typed digits is to submit them, and not to press a key that still has the focus.
        focused?.isFocused = false
        control.activate()
        return true
    }

    /// Scrolls the innermost scroll view around the focus, or else the first that has anywhere to go.
    final func scrollContents(for key: Key) -> Bool {
        let focused = focusedControl
        let around = scrollViews.reversed().filter { view in focused.map(view.contains) == true }
        return (around + scrollViews).contains { $0.scroll(for: key) }
    }

    final var hasFocusableControls: Bool { !focusableControls.isEmpty }

    /// For a focus that goes round: takes each scroll view that paces it back to the end that Up or Down starts from.
    /// - Returns: Whether that leaves the control out of sight, so that it is not its turn yet.
    private func startOver(for key: Key, before control: Control) -> Bool {
        let moved = scrollViews.filter { $0.pacesFocus && $0.startOver(for: key, unlessShowing: control) }
        return moved.contains { $0.contains(control) }
    }

    /// The innermost scroll view around a control that paces the focus.
    private func pacingView(around control: Control) -> ScrollView? {
        guard let inner = sublayers.first(where: { $0.contains(control) }) else { return nil }
        return inner.pacingView(around: control) ?? (self as? ScrollView).flatMap { $0.pacesFocus ? $0 : nil }
    }

    private var scrollViews: [ScrollView] {
        usableLayers.compactMap { $0 as? ScrollView }.filter { $0.isScrolledByKeys }
    }

    package final var focusableControls: [Control] {
        // The sort is stable, so controls with equal numbers stay in the order of the layers.
        usableLayers.compactMap { $0 as? Control }.filter { $0.isFocusable }.ordered { $0.focusOrder < $1.focusOrder }
    }

    /// This layer and its descendants, without those that are hidden, invisible, disabled or in another focus scope.
    private var usableLayers: [Layer] {
        takesInput ? [self] + sublayers.filter { $0.focusScope == nil }.flatMap { $0.usableLayers } : []
    }
}
