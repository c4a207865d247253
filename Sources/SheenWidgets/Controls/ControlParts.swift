import SheenLayers

// What a slider and a toggle have in common.

extension Layer {
    static func knob() -> Layer {
        let knob = Layer()
        knob.cornerRadius = 1e6
        knob.fill = Fill([.white, Color(grey: 0.9)])
        knob.shadow = Shadow(.color(Color(grey: 0, alpha: 0.35)), radius: 1.5, offset: Point(x: 0, y: 1))
        return knob
    }
}

extension Color {
    /// Shows on light and dark backgrounds alike.
    static var groove: Color { Color(grey: 0.55, alpha: 0.45) }
}
