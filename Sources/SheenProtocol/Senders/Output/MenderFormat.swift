/// Mender 4 prints a percentage. Mender 3 draws a ruler, and then a dot under each of its columns.
struct MenderFormat {
    private var columns: Double?
    private var dots: Double = 0

    mutating func read(_ text: String) -> [Command]? {
        if text.hasPrefix("|--") {
            columns = Double(text.utf8.count)
            dots = 0
            return []
        }
        guard let (percent, rest) = text.leadingNumber, rest.hasPrefix("%") else { return nil }
        // The ruler's labels run from 0% to 100%.
        return rest == "%" || (percent == 0 && rest.hasSuffix(" 100%")) ? [.percent(percent)] : nil
    }

    /// Nil unless there is a ruler.
    mutating func readDot() -> Command? {
        guard let columns else { return nil }
        dots += 1
        return .percent(100 * dots / columns)
    }
}
