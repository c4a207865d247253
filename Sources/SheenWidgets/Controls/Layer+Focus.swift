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
        let index = controls.firstIndex { $0.isFocused } ?? (step > 0 ? -1 : 0)
        let following = (1...controls.count).lazy.map { index + $0 * step }
        guard
            let next = following.first(where: { !isCovered(controls[($0 + controls.count) % controls.count]) }),
            goesRound || next < controls.count
        else { return false }
        controls[(next + controls.count) % controls.count].isFocused = true
        return true
    }

    /// Scrolls the innermost scroll view around the focus, or else the first that has anywhere to go.
    final func scrollContents(for key: Key) -> Bool {
        let focused = focusedControl
        let around = scrollViews.reversed().filter { view in focused.map(view.contains) == true }
        return (around + scrollViews).contains { $0.scroll(for: key) }
    }

    final var hasFocusableControls: Bool { !focusableControls.isEmpty }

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
