import SheenLayers
import SheenRaster
import SheenValues

/// A faint circle with an arc on it. A whole circle starts at the top, and part of one leaves its gap at the bottom.
final class Ring: PathLayer {
    static var usualTrackColor: Color { Color.groove.withAlpha(0.28) }

    let arc: PathLayer = PathLayer()

    var trackColor: Color = Ring.usualTrackColor

    /// In degrees.
    var sweep: Double = 360 { didSet { if sweep != oldValue { radius = nil } } }
    private var radius: Double?

    init() {
        super.init()
        reportsChanges = true
        sublayers = [arc]
    }

    /// A square whose side is the fixed width or height in `sizing`, or else the usual side.
    static func square(in sizing: Sizing, usualSide: Double) -> Size {
        let side = sizing.width ?? sizing.height ?? usualSide
        return Size(width: side, height: side)
    }

    /// - Parameter fraction: The width of its line, as a fraction of its side.
    func fit(into area: Rect, lineWidth fraction: Double, color: Color) {
        let side = min(area.width, area.height)
        let width = fraction * side
        // The ring and the arc have no size, so both rotate about their origin, which is the circle's centre.
        position = area.center
        stroke = Stroke(.color(trackColor), width: width, cap: sweep < 360 ? .round : .butt)
        arc.stroke = Stroke(.color(color), width: width, cap: .round)
        guard radius != (side - width) / 2 else { return }
        radius = (side - width) / 2
        var line = Path()
        let start = sweep < 360 ? -sweep / 2 : 0
        line.arc(center: .zero, radius: (side - width) / 2, from: start, to: start + sweep)
        if sweep >= 360 { line.close() }
        path = line
        arc.path = path
    }
}
