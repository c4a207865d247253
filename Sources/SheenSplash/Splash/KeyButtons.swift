import SheenBase
import SheenLayers
import SheenNodes
import SheenValues
import SheenWidgets

/// A button for each key that a script is waiting for, since a touchscreen has no keys.
final class KeyButtons: Stack {
    var keys: [Key] = [] { didSet { if keys != oldValue { showKeys() } } }
    var onPress: ((Key) -> Void)?

    private let tree: NodeTree = NodeTree()

    init() { super.init(.horizontal, spacing: SplashMetrics.keyButtonGap) }

    var buttons: [Button] { sublayers.compactMap { $0 as? Button } }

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
        showKeys()
    }

    private func showKeys() {
        tree.show(Node(group: keys.map(node)), in: self, animated: false)
        sublayers = tree.layers
    }

    private func node(for key: Key) -> Node {
        let title = if case .character(let scalar) = key, !key.activates { String(scalar) } else { words[.proceed] }
        let action = lifetime.callback(to: self) { $0.onPress?(key) }
        // A press that began on one key's button must not end on another's.
        return Node { context in
            let button = context.layer { Button(title) }
            (button.action, button.isProminent) = (action, key.activates)
        }
        .id(title)
    }
}
