import SheenLayers

// The focus is kept by the controls alone, so a layer can come and go with no one to be told.
extension Layer {
    /// The first control within this layer that has the focus and can be used.
    package final var focusedControl: Control? {
        guard takesInput else { return nil }
        if let control = self as? Control, control.isFocused { return control }
        for sublayer in sublayers {
            if let found = sublayer.focusedControl { return found }
        }
        return nil
    }

    /// Gives the focus to one control, or to none, and takes it from all others within this layer.
    package final func focus(_ control: Control?) {
        removeFocus()
        if control?.isEnabled == true { control?.isFocused = true }
    }

    /// Does what a key means if no layer has used it: moves the focus, or scrolls. False if there was nothing to do.
    /// - Parameter goesRound: Whether the focus goes from the last control to the first.
    final func navigate(with key: Key, goesRound: Bool = true) -> Bool {
        let focused = focusedControl
        let scrollViews = usableLayers.compactMap { $0 as? ScrollView }.filter { $0.takesKeys }
        // The innermost one around the focus comes first.
        let around = scrollViews.reversed().filter { view in focused.flatMap { view.frame(of: $0) } != nil }
        guard let step = key.focusStep else { return (around + scrollViews).contains { $0.scroll(for: key) } }
        // With no control to go to, a text could otherwise not be read to its end with two buttons.
        if scrollViews.contains(where: { $0.focusableControls.isEmpty && $0.scroll(for: key) }) { return true }

        let controls = focusableControls
        guard !controls.isEmpty else { return false }
        let index = controls.firstIndex { $0 === focused } ?? (step > 0 ? -1 : 0)
        let following = (1...controls.count).lazy.map { index + $0 * step }
        guard
            let next = following.first(where: { !isCovered(controls[($0 + controls.count) % controls.count]) }),
            goesRound || next < controls.count
        else { return false }
        focus(controls[(next + controls.count) % controls.count])
        return true
    }

    final var hasFocusableControls: Bool { !focusableControls.isEmpty }

    private var focusableControls: [Control] {
        // The sort is stable.
        usableLayers.compactMap { $0 as? Control }.filter { $0.takesKeys }.ordered { $0.focusOrder < $1.focusOrder }
    }

    /// This layer and all within it, but for what is hidden, invisible or disabled.
    private var usableLayers: [Layer] {
        takesInput ? [self] + sublayers.flatMap { $0.usableLayers } : []
    }

    private func removeFocus() {
        if let control = self as? Control, control.takesKeys { control.isFocused = false }
        for sublayer in sublayers { sublayer.removeFocus() }
    }
}
