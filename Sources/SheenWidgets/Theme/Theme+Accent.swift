import SheenLayers
import SheenValues

extension Theme {
    /// WCAG's least contrasts, for text and for shapes that carry a meaning.
    package static var textContrast: Double { 4.5 }
    private static var shapeContrast: Double { 3 }

    /// The brand's colour. Setting it sets the colours of the bar, of rings, of buttons and of a list's selection.
    ///
    /// A button's title turns dark on a light colour, and always keeps a contrast of 4.5:1.
    public var accent: Color {
        get { bar.color }
        set {
            let color = newValue.withAlpha(1)
            let darkInk = Color(hex: 0x14161B)
            let ink: Color = color.contrast(with: .white) >= Self.shapeContrast ? .white : darkInk
            func legible(_ shade: Color) -> Color { shade.shaded(toContrast: Self.textContrast, with: ink) }
            bar.color = newValue
            controls.focusColors = [legible(color.lightened(by: 0.08)), legible(color.darkened(by: 0.1))]
            controls.focusTextColor = ink
            controls.pressedColors = [legible(color.darkened(by: 0.28)), legible(color.darkened(by: 0.18))]
            controls.pressedTextColor = ink
            // A glare would take contrast from white text.
            controls.gloss = ink == .white ? 0 : Theme.default.controls.gloss
            list.tint(with: color)
        }
    }
}

extension Theme.List {
    package mutating func tint(with accent: Color) {
        selectionColor = accent.withAlpha(0.14)
        tickColor = accent.shaded(toContrast: Theme.textContrast, with: color)
        // The margin is for the rounding of pixels.
        let selected = color.interpolated(to: accent.withAlpha(1), by: selectionColor.alpha)
        detailColor = detailColor.shaded(toContrast: Theme.textContrast + 0.1, with: selected)
    }
}

extension Color {
    /// This colour, blended towards black or white just far enough to have that contrast with `other`.
    package func shaded(toContrast contrast: Double, with other: Color) -> Color {
        let extreme: Color = other.contrast(with: .black) > other.contrast(with: .white) ? .black : .white
        let steps = 50
        let shades = (0...steps).lazy.map { interpolated(to: extreme, by: Double($0) / Double(steps)) }
        return shades.first { $0.contrast(with: other) >= contrast } ?? extreme
    }
}
