import SheenLayers

/// A keyboard on the screen, with all of printable ASCII on three pages.
package final class Keyboard: Layer {
    /// It is so many points high, or this fraction of a tall screen, but never more than the last of a short one.
    private static var heights: (usual: Double, onTallScreens: Double, most: Double) { (200, 0.3, 0.62) }
    private static var sliding: Timing { Timing(duration: 0.25) }

    package var page: KeyboardPage = .lower { didSet { if page != oldValue { makeKeys() } } }
    /// Called when a person has changed ``page``.
    package var onTurn: ((KeyboardPage) -> Void)?
    var onKey: ((Key) -> Void)?
    private(set) var keys: [Button] = []

    let isDiscreet: Bool
    private let theme: Theme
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
        // Keys lie where they do on a real keyboard, in every script.
        layoutDirection = .leftToRight
        anchor = Point(x: 0.5, y: 0)
        makeKeys()
    }

    /// How much of it is on the screen.
    var shownHeight: Double { anchor.y * bounds.height }

    /// Gives it its size and its place at the bottom of a screen.
    func dock(in screen: Size, _ context: LayoutContext) {
        let wanted = max(Self.heights.usual, Self.heights.onTallScreens * screen.height)
        let height = context.snapped(min(wanted, Self.heights.most * screen.height, screen.width))
        bounds = Rect(size: Size(width: screen.width, height: height))
        position = Point(x: screen.width / 2, y: screen.height)
    }

    /// It slides by its anchor, which leaves its position to ``dock(in:_:)``.
    func slide(in isShown: Bool, animated: Bool) {
        let target = Point(x: 0.5, y: isShown ? 1 : 0)
        if animated { $anchor.retarget(target, Self.sliding) } else { anchor = target }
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
        func key(_ title: String, _ units: Double, action: @escaping (Keyboard) -> Void) -> (
            button: Button, units: Double
        ) {
            (Button(title, theme: theme, action: lifetime.callback(to: self, action)), units)
        }
        func key(_ title: String, _ units: Double, sending value: Key) -> (button: Button, units: Double) {
            key(title, units) { $0.onKey?(value) }
        }
        rows = page.rows.map { row in
            row.unicodeScalars.map { scalar in
                let made = key(String(scalar), 1) { keyboard in
                    keyboard.onKey?(.character(scalar))
                    if keyboard.page == .upper { keyboard.turn(to: .lower) }
                }
                made.button.showsPress = !isDiscreet
                return made
            }
        }
        let side: Double = (10 - Double(rows[3].count)) / 2
        let shift = key(theme.words[.shift], side) { $0.turn(to: $0.page == .upper ? .lower : .upper) }
        rows[3] = [shift] + rows[3] + [key(theme.words[.erase], side, sending: .backspace)]
        let other = key(theme.words[page == .symbols ? .letters : .symbols], 1.75) {
            $0.turn(to: $0.page == .symbols ? .lower : .symbols)
        }
        let enter = key(theme.words[.ok], 2, sending: .enter)
        rows.append([
            other, key(theme.words[.cancel], 2.25, sending: .escape), key(" ", 4, sending: .character(" ")), enter,
        ])

        keys = rows.flatMap { $0.map { $0.button } }
        for button in keys { button.takesKeys = false }
        shift.button.isProminent = page == .upper
        enter.button.isProminent = true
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
