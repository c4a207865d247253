import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues

/// Picks a number by dragging a knob, or with the left and right keys.
///
/// With only two or three buttons, Enter takes hold of the knob, Up and Down move it, and Enter lets go.
public final class Slider: Control {
    /// The values at its ends.
    public var range: ClosedRange<Double> {
        didSet {
            guard range != oldValue else { return }
            value = value.clamped(to: range)
            setNeedsLayout()
        }
    }
    /// A person can pick only numbers that are so far apart, counted from the lower end. Nil allows any.
    public var step: Double?
    /// The number, which is clamped to ``range``.
    ///
    /// Setting it does not call ``onChange``.
    public var value: Double {
        didSet {
            value = value.clamped(to: range)
            setNeedsLayout(if: value, differsFrom: oldValue)
        }
    }
    /// Called each time that a person moves it.
    public var onChange: ((Double) -> Void)?
    /// Called when a person has let go of it at another value. This is the place to switch anything real.
    public var onCommit: ((Double) -> Void)?

    /// Gives the value in words, for ``accessibility``.
    package var format: (Double) -> String = { $0.decimalText }

    private static var ownSize: Size { Size(width: 160, height: 30) }
    private static var knobSize: Double { 22 }
    /// How much the knob grows while hardware buttons have hold of it.
    private static var heldScale: Double { 1.3 }

    /// Its value when a sideways drag began. Nil while no finger is moving it.
    private var valueAtTouch: Double?
    private var behavior: NumberBehavior = NumberBehavior() {
        didSet { setNeedsLayout(if: behavior, differsFrom: oldValue) }
    }
    private let groove: Layer = Layer()
    private let filled: Layer = Layer()
    private let knob: Knob = Knob()

    /// A slider of 160 × 30 points. A value outside the range is clamped to it.
    public init(
        value: Double = 0, in range: ClosedRange<Double> = 0...1, theme: Theme? = nil,
        onChange: ((Double) -> Void)? = nil
    ) {
        self.range = range
        self.value = value.clamped(to: range)
        self.onChange = onChange
        super.init(environment: Environment(ofWidgetWith: theme))
        reportsChanges = true
        frame = Rect(size: Self.ownSize)
        groove.fill = .color(.groove)
        groove.cornerRadius = 2
        filled.cornerRadius = 2
        sublayers = [groove, filled, knob]
    }

    /// Where the knob is. It differs from ``value`` while hardware buttons have hold of it.
    package var shownValue: Double { isFocused ? behavior.draft ?? value : value }
    package var isDragged: Bool { valueAtTouch != nil }

    private var numbers: NumberScale { NumberScale(range, step: step) }
    private var travel: Double { max(1, bounds.width - Self.knobSize) }

    /// A slider, with its number.
    public override var accessibility: Accessibility? { Accessibility(.slider, value: format(shownValue)) }

    /// Takes its look from the theme.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        groove.border = change.theme.controls.outline
        filled.fill = .color(change.theme.bar.color)
    }

    /// 160 × 30 points.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { Self.ownSize }

    /// Places the knob.
    public override func layout(in context: LayoutContext) {
        if !isFocused { behavior = NumberBehavior() }
        let x: Double = travel * ((shownValue - range.lowerBound) / numbers.span).clamped(to: 0...1)
        groove.frame = context.snapped(Rect(x: 0, y: bounds.height / 2 - 2, width: bounds.width, height: 4))
        filled.frame = Rect(x: 0, y: groove.frame.y, width: x + Self.knobSize / 2, height: groove.frame.height)
        knob.frame = Rect(x: x, y: (bounds.height - Self.knobSize) / 2, width: Self.knobSize, height: Self.knobSize)
        knob.scale = behavior.draft == nil ? 1 : Self.heldScale
        knob.show(isFocused: showsFocus, ringColor: themeInForce.bar.color)
    }

    /// Takes a horizontal drag, and leaves a vertical one to any scroll view around it.
    public override func wants(_ touch: Touch) -> Bool { !touch.isVerticalDrag }

    /// Follows a sideways drag, or goes to a tap. Until a touch is known to be either, it may yet be a scroll.
    ///
    /// If a drag is cancelled, the value goes back to what it was.
    public override func handle(_ touch: Touch) {
        behavior = NumberBehavior()
        if valueAtTouch == nil && touch.isHorizontalDrag { valueAtTouch = value }
        let start = valueAtTouch
        let wanted = numbers.nearest(
            to: range.lowerBound + numbers.span * (touch.location.x - Self.knobSize / 2) / travel)
        if touch.phase == .ended || touch.phase == .cancelled { valueAtTouch = nil }
        switch touch.phase {
        case .cancelled: move(to: start ?? value)
        case .ended: if start != nil || !touch.isDrag { commit(wanted, from: start ?? value) }
        case .began, .moved: if start != nil { move(to: wanted) }
        }
    }

    /// While it has the focus, Left and Right move it by its step, or by a twentieth if it has none.
    public override func handle(_ key: Key) -> Bool {
        guard receivesKeys, let action = behavior.handle(key, value: value, on: numbers) else { return false }
        if case .commit(let number) = action { commit(number, from: value) }
        return true
    }

    private func move(to wanted: Double) {
        guard wanted != value else { return }
        value = wanted
        onChange?(value)
    }

    private func commit(_ wanted: Double, from start: Double) {
        move(to: wanted)
        if value != start { onCommit?(value) }
    }
}
