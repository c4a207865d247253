import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues

/// A prompt's text field, with an eye that reveals a secret. It can shake.
final class EntryField: Layer {
    private static var shaking: Timing { Timing(duration: 0.45, curve: .linear, delay: 0.3) }
    /// In points.
    private static var amplitude: Double { 7 }

    let line: TextLine = TextLine()
    /// Hidden unless the text is a secret.
    let eye: Button = Button("")

    /// From 0 to 1 in a shake.
    @Animated private var phase: Double = 0

    init(isSecret: Bool) {
        super.init()
        line.isMasked = isSecret
        line.cornerRadius = TextLine.cornerRadius
        line.clipsToBounds = true
        eye.icon = IconLayer(.eye, color: .black)
        eye.isHidden = !isSecret
        sublayers = [line, eye]
        start(in: Environment())
    }

    /// A secret has no value, even while the eye reveals it.
    override var accessibility: Accessibility? {
        Accessibility(.field, value: eye.isHidden ? String(utf8: line.editor.bytes) : "")
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme else { return }
        var plain = change.theme
        line.fill = .color(plain.dialog.fieldColor)
        line.border = plain.controls.fieldBorder(isFocused: true)
        plain.controls.colors = [.clear]
        plain.controls.textColor = plain.dialog.fieldTextColor.withAlpha(0.65)
        plain.controls.cornerRadius = 5
        eye.theme = plain
    }

    override func wants(_ touch: Touch) -> Bool { touch.phase == .began }

    override func handle(_ touch: Touch) {
        if touch.phase == .ended && !touch.isDrag { line.noteTap(atX: touch.location.x) }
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
        line.frame = area
        line.trailingInset = eyeWidth
        eye.frame = Rect(x: area.maxX - eyeWidth, y: 0, width: eyeWidth, height: area.height)
        eye.icon?.icon = line.isMasked ? .eye : .closedEye
    }
}
