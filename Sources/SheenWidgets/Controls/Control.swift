import SheenLayers

/// A layer that can be pressed, by a tap or with Enter or Space while it has the focus.
///
/// Tab and the arrow keys move the focus among the controls of a page, a sheet or a dialog. A subclass overrides
/// ``activate()``, and shows ``isPressed`` and ``isFocused`` in its layout:
///
/// ```swift
/// final class Swatch: Control {
///     var onPick: (() -> Void)?
///
///     override func activate() { onPick?() }
///     override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { Size(width: 44, height: 44) }
///
///     override func layout(in context: LayoutContext) {
///         scale = isPressed ? 0.9 : 1
///         border = focusRing
///     }
/// }
/// ```
open class Control: Layer {
    private static var disabledOpacity: Double { 0.4 }

    /// Whether keys go to it. Setting a screen's `focusedControl` also takes the focus from the others.
    public final var isFocused: Bool = false
    /// Whether a touch is down on it.
    public private(set) final var isPressed: Bool = false
    /// A disabled control takes no touches, keys or focus. Setting this also sets its opacity, to 1 or to 0.4.
    public final var isEnabled: Bool {
        get { acceptsInput }
        set {
            guard newValue != acceptsInput else { return }
            acceptsInput = newValue
            opacity = newValue ? 1 : Self.disabledOpacity
            isPressed = false
            isFocused = false
        }
    }
    /// Tab visits controls with a lower number first, and those with equal numbers in the order of the layers.
    public final var focusOrder: Int = 0
    /// The theme that it was made with.
    public final let theme: Theme

    /// False where the layer around it acts on keys, and the focus is only shown here.
    final var takesKeys: Bool = true

    /// A control with no size and no look of its own.
    public init(theme: Theme = .default) { self.theme = theme }

    /// Called when it has been pressed. It does nothing unless it is overridden.
    open func activate() {}

    /// Takes a touch, but leaves a drag to whatever scrolls around it.
    open override func wants(_ touch: Touch) -> Bool { touch.phase == .began }

    /// A press that slides off, or is cancelled, does nothing.
    open override func handle(_ touch: Touch) {
        let isOver: Bool = isEnabled && bounds.contains(touch.location)
        isPressed = isOver && (touch.phase == .began || touch.phase == .moved)
        if touch.phase == .ended && isOver { activate() }
    }

    /// Acts on Enter and Space while it has the focus.
    open override func handle(_ key: Key) -> Bool {
        guard hasKeys, key.activates else { return false }
        activate()
        return true
    }

    /// A border for a control that has no other way to show the focus. Nil while it does not have it.
    public final var focusRing: Border? { isFocused ? Border(.color(theme.accent), width: 2.5) : nil }

    final var hasKeys: Bool { isFocused && takesKeys && isEnabled && !isHandlingScannedKey }
}
