import SheenBase
import SheenLayers
import SheenValues
import SheenWidgets

/// A button for each key that a script is waiting for, since a touchscreen has no keys.
final class KeyButtons: Stack {
    var keys: [Key] = [] { didSet { if keys != oldValue { makeButtons() } } }
    var onPress: ((Key) -> Void)?
    private(set) var buttons: [Button] = []

    init() { super.init(.horizontal, spacing: SplashMetrics.keyButtonGap) }

    /// The width that each button would like.
    func widths(in context: LayoutContext) -> [Double] {
        buttons.map { $0.sizeThatFits(width: .infinity, in: context).width }
    }

    func apply(_ layout: SplashLayout.KeyRow) {
        frame = layout.frame
        for button in buttons {
            (button.sizing.height, button.sizing.minimumWidth) = (layout.frame.height, layout.leastButtonWidth)
        }
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        makeButtons()
    }

    private func makeButtons() {
        buttons = keys.map { key in
            let title =
                if case .character(let scalar) = key, !key.activates { String(scalar) } else { words[.proceed] }
            let button = Button(title, action: lifetime.callback(to: self) { $0.onPress?(key) })
            button.isProminent = key.activates
            return button
        }
        sublayers = buttons.map { $0 as Layer }
    }
}
