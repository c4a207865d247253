import SheenLayers
import SheenRaster
import SheenValues

/// A white sign on a coloured disc, or a black one on a white disc.
package final class Badge: Layer {
    package var color: Color { didSet { paint() } }

    private let icon: IconLayer

    /// - Parameter drawsItself: Whether the sign is animated in, as if drawn with a pen.
    package init(_ shape: Icon, color: Color, drawsItself: Bool = false) {
        self.color = color
        icon = IconLayer(shape, color: .white, lineWidth: 2.2)
        super.init()
        reportsChanges = true
        cornerRadius = 1e6
        paint()
        sublayers = [icon]
        guard drawsItself else { return }
        icon.strokeEnd = 0
        icon.$strokeEnd.animate(to: 1, Timing(duration: 0.4, curve: .easeOut, delay: 0.1))
    }

    package override func layout(in context: LayoutContext) { icon.center(in: bounds, side: bounds.height) }

    private func paint() {
        fill = Fill([color.lightened(by: 0.1), color.darkened(by: 0.2)])
        icon.stroke?.fill = .color(color == .white ? .black : .white)
    }
}
