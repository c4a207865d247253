import SheenBase

extension Double {
    /// Reads a number as a person types it, such as `42`, `-4.5` or `42,5`. Nil for anything else.
    public init?(reading text: String) { self.init(decimal: text.trimmed) }

    /// The number with so many decimals, from 0 to 6. It is a dash if it is not finite, or beyond ±10¹².
    /// - Parameters:
    ///   - decimals: Zeros at the end are kept, so that a changing number keeps its width.
    ///   - language: Gives the decimal mark, which by default is a point.
    public func text(decimals: Int = 0, in language: Language? = nil) -> String {
        var words = Words()
        if let language, decimals > 0 { words.setLanguage(closestTo: language) }
        return text(decimals: decimals, mark: words[.decimalMark])
    }

    package func text(decimals: Int, mark: String) -> String {
        guard magnitude <= 1e12 else { return "–" }
        let unit = (0..<decimals.clamped(to: 0...6)).reduce(UInt64(1)) { power, _ in 10 * power }
        let scaled = UInt64((magnitude * Double(unit)).rounded())
        let whole = (self < 0 && scaled > 0 ? "-" : "") + String(scaled / unit)
        return unit == 1 ? whole : whole + mark + String(utf8: String(unit + scaled % unit).utf8.dropFirst())
    }
}
