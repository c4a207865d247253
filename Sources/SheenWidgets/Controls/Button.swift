import SheenLayers
import SheenRaster
import SheenText
import SheenValues

/// A push button, which stands out if it is prominent or has the focus.
///
/// ```swift
/// let next = Button("Continue") { showNextPage() }
/// next.isProminent = true
/// next.isEnabled = false
/// ```
public final class Button: Control {
    private enum Look {
        case plain, prominent, focused, pressed
    }

    private static var usualWidth: Double { 160 }
    /// The points on each side of the title: the usual padding, and the padding in a button that is short of room.
    private static var padding: Double { 18 }
    private static var leastPadding: Double { 6 }
    private static var glareInsets: Insets { Insets(top: 0.7, leading: 1.5, trailing: 1.5) }
    private static var ringWidth: Double { 2 }
    private static var innerRingWidth: Double { 1.5 }
    private static var iconSide: Double { 22 }

    /// What it says.
    public var title: String { didSet { setNeedsLayout(if: title, differsFrom: oldValue) } }
    /// Called when it is pressed and let go.
    public var action: (() -> Void)?
    /// Whether it has the theme's accent even without the focus, as a page's main button does.
    public var isProminent: Bool = false { didSet { setNeedsLayout(if: isProminent, differsFrom: oldValue) } }
    /// Whether it is red, as a button that deletes something is.
    public var isDestructive: Bool = false { didSet { if isDestructive != oldValue { look = nil } } }

    /// Shown in place of the title.
    package var icon: IconLayer? {
        didSet {
            sublayers = [glare, innerRing, icon ?? label]
            look = nil
        }
    }
    /// Whether a press shows. On a keyboard for a secret it would give the secret away.
    var showsPress: Bool = true { didSet { setNeedsLayout(if: showsPress, differsFrom: oldValue) } }
    /// The title's font size, in points.
    var textSize: Double {
        get { label.style.size }
        set {
            setNeedsLayout(if: newValue, differsFrom: label.style.size)
            label.style.size = newValue
        }
    }
    let label: Label
    /// A label that only measures the title. It is always bold, so that the button's size does not change with the
    /// focus.
    private lazy var ruler: Label = Label(style: TextStyle(weight: .bold, lineSpacing: label.style.lineSpacing))
    private let glare: Layer = Layer()
    private let innerRing: Layer = Layer()
    private var look: Look? { didSet { if look == nil { setNeedsLayout() } } }

    /// A button of the theme's height. It is 160 points wide, or in a stack as wide as its title needs.
    public init(_ title: String, theme: Theme? = nil, action: (() -> Void)? = nil) {
        self.title = title
        self.action = action
        label = Label(style: TextStyle(alignment: .center, lineSpacing: 1.15))
        super.init(environment: Environment(ofWidgetWith: theme))
        reportsChanges = true
        frame = Rect(size: bounds.size)
        label.shrinksToFit = true
        sublayers = [glare, innerRing, label]
    }

    /// A button, by its title.
    public override var accessibility: Accessibility? { Accessibility(.button, title) }

    /// Takes its look from the theme.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&$bounds) { Rect(size: Size(width: Self.usualWidth, height: $0.controls.height)) }
        change.follow(&$cornerRadius) { $0.controls.cornerRadius }
        change.follow(&label.style.size) { $0.controls.textSize }
        if change.hasNewTheme { look = nil }
    }

    /// Calls ``action``.
    public override func activate() { action?() }

    /// Its title on one line, at the theme's height.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let height = theme.controls.height
        return Size(
            width: icon == nil ? titleSize(within: .infinity, in: context).width + 2 * Self.padding : 1.2 * height,
            height: height)
    }

    /// That of its title.
    public override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        let top = (theme.controls.height - titleSize(within: .infinity, in: context).height) / 2
        return ruler.firstBaseline(width: .infinity, in: context).map { context.snapped(top) + $0 }
    }

    /// Shows its state.
    public override func layout(in context: LayoutContext) {
        // On a button that stands out anyway, only a ring tells that it has the focus.
        let hasRing = receivesKeys || (showsFocus && (isProminent || isDestructive))
        let standsOut = showsFocus || isProminent || isDestructive
        let wanted: Look = isPressed && showsPress ? .pressed : hasRing ? .focused : standsOut ? .prominent : .plain
        if look != wanted { take(wanted) }
        let inset = context.snapped(Self.glareInsets)
        glare.frame = Rect(
            x: inset.leading, y: inset.top, width: bounds.width - inset.horizontal,
            height: context.snapped(bounds.height / 2 - Self.glareInsets.top))
        glare.cornerRadius = cornerRadius - 1
        innerRing.frame = bounds.inset(by: context.snapped(Self.ringWidth))
        innerRing.cornerRadius = cornerRadius - Self.ringWidth
        label.string = title
        label.style.weight = standsOut ? .bold : .regular
        label.frame = bounds.inset(by: Insets(sides: Self.sideInset(for: bounds.width, in: context), topAndBottom: 0))
        icon?.center(in: bounds, side: min(Self.iconSide, 0.8 * bounds.height, bounds.width))
    }

    /// The room that its title takes in bold, if the button is so wide.
    func titleSize(within width: Double, in context: LayoutContext) -> Size {
        ruler.string = title
        ruler.style.size = label.style.size
        return ruler.measure(width: width - 2 * Self.sideInset(for: width, in: context), in: context)
    }

    private static func sideInset(for width: Double, in context: LayoutContext) -> Double {
        width < 80 ? context.unscaledPoint : min(leastPadding, width / 20)
    }

    private func take(_ wanted: Look) {
        var style: Theme.Controls = theme.controls
        if isDestructive { style.makeDestructive() }
        let standsOut = wanted == .prominent || wanted == .focused
        let ink = wanted == .pressed ? style.pressedTextColor : standsOut ? style.focusTextColor : style.textColor
        look = wanted
        fill = Fill(wanted == .pressed ? style.pressedColors : standsOut ? style.focusColors : style.colors)
        border = standsOut ? Border(.color(style.focusRingColor), width: Self.ringWidth) : nil
        innerRing.border = Border(.color(style.focusTextColor), width: Self.innerRingWidth)
        innerRing.isHidden = wanted != .focused || (style.focusRingColor.alpha > 0 && receivesKeys)
        glare.isHidden = !standsOut
        glare.fill = .color(Color(grey: 1, alpha: style.gloss))
        label.style.color = ink
        icon?.stroke?.fill = .color(ink)
    }
}

extension Theme.Controls {
    fileprivate mutating func makeDestructive() {
        focusColors = [destructiveColor, destructiveColor.darkened(by: 0.18)]
        pressedColors = [destructiveColor.darkened(by: 0.35)]
        focusTextColor = .white
        pressedTextColor = .white
        focusRingColor = .clear
        // The full gloss would take too much contrast from the title.
        gloss /= 2
    }
}
