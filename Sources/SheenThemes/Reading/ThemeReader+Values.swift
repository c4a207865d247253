import SheenBase
import SheenText
import SheenValues
import SheenWidgets

extension ClosedRange<Double> {
    static var lengths: Self { 0...4096 }
    static var offsets: Self { -4096...4096 }
    static var details: Self { 0...64 }
    static var textSizes: Self { 4...128 }
}

extension ThemeReader {
    private static var colorForms: String { "such as #ff9a2e, navy or rgb(255 154 46 / 50%)" }

    // MARK: Colours

    func color(_ key: String) -> Color? {
        var color: Color?
        take(key, "a colour " + Self.colorForms) { text in
            color = Color(css: text)
            return color != nil
        }
        return color
    }

    func read(_ key: String, _ value: inout Color) { value = color(key) ?? value }

    func read(_ key: String, _ value: inout Color?) { value = isAutomatic(key) ? nil : color(key) ?? value }

    func read(_ key: String, _ value: inout [Color]) {
        take(key, "1 to \(Limit.gradientColors) colours " + Self.colorForms) { Self.parse(colors: $0, into: &value) }
    }

    /// Reads a scrim: colours, or just an opacity. The colour is then black, or white if the text is dark.
    func readScrim(_ key: String, _ value: inout [Color], under ink: Color) {
        let shade: Color = ink.contrast(with: .black) > ink.contrast(with: .white) ? .black : .white
        take(key, "a percentage, or colours " + Self.colorForms) { text in
            if Self.parse(colors: text, into: &value) { return true }
            let switched: Double? = Bool(word: text == "none" ? "no" : text).map { $0 ? 0.5 : 0 }
            guard let opacity = Self.opacity(text) ?? switched else { return false }
            value = opacity > 0 ? [shade.withAlpha(opacity)] : []
            return true
        }
    }

    private static func parse(colors text: String, into value: inout [Color]) -> Bool {
        let words = words(in: text)
        let colors = words.prefix(Limit.gradientColors).compactMap { Color(css: $0) }
        guard !colors.isEmpty, colors.count == words.count else { return false }
        value = colors
        return true
    }

    /// Splits a text at blanks and commas, except inside brackets.
    private static func words(in text: String) -> [String] {
        var isInBrackets = false
        let bytes: [UInt8] = text.utf8.map { byte in
            if byte == UInt8(ascii: "(") || byte == UInt8(ascii: ")") { isInBrackets = byte == UInt8(ascii: "(") }
            return !isInBrackets && (byte.isBlank || byte == UInt8(ascii: ",")) ? 0x0A : byte
        }
        return String(utf8: bytes).pieces(separatedBy: "\n").filter { !$0.isEmpty }
    }

    // MARK: Numbers

    func number(_ key: String, in range: ClosedRange<Double>, unit: String) -> Double? {
        var value: Double?
        take(key, Self.describe(range)) { text in
            value = Self.number(text, unit: unit).flatMap { range.contains($0) ? $0 : nil }
            return value != nil
        }
        return value
    }

    /// Reads a length, in points. A length in percent or pixels depends on the screen, so it is clamped, not refused.
    /// - Parameter shorthand: A key that sets this one along with others.
    func read(_ key: String, or shorthand: String? = nil, _ value: inout Double?, in range: ClosedRange<Double>) {
        let general = shorthand.flatMap(entry)
        guard var entry = entry(key) ?? general else { return }
        let written = entry.key
        entry.key = key
        relativeLengths.removeAll { $0.section == section && $0.key == key }
        if isAutomatic(written) { value = nil }
        take(written, Self.describe(range)) { text in
            if let points = Self.number(text, unit: "pt") {
                if range.contains(points) { value = points }
                return range.contains(points)
            }
            let share = Self.number(text, unit: "%").flatMap { $0 <= 100 ? $0 / 100 * side(for: key) : nil }
            guard let points = share ?? Self.number(text, unit: "px").map({ $0 / scale }) else { return false }
            guard points >= min(0, range.lowerBound) else { return false }
            value = points.clamped(to: range)
            relativeLengths.append(entry)
            return true
        }
    }

    func read(_ key: String, or shorthand: String? = nil, _ value: inout Double, in range: ClosedRange<Double>) {
        var length: Double?
        read(key, or: shorthand, &length, in: range)
        value = length ?? value
    }

    /// Reads a percentage within `range`, and returns it divided by 100.
    func fraction(_ key: String, in range: ClosedRange<Double> = 0...100) -> Double? {
        number(key, in: range, unit: "%").map { $0 / 100 }
    }

    func readFraction(_ key: String, _ value: inout Double?) { value = isAutomatic(key) ? nil : fraction(key) ?? value }

    func opacity(_ key: String) -> Double? {
        var value: Double?
        take(key, "a percentage") { text in
            value = Self.opacity(text)
            return value != nil
        }
        return value
    }

    /// Parses an opacity. As in CSS, a number up to 1 with no % sign is a fraction: nobody means half a percent by 0.5.
    private static func opacity(_ text: String) -> Double? {
        guard let number = number(text, unit: "%"), (0...100).contains(number) else { return nil }
        return number <= 1 && !text.hasSuffix("%") ? number : number / 100
    }

    private static func number(_ text: String, unit: String) -> Double? {
        Double(decimal: (text.hasSuffix(unit) ? String(utf8: text.utf8.dropLast(unit.utf8.count)) : text).trimmed)
    }

    private static func describe(_ range: ClosedRange<Double>) -> String {
        "a number from \(range.lowerBound.decimalText) to \(range.upperBound.decimalText)"
    }

    /// The side of the screen that a percentage refers to for this key.
    private func side(for key: String) -> Double {
        if key == "width" || key == "grabber-width" || key.hasSuffix("-x") { return screen.width }
        return key.hasSuffix("height") || key.hasSuffix("-y") ? screen.height : min(screen.width, screen.height)
    }

    // MARK: Words

    func read(_ key: String, _ value: inout Bool) {
        take(key, "yes or no") { text in
            value = Bool(word: text) ?? value
            return Bool(word: text) != nil
        }
    }

    func read(_ key: String, _ value: inout TextAlignment?) {
        let index = choice(key, among: ["left", "center", "right"])
        value = isAutomatic(key) ? nil : index.map { [.left, .center, .right][$0] } ?? value
    }

    func read(_ key: String, _ value: inout ImageView.Fit) {
        let index = choice(key, among: ["cover", "contain", "center", "stretch", "tile"])
        value = index.map { [.cover, .contain, .center, .stretch, .tile][$0] } ?? value
    }

    /// A key's value as printable text, which may be empty. Nil if the key is not set.
    func text(_ key: String) -> String? { entry(key)?.value.printable }

    func readQRText(_ key: String, _ value: inout String) {
        take(key, "at most \(Limit.qrCodeBytes) bytes") { $0.utf8.count <= Limit.qrCodeBytes }
        if let text = text(key), text.utf8.count <= Limit.qrCodeBytes { value = isAutomatic(key) ? "" : text }
    }

    /// The index of the key's value in `names`.
    private func choice(_ key: String, among names: [String]) -> Int? {
        var index: Int?
        take(key, names.alternatives) { name in
            index = names.firstIndex(of: name == "centre" ? "center" : name)
            return index != nil
        }
        return index
    }

    // MARK: Where and when

    func readPosition(_ x: inout Double?, _ y: inout Double?) {
        readFraction("x", &x)
        readFraction("y", &y)
    }

    func read(_ placement: inout SplashTheme.Placement) {
        if isAutomatic("anchor") { placement.anchor = nil }
        take("anchor", "a place such as top, center or bottom-right, or two percentages") { text in
            guard let anchor = Self.anchor(text) else { return false }
            placement.anchor = anchor
            return true
        }
        read("margin-x", or: "margin", &placement.marginX, in: .lengths)
        read("margin-y", or: "margin", &placement.marginY, in: .lengths)
        readPosition(&placement.x, &placement.y)
        read("offset-x", &placement.offset.x, in: .offsets)
        read("offset-y", &placement.offset.y, in: .offsets)
    }

    func read(_ visibility: inout SplashTheme.Visibility) {
        let all = SplashTheme.Visibility.allModes
        read("show", &visibility.isShown)
        if isAutomatic("modes") { visibility.modes = all }
        take("modes", "some of " + all.joined(separator: ", ")) { text in
            let modes = text == "all" ? all : Self.words(in: text)
            guard !modes.isEmpty, modes.allSatisfy(all.contains) else { return false }
            visibility.modes = all.filter(modes.contains)
            return true
        }
    }

    private static func anchor(_ text: String) -> Point? {
        let numbers = text.utf8.split { $0.isBlank || $0 == UInt8(ascii: "%") }.map { String(utf8: $0) }.filter {
            $0 != ","
        }
        let percentages = numbers.compactMap { number($0, unit: ",") }
        if percentages.count == 2, numbers.count == 2, percentages.allSatisfy((0...100).contains) {
            return Point(x: percentages[0] / 100, y: percentages[1] / 100)
        }
        let words = words(in: String(utf8: text.utf8.map { "-_".utf8.contains($0) ? 0x20 : $0 }))
        var x: Double?
        var y: Double?
        for word in words {
            switch word {
            case "left" where x == nil: x = 0
            case "right" where x == nil: x = 1
            case "top" where y == nil: y = 0
            case "bottom" where y == nil: y = 1
            case "center", "centre", "middle": break
            default: return nil
            }
        }
        return words.isEmpty ? nil : Point(x: x ?? 0.5, y: y ?? 0.5)
    }
}
