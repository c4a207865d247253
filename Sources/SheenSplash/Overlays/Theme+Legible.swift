import SheenValues
import SheenWidgets

extension Theme {
    /// The theme with other text and grabber colours for sheets, if its own would vanish on that background. Otherwise
    /// nil.
    func legible(onSheetOf colors: [Color]) -> Theme? {
        func isLight(_ colors: [Color]) -> Bool {
            colors.reduce(0) { $0 + 0.3 * $1.red + 0.59 * $1.green + 0.11 * $1.blue } > 0.6 * Double(colors.count)
        }
        guard !colors.isEmpty, isLight(colors) == isLight([sheet.titleColor]) else { return nil }
        let other: Theme.Sheet = isLight(colors) ? Theme.classic.sheet : Theme.default.sheet
        var theme = self
        theme.sheet.titleColor = other.titleColor
        theme.sheet.textColor = other.textColor
        theme.sheet.grabberColor = other.grabberColor
        return theme
    }
}
