import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenSystem
import SheenText
import SheenValues

/// Shows a text that is being typed, moved so that its caret is in sight. It changes neither the text nor the caret.
final class TextLine: Layer {
    /// The corner radius of the box that a field or a prompt draws around the line.
    static var cornerRadius: Double { 6 }

    private static var padding: Insets { Insets(top: 8, leading: 8, bottom: 8, trailing: 10) }
    private static var caretWidth: Double { 1.2 }
    private static var caretInset: Double { 7 }
    /// In points. No line that can be typed is longer.
    private static var ampleWidth: Double { 20_000 }
    /// The width of a space, as a fraction of the font size. Layout drops spaces at the end of a line, but the caret
    /// has to move past them.
    private static var blankWidth: Double { 0.28 }

    var editor: TextEditor = TextEditor()
    /// Shown faintly while there is no text.
    var placeholder: String = ""
    /// Whether each character shows as a dot.
    var isMasked: Bool = false { didSet { if isMasked { ThisProcess.forbidCoreDumps() } } }
    var showsCaret: Bool = true
    /// The points at its trailing end that something else covers.
    var trailingInset: Double = 0
    /// Whether a text that fits stands in the middle.
    var isCentered: Bool = false
    /// Called with the number of characters that follow the place of a tap.
    var onPlaceCaret: ((Int) -> Void)?
    var textSize: Double {
        get { label.style.size }
        set { for line in [label, hint, ruler] { line.style.size = newValue } }
    }

    private let label: Label = Label(style: TextStyle(alignment: .left), lineLimit: 1)
    private let hint: Label = Label(lineLimit: 1)
    /// Measures the text before the caret.
    private let ruler: Label = Label(style: TextStyle(alignment: .left), lineLimit: 1)
    let caret: Layer = Layer()
    /// How many points of the text are scrolled out of sight on the leading side.
    private var overflow: Double = 0
    /// Where a tap was. Finding the character there takes the fonts, which only layout has.
    private var tappedX: Double?

    override init() {
        super.init()
        hint.shrinksToFit = true
        sublayers = [hint, label, caret]
        start(in: Environment())
    }

    var ownHeight: Double { textSize + Self.padding.vertical }

    /// Records a tap. The next layout finds its position in the text, and calls ``onPlaceCaret``.
    func noteTap(atX x: Double) { tappedX = x }

    override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        let ink = change.theme.dialog.fieldTextColor
        label.style.color = ink
        hint.style.color = ink.withAlpha(0.55 * ink.alpha)
        caret.fill = .color(ink)
    }

    override func layout(in context: LayoutContext) {
        let count = editor.characterCount
        label.string = shownText(count)
        label.frame = Rect(size: Size(width: Self.ampleWidth, height: bounds.height))
        let length = self.length(of: label, in: context)
        editor.runsAgainstLayout = label.isRightToLeft(in: context) != (context.direction == .rightToLeft)
        /// Where the caret would be after so many characters.
        func place(_ characters: Int) -> Double {
            if characters < count { ruler.string = shownText(characters) }
            let before = characters < count ? self.length(of: ruler, in: context) : length
            return editor.runsAgainstLayout ? length - before : before
        }
        if let x = tappedX.take() {
            onPlaceCaret?(count - Self.nearest(to: x - Self.padding.leading + overflow, of: count, place))
        }

        let caretX = place(max(0, count - editor.charactersAfterCaret))
        let room = bounds.width - Self.padding.horizontal - trailingInset
        overflow = max(0, caretX - room, min(overflow, caretX, length - room))
        let indent = isCentered ? min((bounds.width - length) / 2 - Self.padding.leading, room - length) : 0
        let start = Self.padding.leading - overflow + context.snapped(max(0, indent))
        label.frame.x = start
        hint.style.alignment = isCentered ? .center : .left
        hint.string = count == 0 ? placeholder : ""
        hint.frame = bounds.inset(
            by: Insets(leading: Self.padding.leading + 2, trailing: Self.padding.trailing + trailingInset))
        caret.isHidden = !showsCaret || (isCentered && !hint.string.isEmpty)
        // The caret is centred on the boundary between two characters. At the end it keeps clear of the last character.
        let caretPin: Pin = caretX < length ? .center(at: start + caretX) : .start(at: start + caretX + 1)
        let caretInset = min(Self.caretInset, bounds.height / 4)
        let caretSize = Size(width: Self.caretWidth, height: bounds.height - 2 * caretInset)
        caret.frame = context.snapped(Rect(x: caretPin, y: .start(at: caretInset), size: caretSize))
    }

    private func shownText(_ characters: Int) -> String {
        isMasked ? String(repeating: "•", count: characters) : editor.text(before: characters)
    }

    private func length(of line: Label, in context: LayoutContext) -> Double {
        let blanks = line.string.utf8.reversed().prefix { $0 == 0x20 }.count
        return line.measure(width: Self.ampleWidth, in: context).width + Self.blankWidth * line.style.size
            * Double(blanks)
    }

    /// Finds by binary search the caret position, from 0 to `count`, that is nearest to `x`. `place` must be monotonic.
    private static func nearest(to x: Double, of count: Int, _ place: (Int) -> Double) -> Int {
        var low = 0
        var high = count
        let isRising = place(0) < place(count)
        while high - low > 1 {
            let middle = (low + high) / 2
            if (place(middle) < x) == isRising { low = middle } else { high = middle }
        }
        return abs(place(low) - x) < abs(place(high) - x) ? low : high
    }
}
