import SheenLayers
import SheenRaster
import SheenValues

// What several controls have in common.

/// The disc that a finger moves.
final class Knob: Layer {
    override init() {
        super.init()
        reportsChanges = true
        cornerRadius = 1e6
        start(in: Environment())
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme else { return }
        let isPlain = change.theme.controls.isOutlined
        fill = isPlain ? nil : Fill([.white, Color(grey: 0.9)])
        shadow = isPlain ? nil : Shadow(.color(Color(grey: 0, alpha: 0.35)), radius: 1.5, offset: Point(x: 0, y: 1))
    }

    /// Shows the focus by a ring of that colour. In an outlined theme, the knob is hollow until it has the focus.
    func show(isFocused: Bool, ringColor: Color) {
        let style = themeInForce.controls
        guard style.isOutlined else {
            border = isFocused ? Border(.color(ringColor), width: 3) : nil
            return
        }
        let (outline, hollow) = (style.textColor, style.colors.last ?? .clear)
        fill = .color(isFocused ? outline : hollow)
        border = Border(.color(isFocused ? hollow : outline), width: 2)
    }
}

extension Theme.Controls {
    /// The line around a groove or a field, in a theme that has one.
    var outline: Border? { isOutlined ? Border(.color(textColor), width: 1) : nil }

    /// The border of a text field.
    func fieldBorder(isFocused: Bool) -> Border {
        isFocused
            ? Border(.color(focusColors.last ?? .black), width: 1.5) : outline ?? Border(.color(.groove), width: 1)
    }
}

extension Color {
    /// A translucent grey for tracks and borders, which shows on light and dark backgrounds alike.
    static var groove: Color { Color(grey: 0.55, alpha: 0.45) }
}
