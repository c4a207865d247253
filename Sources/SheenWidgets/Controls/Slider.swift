import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// Picks a number by dragging a knob, or with the left and right keys.
public final class Slider: Control {
    /// The values at its ends.
    public let range: ClosedRange<Double>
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

    private static var ownSize: Size { Size(width: 160, height: 30) }
    private static var knobSize: Double { 22 }

    /// Its value when a sideways drag began. Nil while no finger is moving it.
    private var valueAtTouch: Double?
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

    private var span: Double { range.upperBound - range.lowerBound }
    private var travel: Double { max(1, bounds.width - Self.knobSize) }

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
        let x: Double = travel * ((value - range.lowerBound) / span).clamped(to: 0...1)
        groove.frame = context.snapped(Rect(x: 0, y: bounds.height / 2 - 2, width: bounds.width, height: 4))
        filled.frame = Rect(x: 0, y: groove.frame.y, width: x + Self.knobSize / 2, height: groove.frame.height)
        knob.frame = Rect(x: x, y: (bounds.height - Self.knobSize) / 2, width: Self.knobSize, height: Self.knobSize)
        knob.show(isFocused: showsFocus, ringColor: themeInForce.bar.color)
    }

    /// Takes a horizontal drag, and leaves a vertical one to any scroll view around it.
    public override func wants(_ touch: Touch) -> Bool { !touch.isVerticalDrag }

    /// Follows a sideways drag, or goes to a tap. Until a touch is known to be either, it may yet be a scroll.
    ///
    /// If a drag is cancelled, the value goes back to what it was.
    public override func handle(_ touch: Touch) {
        if valueAtTouch == nil && touch.isDrag && !touch.isVerticalDrag { valueAtTouch = value }
        let start = valueAtTouch
        if touch.phase == .ended || touch.phase == .cancelled { valueAtTouch = nil }
        if touch.phase == .cancelled {
            move(to: start ?? value)
        } else if start != nil || (touch.phase == .ended && !touch.isDrag) {
            move(to: range.lowerBound + span * (touch.location.x - Self.knobSize / 2) / travel)
        }
    }

    /// Steps by a twentieth while it has the focus.
    public override func handle(_ key: Key) -> Bool {
        guard receivesKeys, key == .left || key == .right else { return false }
        move(to: value + span / (key == .left ? -20 : 20))
        return true
    }

    private func move(to wanted: Double) {
        guard wanted.clamped(to: range) != value else { return }
        value = wanted
        onChange?(value)
    }
}
