import SheenLayers

/// Measures the lines that a text's writer has broken, so that a label can show them as they were meant.
package final class LineRuler {
    /// In a terminal's cells. A longer line is a paragraph, unless it is a row of a table.
    private static var longestLine: Int { 80 }
    private static var longestRow: Int { 240 }
    private static var measuredLines: Int { 4 }
    /// The lines that frames are drawn with just touch at this distance.
    private static var lineSpacing: Double { 1.15 }

    /// Whether the text is a table, a frame or a drawing, and so is set in a fixed pitch.
    package private(set) var isTable: Bool = false
    /// Whether it has lines that start with blanks, which centring would hide.
    package private(set) var isIndented: Bool = false

    private var text: String = ""
    private var hasParagraphs: Bool = false
    private let ruler: Label = Label()

    package init() {}

    /// The few longest texts, the longest first.
    static func longest(of texts: [String]) -> [String] {
        var longest: [String] = []
        for text in texts {
            longest.insert(text, at: longest.firstIndex { $0.utf8.count < text.utf8.count } ?? longest.count)
            if longest.count > measuredLines { longest.removeLast() }
        }
        return longest
    }

    /// The size at which a line that is so wide at the usual size fits a room, or else the smallest.
    static func textSize(_ usual: Double, forLineOf width: Double, within room: Double, in context: LayoutContext)
        -> Double
    {
        guard width > room else { return usual }
        return min(usual, max(usual * (room - 1 / context.scale) / width, Label.smallestPixelSize / context.scale))
    }

    /// Takes the label's text, and sets it in a fixed pitch if that is how it was written.
    package func read(_ label: Label) {
        if !label.string.hasSameBytes(as: text) { findLines(in: label.string) }
        label.style.isFixedPitch = isTable
        guard isTable else { return }
        label.style.lineSpacing = Self.lineSpacing
        label.style.alignment = .natural
    }

    /// The width at which none of the label's lines wraps. It is 0 for a text that has no lines of its own.
    package func width(of label: Label, in context: LayoutContext) -> Double {
        ruler.style = label.style
        return ruler.sizeThatFits(width: .infinity, in: context).width
    }

    /// Makes a table small enough for a width, and gives the margin that centres it there.
    @discardableResult
    package func fit(_ label: Label, within room: Double, in context: LayoutContext) -> Double {
        guard isTable else { return 0 }
        label.style.size = Self.textSize(
            label.style.size, forLineOf: width(of: label, in: context), within: room, in: context)
        return hasParagraphs ? 0 : context.floored(max(0, room - width(of: label, in: context)) / 2)
    }

    private func findLines(in newText: String) {
        text = newText
        isTable = text.needsFixedPitch
        let all = text.utf8.contains(0x0A) ? text.pieces(separatedBy: "\n") : []
        let lines = all.filter { line in
            guard line.utf8.count > Self.longestLine else { return true }
            guard line.utf8.count <= 3 * Self.longestRow else { return false }
            return line.columns <= (isTable && (line + "\n").needsFixedPitch ? Self.longestRow : Self.longestLine)
        }
        hasParagraphs = lines.count < all.count
        isIndented = all.contains { $0.utf8.first == 0x20 }
        // A frame's lines have three bytes to the cell, so they could crowd a longer line of letters out.
        let (plain, other) = (
            lines.filter { $0.utf8.allSatisfy { $0 < 0x80 } }, lines.filter { $0.utf8.contains { $0 >= 0x80 } }
        )
        ruler.string = (Self.longest(of: plain) + Self.longest(of: other)).joined(separator: "\n")
    }
}
