import SheenLayers

/// A prompt's text field, with an eye that reveals a secret. It can shake.
final class EntryField: Layer {
    private static var shaking: Timing { Timing(duration: 0.45, curve: .linear, delay: 0.3) }
    /// In points.
    private static var amplitude: Double { 7 }

    let field: TextField
    /// Hidden unless the text is a secret.
    let eye: Button

    /// From 0 to 1 in a shake.
    @Animated private var phase: Double = 0

    init(isSecret: Bool, theme: Theme) {
        var plain = theme
        plain.controls.colors = [.clear]
        plain.controls.textColor = theme.dialog.fieldTextColor.withAlpha(0.65)
        plain.controls.cornerRadius = 5
        field = TextField(isSecret: isSecret, theme: theme)
        eye = Button("", theme: plain)
        super.init()
        eye.icon = Icon(.eye, color: .black)
        eye.isHidden = !isSecret
        eye.takesKeys = false
        field.takesKeys = false
        field.isFocused = true
        sublayers = [field, eye]
    }

    func shake() {
        phase = 0
        $phase.animate(to: 1, Self.shaking)
    }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_phase)
    }

    override func layout(in context: LayoutContext) {
        // Three swings to each side, which die away.
        let swing = 1 - abs((12 * phase + 1).truncatingRemainder(dividingBy: 4) - 2)
        let area = bounds.offset(by: Point(x: context.snapped(Self.amplitude * swing * (1 - phase)), y: 0))
        let eyeWidth = eye.isHidden ? 0 : context.snapped(1.3 * area.height)
        field.frame = area
        field.trailingInset = eyeWidth
        eye.frame = Rect(x: area.maxX - eyeWidth, y: 0, width: eyeWidth, height: area.height)
        eye.icon?.shape = field.isSecret ? .eye : .closedEye
    }
}
