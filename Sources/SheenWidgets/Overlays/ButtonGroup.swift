import SheenLayers
import SheenValues

/// A question's buttons, in a column or a row. They scroll if they do not fit.
package final class ButtonGroup: ScrollView {
    package var buttons: [Button] = [] { didSet { stack.sublayers = buttons.map { $0 as Layer } } }

    private let stack: Stack = Stack(.vertical)

    package init() {
        super.init(stack)
        isElastic = false
        sizing.flex = 0
    }

    var shownButtons: [Button] { buttons.filter { !$0.isHidden } }

    /// Has one button look as if it had the focus, and keeps it in sight.
    package func highlight(_ chosen: Button?) {
        for button in buttons { button.isHighlighted = button === chosen }
        highlightedLayer = chosen
    }

    /// The width that the buttons need side by side, each with its title on one line.
    package func rowWidth(_ density: Density, in context: LayoutContext) -> Double {
        widths(density, in: context).reduce(0, +) + density.gap(themeInForce.controls.gap)
            * Double(max(0, shownButtons.count - 1))
    }

    /// Puts the buttons in a row if that is preferred and their titles fit, or else in a column. Returns their height.
    package func arrange(
        _ density: Density, width: Double, padding: Double, prefersRow: Bool, in context: LayoutContext
    ) -> Double {
        let room = width - 2 * context.snapped(padding)
        let widths = widths(density, in: context)
        let spare = room - rowWidth(density, in: context)
        let isRow = prefersRow && spare >= 0
        let areEqual = (widths.max() ?? 0) * Double(widths.count) <= widths.reduce(spare, +)
        stack.axis = isRow ? .horizontal : .vertical
        stack.spacing = density.gap(themeInForce.controls.gap)
        stack.padding = Insets(sides: padding, topAndBottom: 0)
        let height = density.height(themeInForce.controls.height, forText: themeInForce.controls.textSize, in: context)
        for (button, ownWidth) in zip(shownButtons, widths) {
            button.sizing.flex = isRow ? (areEqual ? 1 : ownWidth) : 0
            button.sizing.height = isRow ? height : max(height, button.titleSize(within: room, in: context).height)
        }
        return stack.preferredSize(width: width, in: context).height
    }

    private func widths(_ density: Density, in context: LayoutContext) -> [Double] {
        shownButtons.map { button in
            button.textSize = density.textSize(themeInForce.controls.textSize, in: context)
            return button.titleSize(within: .infinity, in: context).width + density.gap(14) + 3 * density.zoom
        }
    }
}

extension Button {
    /// Gives the first buttons those titles, and hides the rest.
    package static func show(_ titles: [String], on buttons: [Button]) {
        for (index, button) in buttons.enumerated() {
            button.isHidden = index >= titles.count
            button.title = titles.dropFirst(index).first ?? ""
        }
    }
}
