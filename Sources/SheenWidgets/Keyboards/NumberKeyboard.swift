import SheenLayers
import SheenValues

/// The keys for a field that takes digits. On a wide screen they stand beside the page, and so leave it its height.
final class NumberKeyboard: Keyboard {
    /// In points: the least width of a screen that has room at its side, and the width that the keys take there.
    private static var wideScreen: Double { 470 }
    private static var sideWidth: Double { 220 }
    /// The most room that the keys take.
    private static var largest: Size { Size(width: 400, height: 340) }

    private let signs: [KeyCap]
    private var standsBeside: Bool = false { didSet { if standsBeside != oldValue { changeSide() } } }
    private var isShown: Bool = false

    /// - Parameter signs: Up to two characters besides the digits.
    init(hidesPresses: Bool, signs: String) {
        self.signs = signs.unicodeScalars.map { .key(.character($0)) }
        super.init(hidesPresses: hidesPresses, hasOKAndCancel: true)
    }

    override var cover: Insets { standsBeside ? Insets(trailing: anchor.x * bounds.width) : super.cover }

    override func dock(in screen: Size, leaving free: Double = 0, _ context: LayoutContext) {
        standsBeside = mayStandBeside && screen.width >= Self.wideScreen && screen.width > screen.height
        guard standsBeside else { return super.dock(in: screen, leaving: free, context) }
        bounds = Rect(
            size: Size(width: context.snapped(min(Self.sideWidth, 0.36 * screen.width)), height: screen.height))
        position = Point(x: screen.width, y: screen.height / 2)
    }

    override func slide(in isShown: Bool, animated: Bool) {
        self.isShown = isShown
        guard standsBeside else { return super.slide(in: isShown, animated: animated) }
        let target = Point(x: isShown ? 1 : 0, y: 0.5)
        if animated { $anchor.retarget(target, Self.sliding) } else { anchor = target }
    }

    override func layout(in context: LayoutContext) {
        let gap = standsBeside ? 3.0 : 2
        let size = Size(width: min(bounds.width, Self.largest.width), height: min(bounds.height, Self.largest.height))
        placeKeys(
            in: Rect(center: bounds.center, size: size).inset(by: standsBeside ? 8 : gap), columns: 3, inset: gap,
            context)
        for entry in entries where entry.cap != .key(.enter) {
            entry.button.textSize = min(20, 0.5 * entry.button.bounds.height)
        }
    }

    override func makeKeys() {
        let digits = KeyCap.digits
        let (erase, ok) = (KeyCap.key(.backspace), KeyCap.key(.enter))
        var caps = [0, 3, 6].map { Array(digits[$0..<$0 + 3]) }
        if let first = signs.first {
            caps += [[first, digits[9], erase], signs.dropFirst() + [ok]]
        } else {
            caps += [[erase, digits[9], ok]]
        }
        rows = caps.map(makeRow)
    }

    /// The last key of a short row takes the room that is left.
    private func makeRow(_ caps: [KeyCap]) -> [Entry] {
        let environment = keyEnvironment
        return caps.map { cap in
            let entry = makeKey(
                cap, title(of: cap), units: cap == caps.last ? Double(4 - caps.count) : 1, in: environment)
            if cap == .key(.backspace) { entry.button.icon = IconLayer(.backspace, color: .black) }
            return entry
        }
    }

    private func changeSide() { slide(in: isShown, animated: false) }
}
