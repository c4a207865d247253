import SheenBase
import SheenLayers
import SheenValues

/// Rows of keys, which share its height. It reports a press, and changes nothing itself.
class KeyGrid: Layer {
    struct Entry {
        let cap: KeyCap
        let button: Button
        /// Its width, in letter keys.
        let units: Double
    }

    /// The highlighted key, for typing with two or three hardware buttons.
    final var focus: KeyCap?
    final var onPress: ((KeyCap) -> Void)?
    final var rows: [[Entry]] = [] { didSet { sublayers = entries.map { $0.button } } }
    /// Whether a press is kept from showing, as it would give a secret away.
    final let hidesPresses: Bool

    init(hidesPresses: Bool) {
        self.hidesPresses = hidesPresses
        super.init()
        // Keys lie where they do on a real keyboard, in every script.
        layoutDirection = .leftToRight
        expectsQuickTaps = true
        // Tab does not go through its keys.
        focusScope = Focus()
    }

    final var entries: [Entry] { rows.flatMap { $0 } }

    final func makeKey(_ cap: KeyCap, _ title: String, units: Double = 1, in environment: Environment = Environment())
        -> Entry
    {
        let button = Button(title, action: lifetime.callback(to: self) { $0.onPress?(cap) })
        button.environment = environment
        button.isProminent = cap == .key(.enter)
        if case .key(.character) = cap { button.showsPress = !hidesPresses }
        return Entry(cap: cap, button: button, units: units)
    }

    /// Centres each row. A key unit is one column wide, or narrower if the row would not fit otherwise.
    /// - Parameter inset: Around each key.
    final func placeKeys(in area: Rect, columns: Double, inset: Double, _ context: LayoutContext) {
        let pitch = area.height / Double(max(1, rows.count))
        for (index, row) in rows.enumerated() {
            let units = row.reduce(0) { $0 + $1.units }
            let unit = area.width / max(columns, units)
            var x = area.center.x - unit * units / 2
            for entry in row {
                let cell = Rect(x: x, y: area.y + Double(index) * pitch, width: unit * entry.units, height: pitch)
                entry.button.frame = context.snapped(cell.inset(by: inset))
                entry.button.isHighlighted = entry.cap == focus
                x = cell.maxX
            }
        }
    }
}
