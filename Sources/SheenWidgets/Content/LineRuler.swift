import SheenBase
import SheenLayers
import SheenText
import SheenValues

/// Measures what must not be wrapped in a text: the lines that its writer has broken, and its longest words.
package final class LineRuler {
    /// In a terminal's cells. A longer line is a paragraph, unless it is a row of a table.
    private static var longestLine: Int { 80 }
    private static var longestRow: Int { 240 }
    /// The lengths, in bytes, of the words worth measuring. Any card has room for a shorter word, and none for a longer
    /// one.
    private static var longWords: ClosedRange<Int> { 20...100 }
    private static var measuredLines: Int { 4 }
    /// At this line spacing, the box-drawing characters of adjacent lines just touch.
    private static var lineSpacing: Double { 1.15 }

    /// Whether the text is a table, a frame or a drawing, and so is set in a fixed pitch.
    package private(set) var isTable: Bool = false
    /// Whether it has lines that start with blanks, which centring would hide.
    package private(set) var isIndented: Bool = false

    private var text: String = ""
    private var hasParagraphs: Bool = false
    private var rulers: [Label] = []

    package init() {}

    /// The few longest texts, the longest first.
    package static func longest(of texts: [String]) -> [String] {
        var longest: [String] = []
        for text in texts {
            longest.insert(text, at: longest.firstIndex { $0.utf8.count < text.utf8.count } ?? longest.count)
            if longest.count > measuredLines { longest.removeLast() }
        }
        return longest
    }

    /// The text size at which the widest row fits `room`. A row that would wrap even at the smallest size is ignored.
    /// - Parameter widths: The rows' widths at the usual text size.
    package static func textSize(
        _ usual: Double, forRowsOf widths: [Double], within room: Double, in context: LayoutContext
    )
        -> Double
    {
        let smallest = min(usual, Label.smallestPixelSize / context.scale)
        let sizes = widths.map { $0 <= room ? usual : usual * (room - 1 / context.scale) / $0 }
        return widths.isEmpty ? usual : sizes.filter { $0 >= smallest }.min() ?? smallest
    }

    /// Takes the text that it is to measure.
    package func read(_ string: String) { if !string.hasSameBytes(as: text) { findLines(in: string) } }

    /// Sets a style in a fixed pitch, if that is how the text was written.
    package func adapt(_ style: inout TextStyle, in context: LayoutContext) {
        style.isFixedPitch = isTable
        guard isTable else { return }
        style.lineSpacing = Self.lineSpacing
        // A terminal's lines start at the left in every language.
        style.alignment = context.direction == .rightToLeft ? .right : .left
    }

    /// Takes a label's text, and adapts its style.
    package func read(_ label: Label, in context: LayoutContext) {
        read(label.string)
        adapt(&label.style, in: context)
    }

    /// The width at which none of the lines and words wraps.
    package func width(as style: TextStyle, in context: LayoutContext) -> Double {
        widths(as: style, in: context).max() ?? 0
    }

    /// Makes a table's style small enough for a width, and gives the margin that centres the table there.
    @discardableResult
    package func fit(_ style: inout TextStyle, within room: Double, in context: LayoutContext) -> Double {
        guard isTable else { return 0 }
        style.size = Self.textSize(style.size, forRowsOf: widths(as: style, in: context), within: room, in: context)
        return hasParagraphs ? 0 : context.floored(max(0, room - width(as: style, in: context)) / 2)
    }

    private func widths(as style: TextStyle, in context: LayoutContext) -> [Double] {
        rulers.map { TextRuler(for: $0).frameSize(TextSetting(style), width: .infinity, in: context).width }
    }

    private func findLines(in newText: String) {
        text = newText
        let all = text.pieces(separatedBy: "\n")
        isTable = all.needFixedPitch
        let lines = all.filter { line in
            guard all.count > 1, line.utf8.count <= 3 * Self.longestRow else { return false }
            guard line.utf8.count > Self.longestLine, line.columns > Self.longestLine else { return true }
            return isTable && line.columns <= Self.longestRow && (line.includes("  ") || !line.includes(" "))
        }
        hasParagraphs = lines.count < all.count
        isIndented = all.count > 1 && all.contains { $0.utf8.first == 0x20 }
        // Box-drawing characters take three bytes for each cell, so by bytes they could outrank a wider line of ASCII.
        let plain = lines.filter { $0.utf8.allSatisfy { $0 < 0x80 } }
        let other = lines.filter { $0.utf8.contains { $0 >= 0x80 } }
        let word = isTable ? nil : longestWord
        rulers = (Self.longest(of: plain) + Self.longest(of: other) + [word].compactMap { $0 }).map { Label($0) }
    }

    /// The longest ASCII word whose length is in `longWords`, such as a key or an address. Nil if there is none.
    private var longestWord: String? {
        let bytes = Array(text.utf8)
        var longest: ArraySlice<UInt8> = []
        var start = 0
        for end in 0...bytes.count where end == bytes.count || bytes[end] <= 0x20 || bytes[end] >= 0x80 {
            // Every non-ASCII byte ends a word, so in most scripts nearly all words are empty and must be skipped
            // quickly.
            if end > start && end - start > longest.count && Self.longWords.contains(end - start) {
                longest = bytes[start..<end]
            }
            start = end + 1
        }
        return longest.isEmpty ? nil : String(utf8: longest)
    }
}
