import SheenLayers

/// A keyboard on the screen, with all of printable ASCII on three pages.
package final class Keyboard: Layer {
    package var page: KeyboardPage = .lower { didSet { if page != oldValue { makeKeys() } } }
    /// Called when a person has changed ``page``.
    package var onTurn: ((KeyboardPage) -> Void)?
    var onKey: ((Key) -> Void)?
    private(set) var keys: [Button] = []

    private let theme: Theme
    private let isDiscreet: Bool
    /// Each row's keys, with their widths in tenths of the keyboard's.
    private var rows: [[(button: Button, units: Double)]] = []

    /// - Parameter isDiscreet: Keeps the key that is pressed from showing.
    init(theme: Theme, isDiscreet: Bool) {
        var keyTheme: Theme = theme
        keyTheme.controls.colors = [theme.controls.keyColor]
        keyTheme.controls.textColor = theme.controls.keyTextColor
        keyTheme.controls.cornerRadius = 5
        self.theme = keyTheme
        self.isDiscreet = isDiscreet
        super.init()
        fill = .color(theme.controls.keyboardColor)
        makeKeys()
    }

    package override func wants(_ touch: Touch) -> Bool { true }

    package override func layout(in context: LayoutContext) {
        let gap: Double = bounds.width < 400 ? 1 : 2
        let unit: Double = (min(bounds.width, 620) - 2 * gap) / 10
        let pitch: Double = (bounds.height - 2 * gap) / Double(rows.count)
        for (index, row) in rows.enumerated() {
            var x: Double = (bounds.width - unit * row.reduce(0) { $0 + $1.units }) / 2
            for (button, units) in row {
                button.frame = context.snapped(
                    Rect(x: x, y: gap + Double(index) * pitch, width: unit * units, height: pitch).inset(by: gap))
                button.label.style.size =
                    button.title.unicodeScalars.count == 1 ? min(16, 0.7 * unit) : min(12, 0.42 * unit)
                x += unit * units
            }
        }
    }

    private func turn(to newPage: KeyboardPage) {
        page = newPage
        onTurn?(newPage)
    }

    private func makeKeys() {
        func key(_ title: String, _ units: Double, action: @escaping () -> Void) -> (button: Button, units: Double) {
            (Button(title, theme: theme, action: action), units)
        }
        func key(_ title: String, _ units: Double, sending value: Key) -> (button: Button, units: Double) {
            key(title, units) { [unowned(unsafe) self] in onKey?(value) }
        }
        rows = page.rows.map { row in
            row.unicodeScalars.map { scalar in
                let made = key(String(scalar), 1) { [unowned(unsafe) self] in
                    onKey?(.character(scalar))
                    if page == .upper { turn(to: .lower) }
                }
                made.button.showsPress = !isDiscreet
                return made
            }
        }
        let side: Double = (10 - Double(rows[3].count)) / 2
        let shift = key(theme.words[.shift], side) { [unowned(unsafe) self] in
            turn(to: page == .upper ? .lower : .upper)
        }
        rows[3] = [shift] + rows[3] + [key(theme.words[.erase], side, sending: .backspace)]
        let other = key(theme.words[page == .symbols ? .letters : .symbols], 1.75) {
            [unowned(unsafe) self] in
            turn(to: page == .symbols ? .lower : .symbols)
        }
        let enter = key(theme.words[.ok], 2, sending: .enter)
        rows.append([
            other, key(theme.words[.cancel], 2.25, sending: .escape), key(" ", 4, sending: .character(" ")), enter,
        ])

        keys = rows.flatMap { $0.map { $0.button } }
        for button in keys { button.takesKeys = false }
        shift.button.isFocused = page == .upper
        enter.button.isFocused = true
        sublayers = keys.map { $0 as Layer }
    }
}

extension KeyboardPage {
    fileprivate var rows: [String] {
        switch self {
        case .lower: ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"]
        case .upper: ["1234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]
        case .symbols: ["!@#$%^&*()", "`~-_=+[]{}", "\\|;:'\"<>/", "?,."]
        }
    }
}
