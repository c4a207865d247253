import SheenLayers
import SheenValues

/// An icon that takes room, and fills the largest square within its bounds.
package final class IconView: Layer {
    package let sign: IconLayer
    /// Its own size, in points.
    package var side: Double = Icon.side { didSet { setNeedsLayout(if: side, differsFrom: oldValue) } }

    package init(_ icon: Icon) {
        sign = IconLayer(icon, color: .clear, lineWidth: 1.7)
        super.init()
        reportsChanges = true
        sublayers = [sign]
    }

    package override var accessibility: Accessibility? { accessibilityLabel.map { Accessibility(.image, $0) } }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        Size(width: side, height: side)
    }

    package override func layout(in context: LayoutContext) {
        sign.center(in: bounds, side: min(side, bounds.width, bounds.height))
    }
}
