import SheenLayers

// What a slider and a toggle have in common.

/// The disc that a finger moves.
final class Knob: Layer {
    private let theme: Theme

    init(theme: Theme) {
        self.theme = theme
        super.init()
        cornerRadius = 1e6
        guard !theme.controls.isOutlined else { return }
        fill = Fill([.white, Color(grey: 0.9)])
        shadow = Shadow(.color(Color(grey: 0, alpha: 0.35)), radius: 1.5, offset: Point(x: 0, y: 1))
    }

    /// Shows the focus by a ring of that colour. Where controls are outlined, the knob is hollow until it has the focus.
    func show(isFocused: Bool, ringColor: Color) {
        guard theme.controls.isOutlined else {
            border = isFocused ? Border(.color(ringColor), width: 3) : nil
            return
        }
        let (outline, hollow) = (theme.controls.textColor, theme.controls.colors.last ?? .clear)
        fill = .color(isFocused ? outline : hollow)
        border = Border(.color(isFocused ? hollow : outline), width: 2)
    }
}

extension Theme.Controls {
    /// The line around a groove or a field, in a theme that has one.
    var outline: Border? { isOutlined ? Border(.color(textColor), width: 1) : nil }
}

extension Color {
    /// Shows on light and dark backgrounds alike.
    static var groove: Color { Color(grey: 0.55, alpha: 0.45) }
}
