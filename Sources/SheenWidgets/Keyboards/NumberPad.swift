import SheenLayers
import SheenValues

/// The digits, as on a telephone with an OK key, or in one row where there is no room for that.
final class NumberPad: KeyGrid {
    var okTitle: String = "" { didSet { if okTitle != oldValue { makeKeys() } } }
    var isOneRow: Bool = false { didSet { if isOneRow != oldValue { makeKeys() } } }
    /// In points, between the keys.
    var gap: Double = 0
    var digitSize: Double = 0

    override init(hidesPresses: Bool) {
        super.init(hidesPresses: hidesPresses)
        start(in: Environment())
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        if change.hasNewTheme || change.language != change.old?.values.language { makeKeys() }
    }

    override func layout(in context: LayoutContext) {
        placeKeys(in: bounds.inset(by: -gap / 2), columns: 3, inset: gap / 2, context)
        for row in rows {
            for entry in row where entry.cap != .key(.enter) { entry.button.textSize = digitSize }
        }
    }

    private func makeKeys() {
        var theme = themeInForce
        theme.controls.colors = [theme.dialog.fieldColor]
        theme.controls.textColor = theme.dialog.fieldTextColor
        let digitEnvironment = Environment(ofWidgetWith: theme)
        let digits = zip(KeyCap.digits, 1...10).map { makeKey($0, String($1 % 10), in: digitEnvironment) }
        let erase = makeKey(.key(.backspace), words[.erase], units: isOneRow ? 1.5 : 1)
        erase.button.icon = IconLayer(.backspace, color: .black)
        let lastRow = [erase, digits[9], makeKey(.key(.enter), okTitle)]
        rows = isOneRow ? [digits + [erase]] : [0, 3, 6].map { Array(digits[$0..<$0 + 3]) } + [lastRow]
    }
}
