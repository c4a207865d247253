import SheenLayers

/// A question's buttons, in a column or a row. They scroll if they do not fit.
package final class ButtonGroup: ScrollView {
    var buttons: [Button] = [] {
        didSet {
            for button in buttons { button.takesKeys = false }
            stack.sublayers = buttons.map { $0 as Layer }
        }
    }

    private let stack: Stack = Stack(.vertical)
    private let theme: Theme

    init(theme: Theme) {
        self.theme = theme
        super.init(stack)
        isElastic = false
        sizing.flex = 0
    }

    var shownButtons: [Button] { buttons.filter { !$0.isHidden } }

    /// The width at which all of them have their titles on one line, side by side.
    func rowWidth(_ fit: Fit, in context: LayoutContext) -> Double {
        widths(fit, in: context).reduce(0, +) + fit.gap(theme.controls.gap) * Double(max(0, shownButtons.count - 1))
    }

    /// Puts them in a row if that is wanted and their titles allow it, and gives their height.
    func arrange(_ fit: Fit, width: Double, padding: Double, prefersRow: Bool, in context: LayoutContext) -> Double {
        let room = width - 2 * context.snapped(padding)
        let widths = widths(fit, in: context)
        let spare = room - rowWidth(fit, in: context)
        let isRow = prefersRow && spare >= 0
        let areEqual = (widths.max() ?? 0) * Double(widths.count) <= widths.reduce(spare, +)
        stack.axis = isRow ? .horizontal : .vertical
        stack.spacing = fit.gap(theme.controls.gap)
        stack.padding = Insets(sides: padding, topAndBottom: 0)
        let height = fit.height(theme.controls.height, forText: theme.controls.textSize, in: context)
        for (button, ownWidth) in zip(shownButtons, widths) {
            button.sizing.flex = isRow ? (areEqual ? 1 : ownWidth) : 0
            button.sizing.height = isRow ? height : max(height, button.titleSize(within: room, in: context).height)
        }
        return stack.preferredSize(width: width, in: context).height
    }

    private func widths(_ fit: Fit, in context: LayoutContext) -> [Double] {
        shownButtons.map { button in
            button.label.style.size = fit.textSize(theme.controls.textSize, in: context)
            return button.titleSize(within: .infinity, in: context).width + fit.gap(14) + 3 * fit.zoom
        }
    }
}

extension Button {
    /// Gives the first buttons those titles, and hides the rest.
    static func show(_ titles: [String], on buttons: [Button]) {
        for (index, button) in buttons.enumerated() {
            button.isHidden = index >= titles.count
            button.title = titles.dropFirst(index).first ?? ""
        }
    }
}
