import SheenLayers

/// A white sign on a coloured disc, or a black one on a white disc.
package final class Badge: Layer {
    private let icon: Icon

    /// - Parameter drawsItself: Has the sign appear along its line.
    package init(_ shape: Icon.Shape, color: Color, drawsItself: Bool = false) {
        icon = Icon(shape, color: color == .white ? .black : .white, lineWidth: 2.2)
        super.init()
        cornerRadius = 1e6
        fill = Fill([color.lightened(by: 0.1), color.darkened(by: 0.2)])
        sublayers = [icon]
        guard drawsItself else { return }
        icon.strokeEnd = 0
        icon.$strokeEnd.animate(to: 1, Timing(duration: 0.4, curve: .easeOut, delay: 0.1))
    }

    package override func layout(in context: LayoutContext) { icon.center(in: bounds, side: bounds.height) }
}
