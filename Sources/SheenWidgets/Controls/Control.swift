import SheenLayers

/// A layer that can be pressed, by a tap or with Enter or Space while it has the focus.
public class Control: Layer {
    /// Whether keys go to it.
    public var isFocused: Bool = false
    /// Whether a touch is down on it.
    public private(set) var isPressed: Bool = false

    let theme: Theme
    /// False where the layer around it acts on keys, and the focus is only shown here.
    var takesKeys: Bool = true

    init(theme: Theme) { self.theme = theme }

    func activate() {}

    /// Takes a touch, but leaves a drag to whatever scrolls around it.
    public override func wants(_ touch: Touch) -> Bool { touch.phase == .began }

    /// A press that slides off, or is cancelled, does nothing.
    public override func handle(_ touch: Touch) {
        let isOver: Bool = bounds.contains(touch.location)
        isPressed = isOver && (touch.phase == .began || touch.phase == .moved)
        if touch.phase == .ended && isOver { activate() }
    }

    /// Acts on Enter and Space while it has the focus.
    public override func handle(_ key: Key) -> Bool {
        guard isFocused, takesKeys, key.activates else { return false }
        activate()
        return true
    }

    /// A ring for controls that have no other way to show the focus.
    var focusRing: Border? { isFocused ? Border(.color(theme.sheet.titleColor), width: 1.5) : nil }
}
