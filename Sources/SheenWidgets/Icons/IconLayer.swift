import SheenLayers
import SheenRaster
import SheenValues

/// Draws an icon. It has no size, and lies around its position.
package final class IconLayer: PathLayer {
    package var icon: Icon { didSet { if icon != oldValue { followIcon() } } }

    package init(_ icon: Icon, color: Color, lineWidth: Double = 1.5) {
        self.icon = icon
        super.init(stroke: Stroke(.color(color), width: lineWidth, cap: .round, join: .round))
        reportsChanges = true
        followIcon()
    }

    package func center(in area: Rect, side: Double) {
        position = area.center
        scale = side / Icon.side
    }

    private func followIcon() {
        path = icon.path()
        layoutDirection = icon.isDirectional ? nil : .leftToRight
    }
}
