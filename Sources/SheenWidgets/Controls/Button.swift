import SheenLayers

/// A push button. The one with the focus stands out.
public final class Button: Control {
    private enum Look {
        case plain, focused, pressed
    }

    /// What it says.
    public var title: String
    /// Called when it is pressed and let go.
    public var action: (() -> Void)?

    /// Whether a press shows. On a keyboard for a secret it would give the secret away.
    var showsPress: Bool = true
    let label: Label
    private let glare: Layer = Layer()
    private var look: Look?

    /// A button of the theme's height.
    public init(_ title: String, theme: Theme = .default, action: (() -> Void)? = nil) {
        self.title = title
        self.action = action
        label = Label(style: TextStyle(size: theme.controls.textSize, alignment: .center, lineSpacing: 1.15))
        super.init(theme: theme)
        frame = Rect(x: 0, y: 0, width: 160, height: theme.controls.height)
        cornerRadius = theme.controls.cornerRadius
        glare.fill = .color(Color(grey: 1, alpha: theme.controls.gloss))
        sublayers = [glare, label]
    }

    override func activate() { action?() }

    /// Shows its state.
    public override func layout(in context: LayoutContext) {
        let wanted: Look = isPressed && showsPress ? .pressed : isFocused ? .focused : .plain
        if look != wanted { take(wanted) }
        let edge = context.snapped(1.5)
        let margin = min(6, bounds.width / 20)
        glare.frame = Rect(
            x: edge, y: context.snapped(0.7), width: bounds.width - 2 * edge,
            height: context.snapped(bounds.height / 2 - 0.7))
        glare.cornerRadius = cornerRadius - 1
        label.string = title
        label.lineLimit = bounds.height >= 2.4 * label.style.size ? 2 : 1
        label.frame = Rect(x: margin, y: 0, width: bounds.width - 2 * margin, height: bounds.height)
    }

    private func take(_ wanted: Look) {
        let style: Theme.Controls = theme.controls
        look = wanted
        fill = Fill(wanted == .pressed ? style.pressedColors : wanted == .focused ? style.focusColors : style.colors)
        border = wanted == .focused ? Border(.color(style.focusRingColor), width: 2) : nil
        glare.isHidden = wanted != .focused
        label.style.color =
            wanted == .pressed ? style.pressedTextColor : wanted == .focused ? style.focusTextColor : style.textColor
        label.style.weight = isFocused ? .bold : .regular
    }
}
