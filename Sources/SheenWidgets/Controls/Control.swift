import SheenLayers
import SheenRaster
import SheenValues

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
    package static var disabledOpacity: Double { 0.4 }

    /// Whether keys go to it. Setting it takes the focus from the other controls of the same page, sheet or dialog.
    public final var isFocused: Bool {
        get { claim != nil && (inherited.focus.map { $0.holder === claim } ?? true) }
        set {
            guard newValue || claim != nil else { return }
            claim = newValue ? Focus.Claim(by: self) : nil
            setNeedsLayout()
            if newValue { inherited.focus?.holder = claim }
        }
    }
    /// Whether a touch is down on it.
    public private(set) final var isPressed: Bool = false {
        didSet { setNeedsLayout(if: isPressed, differsFrom: oldValue) }
    }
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
    /// The theme that it has been given, or else the one that it inherits.
    public final var theme: Theme {
        get { themeInForce }
        set { environment.theme = newValue }
    }

    /// Makes the control look focused. It is for a dialog or sheet that tracks the focus among its parts by itself.
    package final var isHighlighted: Bool = false {
        didSet { setNeedsLayout(if: isHighlighted, differsFrom: oldValue) }
    }

    /// Nil unless text is typed into this control. A cast to `TextField` would do, but Embedded Swift cannot link a
    /// cast to a class that the program never makes.
    var textEntry: TextEntry? { nil }

    /// A key that presses it while it does not have the focus.
    var shortcut: Key? { nil }

    /// Whether Tab stops at it.
    var isFocusable: Bool { true }
    /// The control's token for `Focus`. It is set when the control asks for the focus, perhaps before it is on a
    /// screen.
    private var claim: Focus.Claim?

    /// A control with no size and no look of its own, which inherits what that environment does not set.
    public init(environment: Environment = Environment()) {
        super.init()
        start(in: environment)
    }

    /// A control with no size and no look of its own, which has that theme instead of inheriting one.
    public init(theme: Theme) {
        super.init()
        start(in: Environment(ofWidgetWith: theme))
    }

    /// Keeps the focus if the control has moved to another page, sheet or dialog.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard let claim, change.new.focus !== change.old?.focus else { return }
        if change.old?.focus.map({ $0.holder === claim }) ?? true { change.new.focus?.holder = claim }
    }

    /// A button, by the texts within it.
    open override var accessibility: Accessibility? { Accessibility(.button) }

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
        guard receivesKeys, key.activates else { return false }
        activate()
        return true
    }

    /// A border for a control that has no other way to show the focus. Nil while it does not have it.
    public final var focusRing: Border? { showsFocus ? Border(.color(theme.accent), width: 2.5) : nil }

    package final var showsFocus: Bool { isFocused || isHighlighted }
    final var receivesKeys: Bool { isFocused && isEnabled && !isHandlingScannedKey }
}
