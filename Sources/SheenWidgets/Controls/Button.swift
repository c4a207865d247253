import SheenLayers

/// A push button. One that is prominent or has the focus stands out.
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
    /// On each side of the title, where there is room and where there is not.
    private static var padding: Double { 18 }
    private static var leastPadding: Double { 6 }
    private static var glareInsets: Insets { Insets(top: 0.7, leading: 1.5, trailing: 1.5) }
    private static var ringWidth: Double { 2 }
    private static var innerRingWidth: Double { 1.5 }
    /// From so many times the text's size on, the height has room for two lines.
    private static var twoLineHeight: Double { 2.4 }

    /// What it says.
    public var title: String
    /// Called when it is pressed and let go.
    public var action: (() -> Void)?
    /// Whether it has the theme's accent even without the focus, as a page's main button does.
    public var isProminent: Bool = false

    /// Whether a press shows. On a keyboard for a secret it would give the secret away.
    var showsPress: Bool = true
    let label: Label
    /// Always bold, so that the button's size does not change with the focus.
    private lazy var ruler: Label = Label(style: TextStyle(size: theme.controls.textSize, weight: .bold), lineLimit: 1)
    private let glare: Layer = Layer()
    private let innerRing: Layer = Layer()
    private var look: Look?

    /// A button of the theme's height. It is 160 points wide, or in a stack as wide as its title needs.
    public init(_ title: String, theme: Theme = .default, action: (() -> Void)? = nil) {
        self.title = title
        self.action = action
        label = Label(style: TextStyle(size: theme.controls.textSize, alignment: .center, lineSpacing: 1.15))
        super.init(theme: theme)
        frame = Rect(size: Size(width: Self.usualWidth, height: theme.controls.height))
        cornerRadius = theme.controls.cornerRadius
        glare.fill = .color(Color(grey: 1, alpha: theme.controls.gloss))
        innerRing.border = Border(.color(theme.controls.focusTextColor), width: Self.innerRingWidth)
        sublayers = [glare, innerRing, label]
    }

    /// Calls ``action``.
    public override func activate() { action?() }

    /// Its title on one line, at the theme's height.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        ruler.string = title
        return Size(
            width: ruler.measure(width: .infinity, in: context).width + 2 * Self.padding, height: theme.controls.height)
    }

    /// Shows its state.
    public override func layout(in context: LayoutContext) {
        let wanted: Look =
            isPressed && showsPress ? .pressed : hasKeys ? .focused : isFocused || isProminent ? .prominent : .plain
        if look != wanted { take(wanted) }
        let inset = context.snapped(Self.glareInsets)
        glare.frame = Rect(
            x: inset.leading, y: inset.top, width: bounds.width - inset.horizontal,
            height: context.snapped(bounds.height / 2 - Self.glareInsets.top))
        glare.cornerRadius = cornerRadius - 1
        innerRing.frame = bounds.inset(by: context.snapped(Self.ringWidth))
        innerRing.cornerRadius = cornerRadius - Self.ringWidth
        label.string = title
        label.lineLimit = bounds.height >= Self.twoLineHeight * label.style.size ? 2 : 1
        label.style.weight = isFocused || isProminent ? .bold : .regular
        label.frame = bounds.inset(by: Insets(sides: min(Self.leastPadding, bounds.width / 20), topAndBottom: 0))
    }

    private func take(_ wanted: Look) {
        let style: Theme.Controls = theme.controls
        let standsOut = wanted == .prominent || wanted == .focused
        look = wanted
        fill = Fill(wanted == .pressed ? style.pressedColors : standsOut ? style.focusColors : style.colors)
        border = standsOut ? Border(.color(style.focusRingColor), width: Self.ringWidth) : nil
        // Beside a prominent button, only a ring tells which has the focus.
        innerRing.isHidden = wanted != .focused || style.focusRingColor.alpha > 0
        glare.isHidden = !standsOut
        label.style.color =
            wanted == .pressed ? style.pressedTextColor : standsOut ? style.focusTextColor : style.textColor
    }
}
