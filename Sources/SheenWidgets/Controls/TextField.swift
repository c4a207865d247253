import SheenLayers

/// A line of text to be edited, with a caret.
///
/// A tap gives it the focus and places the caret. While it has the focus, a screen with a touchscreen shows a keyboard,
/// and keeps the field above that. The text is at most 1,024 bytes of UTF-8, and is kept in memory that is wiped.
///
/// ```swift
/// let password = TextField(placeholder: "Password", isSecret: true)
/// password.onSubmit = { text in join(network, with: text) }
/// screen.focusedControl = password
/// ```
open class TextField: Control {
    private static var usualWidth: Double { 200 }
    private static var padding: Insets { Insets(top: 8, leading: 8, bottom: 8, trailing: 10) }
    private static var caretWidth: Double { 1.2 }
    private static var caretInset: Double { 7 }
    /// No line that can be typed is longer.
    private static var ampleWidth: Double { 20_000 }
    /// Of the text's size. Layout drops blanks at the end of a line, but the caret has to move on.
    private static var blankWidth: Double { 0.28 }

    /// Shown faintly while there is no text.
    public final var placeholder: String
    /// Whether each character shows as a dot. The keyboard on the screen then does not show which key is pressed, and
    /// the process no longer dumps core.
    public final var isSecret: Bool
    /// The most characters that a person can type, as for a PIN. Nil leaves only the limit on bytes.
    public final var maximumLength: Int?
    /// Called each time that a person has changed the text. It may set ``text``, such as to capitals.
    public final var onChange: (() -> Void)?
    /// Called with the text on Enter, and for the OK key of the keyboard on the screen.
    public final var onSubmit: ((String) -> Void)?
    /// The text as UTF-8. Unlike ``text``, reading it leaves no copy of a secret in memory.
    public package(set) final var bytes: WipedBytes = WipedBytes()

    /// The points at its trailing end that something else covers.
    final var trailingInset: Double = 0
    /// Whether a text that fits stands in the middle.
    final var isCentered: Bool = false
    final var textSize: Double {
        get { label.style.size }
        set { for line in [label, hint, ruler] { line.style.size = newValue } }
    }

    private let label: Label
    private let hint: Label
    /// Measures the text before the caret.
    private let ruler: Label
    private let caret: Layer = Layer()
    /// Counted from the end, where it stays if someone else changes the text.
    private var charactersAfterCaret: Int = 0
    /// How many points of the text have run out on the leading side.
    private var overflow: Double = 0
    /// Where a tap wants the caret. Finding that character takes the fonts, which only layout has.
    private var tappedX: Double?
    /// Whether the text reads against the layout's direction, as Latin does on an Arabic screen.
    private var runsAgainstLayout: Bool = false
    private var isReportingChange: Bool = false

    /// A field of the theme's height, with the caret at the end of the text.
    public init(_ text: String = "", placeholder: String = "", isSecret: Bool = false, theme: Theme = .default) {
        var style = TextStyle(size: theme.dialog.fieldTextSize, color: theme.dialog.fieldTextColor, alignment: .left)
        self.placeholder = placeholder
        self.isSecret = isSecret
        label = Label(style: style, lineLimit: 1)
        ruler = Label(style: style, lineLimit: 1)
        style.color = style.color.withAlpha(0.55 * style.color.alpha)
        hint = Label(style: style, lineLimit: 1)
        super.init(theme: theme)
        if isSecret { ThisProcess.forbidCoreDumps() }
        self.text = text
        hint.shrinksToFit = true
        frame = Rect(size: ownSize)
        fill = .color(theme.dialog.fieldColor)
        cornerRadius = 6
        clipsToBounds = true
        caret.fill = .color(theme.dialog.fieldTextColor)
        sublayers = [hint, label, caret]
    }

    /// What it holds. Setting it drops control characters and all beyond 1,024 bytes, and does not call ``onChange``.
    /// The caret goes to the end, unless it is set from within ``onChange``.
    public final var text: String {
        get { String(utf8: bytes) }
        set {
            bytes = WipedBytes()
            for scalar in newValue.unicodeScalars { bytes.edit(with: .character(scalar)) }
            if !isReportingChange { charactersAfterCaret = 0 }
        }
    }

    /// Calls ``onSubmit``.
    open func submit() { onSubmit?(text) }

    /// 200 points wide, and high enough for a line.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { ownSize }

    /// A tap places the caret.
    open override func handle(_ touch: Touch) {
        if touch.phase == .ended && isPressed { tappedX = touch.location.x }
        super.handle(touch)
    }

    /// While it has the focus, it takes characters, Backspace, Control-U, Left, Right, Home, End and Enter.
    open override func handle(_ key: Key) -> Bool {
        guard hasKeys else { return false }
        guard key == .enter else { return edit(with: key) }
        submit()
        return true
    }

    /// Shows the text, moved so that the caret is in sight.
    open override func layout(in context: LayoutContext) {
        let count = bytes.characterCount
        label.string = shownText(count)
        label.frame = Rect(size: Size(width: Self.ampleWidth, height: bounds.height))
        let length = self.length(of: label, in: context)
        runsAgainstLayout = label.isRightToLeft(in: context) != (context.direction == .rightToLeft)
        /// Where the caret would be after so many characters.
        func place(_ characters: Int) -> Double {
            if characters < count { ruler.string = shownText(characters) }
            let before = characters < count ? self.length(of: ruler, in: context) : length
            return runsAgainstLayout ? length - before : before
        }
        if let tappedX {
            charactersAfterCaret = count - Self.nearest(to: tappedX - Self.padding.leading + overflow, of: count, place)
        }
        tappedX = nil

        let caretX = place(max(0, count - charactersAfterCaret))
        let room = bounds.width - Self.padding.horizontal - trailingInset
        overflow = max(0, caretX - room, min(overflow, caretX, length - room))
        let indent = isCentered ? min((bounds.width - length) / 2 - Self.padding.leading, room - length) : 0
        let start = Self.padding.leading - overflow + context.snapped(max(0, indent))
        label.frame.x = start
        hint.style.alignment = isCentered ? .center : .left
        hint.string = count == 0 ? placeholder : ""
        hint.frame = bounds.inset(
            by: Insets(leading: Self.padding.leading + 2, trailing: Self.padding.trailing + trailingInset))
        caret.isHidden = !isFocused || (isCentered && !hint.string.isEmpty)
        // Between two characters it stands on the seam, and at the end it keeps clear of the last.
        let caretPin: Pin = caretX < length ? .center(at: start + caretX) : .start(at: start + caretX + 1)
        let caretInset = min(Self.caretInset, bounds.height / 4)
        let caretSize = Size(width: Self.caretWidth, height: bounds.height - 2 * caretInset)
        caret.frame = context.snapped(Rect(x: caretPin, y: .start(at: caretInset), size: caretSize))
        let resting = theme.controls.outline ?? Border(.color(.groove), width: 1)
        border = isFocused ? Border(.color(theme.controls.focusColors.last ?? .black), width: 1.5) : resting
    }

    /// Types, erases or moves the caret, and says whether the key was one for that.
    final func edit(with key: Key) -> Bool {
        let count = bytes.characterCount
        switch runsAgainstLayout ? key.mirrored : key {
        case .left: charactersAfterCaret = min(count, charactersAfterCaret + 1)
        case .right: charactersAfterCaret = max(0, min(count, charactersAfterCaret) - 1)
        case .home: charactersAfterCaret = count
        case .end: charactersAfterCaret = 0
        case .character where count >= (maximumLength ?? .max): break
        case .character, .backspace, .clear:
            if isSecret { ThisProcess.forbidCoreDumps() }
            if key == .clear { charactersAfterCaret = 0 }
            bytes.edit(with: key, before: charactersAfterCaret)
            isReportingChange = true
            if bytes.characterCount != count { onChange?() }
            isReportingChange = false
        default: return false
        }
        return true
    }

    private var ownSize: Size { Size(width: Self.usualWidth, height: label.style.size + Self.padding.vertical) }

    private func shownText(_ characters: Int) -> String {
        isSecret
            ? String(repeating: "•", count: characters) : String(utf8: bytes[..<bytes.offset(ofCharacter: characters)])
    }

    private func length(of line: Label, in context: LayoutContext) -> Double {
        let blanks = line.string.utf8.reversed().prefix { $0 == 0x20 }.count
        return line.measure(width: Self.ampleWidth, in: context).width + Self.blankWidth * line.style.size
            * Double(blanks)
    }

    /// The number from 0 to `count` whose place is nearest. Places rise or fall steadily.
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
