import Sheen

/// A button for each key that a script is waiting for, since a touchscreen has no keys.
final class KeyButtons: Stack {
    private static var gap: Double { 6 }
    private static var narrowestButton: Double { 56 }

    var keys: [Key] = [] { didSet { if keys != oldValue { makeButtons() } } }
    var onPress: ((Key) -> Void)?
    private(set) var buttons: [Button] = []

    private let theme: Theme

    init(theme: Theme) {
        self.theme = theme
        super.init(.horizontal, spacing: Self.gap)
    }

    /// Gives it its size, and its place above a height.
    func place(above floor: Double, within area: Rect, _ fit: Fit, in context: LayoutContext) {
        for button in buttons {
            button.sizing.height = fit.height(theme.controls.height, forText: theme.controls.textSize, in: context)
            button.sizing.minimumWidth = min(Self.narrowestButton, area.width / Double(buttons.count) - Self.gap)
        }
        let width = preferredSize(width: area.width, in: context).width
        place(x: .center(at: area.center.x), y: .end(at: floor), width: width, in: context)
    }

    private func makeButtons() {
        buttons = keys.map { key in
            let title =
                if case .character(let scalar) = key, !key.activates { String(scalar) } else { theme.words[.proceed] }
            let button = Button(title, theme: theme, action: lifetime.callback(to: self) { $0.onPress?(key) })
            button.isProminent = key.activates
            return button
        }
        sublayers = buttons.map { $0 as Layer }
    }
}
