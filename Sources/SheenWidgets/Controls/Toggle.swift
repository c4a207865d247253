import SheenLayers
import SheenRaster
import SheenValues

/// A switch that is on or off.
public final class Toggle: Control {
    /// Whether it is on.
    ///
    /// Setting it slides the knob, and does not call ``onChange``.
    public var isOn: Bool { didSet { $fraction.retarget(isOn ? 1 : 0, Timing(duration: 0.2)) } }
    /// Called when a person has switched it.
    public var onChange: ((Bool) -> Void)?

    package static var ownSize: Size { Size(width: 44, height: 26) }

    @Animated private var fraction: Double
    private let knob: Knob = Knob()

    /// A toggle of 44 × 26 points.
    public init(isOn: Bool = false, theme: Theme? = nil, onChange: ((Bool) -> Void)? = nil) {
        self.isOn = isOn
        self.onChange = onChange
        _fraction = Animated(wrappedValue: isOn ? 1 : 0)
        super.init(environment: Environment(ofWidgetWith: theme))
        reportsChanges = true
        frame = Rect(size: Self.ownSize)
        sizing = Sizing(width: Self.ownSize.width, height: Self.ownSize.height)
        sublayers = [knob]
    }

    /// A toggle, whose value is `on` or `off`.
    public override var accessibility: Accessibility? { Accessibility(.toggle, value: isOn ? "on" : "off") }

    /// Takes its look from the theme.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&$border) { $0.controls.outline }
    }

    /// Switches it, as a person does.
    public override func activate() {
        isOn.toggle()
        onChange?(isOn)
    }

    /// Advances the knob too.
    public override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_fraction)
    }

    /// Places the knob and tints the track.
    public override func layout(in context: LayoutContext) {
        cornerRadius = bounds.height / 2
        fill = .color(Color.groove.interpolated(to: theme.bar.color, by: fraction))
        // The focus ring is on the knob, where it shows whatever the background is.
        knob.show(isFocused: showsFocus, ringColor: theme.accent.darkened(by: 0.45))
        knob.frame = Rect(
            x: fraction * (bounds.width - bounds.height), y: 0, width: bounds.height, height: bounds.height
        )
        .inset(by: 2.5)
    }
}
