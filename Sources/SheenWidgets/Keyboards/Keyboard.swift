import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// A keyboard at the bottom of the screen, with several layouts, and pages for symbols and accented letters.
class Keyboard: KeyGrid {
    /// Its usual height in points, the fraction that it takes of a tall screen, and the most that it takes of any.
    private static var heights: (usual: Double, onTallScreens: Double, most: Double) { (200, 0.3, 0.62) }
    /// In points. Below this, five rows cannot be read.
    static var leastHeight: Double { 70 }
    private static var greatestWidth: Double { 620 }
    /// In points. A key this wide has room for its title, which then need not be measured.
    private static var ampleKeyWidth: Double { 36 }
    static var sliding: Timing { Timing(duration: 0.25) }

    /// The layout that the keyboard starts with. `page` says which layout the person has switched to.
    var firstLayout: KeyboardLayout = .us { didSet { if firstLayout != oldValue { makeKeys() } } }
    var page: KeyboardPage = KeyboardPage() { didSet { if page != oldValue { makeKeys() } } }

    /// The scale factor for the keyboard's height and its letters.
    var zoom: Double = 1
    /// Whether what it types into can make room at the side of the screen.
    var mayStandBeside: Bool = false

    private let hasOKAndCancel: Bool

    init(hidesPresses: Bool, hasOKAndCancel: Bool) {
        self.hasOKAndCancel = hasOKAndCancel
        super.init(hidesPresses: hidesPresses)
        anchor = Point(x: 0.5, y: 0)
        start(in: Environment())
    }

    /// How much of the screen's edges it covers now.
    var cover: Insets { Insets(bottom: anchor.y * bounds.height) }

    /// Sizes the keyboard and places it at the bottom of a screen, leaving `free` points above it if it can.
    func dock(in screen: Size, leaving free: Double = 0, _ context: LayoutContext) {
        let wanted = max(zoom * Self.heights.usual, Self.heights.onTallScreens * screen.height)
        let room = min(
            Self.heights.most * screen.height, screen.width,
            max(context.unscaledPoint * Self.leastHeight, screen.height - free))
        bounds = Rect(size: Size(width: screen.width, height: context.snapped(min(wanted, room))))
        position = Point(x: screen.width / 2, y: screen.height)
    }

    /// Slides the keyboard in or out. This animates the anchor, so that ``dock(in:leaving:_:)`` can set the position.
    func slide(in isShown: Bool, animated: Bool) {
        let target = Point(x: 0.5, y: isShown ? 1 : 0)
        if animated { $anchor.retarget(target, Self.sliding) } else { anchor = target }
    }

    /// What a key says.
    func title(of cap: KeyCap) -> String {
        switch cap {
        case .key(.character(let scalar)): String(scalar)
        case .key(let key): words[key == .enter ? .ok : key == .escape ? .cancel : .erase]
        case .shift: words[.shift]
        case .symbols: words[page.kind == .letters ? .symbols : .letters]
        case .more: "äéñ"
        case .layout: page.layout(from: firstLayout).name
        case .reveal: words[.reveal]
        case .extra: ""
        }
    }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        guard change.hasNewTheme || change.language != change.old?.values.language else { return }
        fill = .color(change.theme.controls.keyboardColor)
        makeKeys()
    }

    override func wants(_ touch: Touch) -> Bool { true }

    override func layout(in context: LayoutContext) {
        let gap: Double = min(
            bounds.width < 400 * context.unscaledPoint ? context.unscaledPoint : 2 * zoom,
            max(context.unscaledPoint, bounds.height / 100))
        let sides = max(0, bounds.width - Self.greatestWidth) / 2
        let area = bounds.inset(by: Insets(sides: sides + gap, topAndBottom: gap))
        placeKeys(in: area, columns: 10, inset: gap, context)
        let smallest = Label.smallestPixelSize / context.scale
        let letterSize = (0.07 * area.width).clamped(to: min(smallest, 16 * zoom)...16 * zoom)
        let wordSize = (0.042 * area.width).clamped(to: min(smallest, 12 * zoom)...12 * zoom)
        for row in rows {
            for entry in row {
                entry.button.textSize = if case .key(.character) = entry.cap { letterSize } else { wordSize }
                squeeze(entry, in: context)
            }
        }
    }

    /// Fits a title that is too wide for its key: Shift and Backspace get an icon, and other titles a smaller font.
    private func squeeze(_ entry: Entry, in context: LayoutContext) {
        let button = entry.button
        guard button.icon == nil, entry.cap != .layout, button.bounds.width < Self.ampleKeyWidth * entry.units else {
            return
        }
        let excess =
            button.titleSize(within: .infinity, in: context).width
            / max(1, button.bounds.width - 2 * context.unscaledPoint)
        guard excess > 1 else { return }
        switch entry.cap {
        case .shift: button.icon = IconLayer(.shift, color: .black)
        case .key(.backspace): button.icon = IconLayer(.backspace, color: .black)
        default: button.textSize = context.floored(button.textSize / excess)
        }
    }

    /// The environment in which a button looks like a key.
    final var keyEnvironment: Environment {
        var theme = themeInForce
        theme.controls.colors = [theme.controls.keyColor]
        theme.controls.textColor = theme.controls.keyTextColor
        theme.controls.cornerRadius = theme.controls.keyCornerRadius
        return Environment(ofWidgetWith: theme)
    }

    func makeKeys() {
        let keyEnvironment = keyEnvironment
        var caps = page.rows(from: firstLayout)
        if hasOKAndCancel { caps[4] = caps[4].prefix(2) + [.key(.escape)] + caps[4].dropFirst(2) + [.key(.enter)] }
        // Shift and Backspace fill their row.
        let side = max(1.5, Double(12 - caps[3].count) / 2)
        func units(of cap: KeyCap) -> Double {
            switch cap {
            case .shift, .key(.backspace): side
            case .key(.character(" ")): hasOKAndCancel ? 3.2 : 4.5
            case .key(.character): 1
            case .layout, .key(.escape): 2.5
            default: 1.5
            }
        }
        rows = caps.map { row in row.map { makeKey($0, title(of: $0), units: units(of: $0), in: keyEnvironment) } }
        rows[3][0].button.isProminent = page.isShifted
    }
}
