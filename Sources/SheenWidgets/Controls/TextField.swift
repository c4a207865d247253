import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues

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

    /// Shown faintly while there is no text.
    public final var placeholder: String {
        get { line.placeholder }
        set { line.placeholder = newValue }
    }
    /// Whether each character shows as a dot. The keyboard on the screen then does not show which key is pressed, and
    /// the process no longer dumps core.
    public final var isSecret: Bool {
        get { line.isMasked }
        set { line.isMasked = newValue }
    }
    /// What it is for, which decides the keys on the screen and the characters that can be typed.
    public final var kind: FieldKind = .text { didSet { if kind != oldValue { isSecret = kind.isSecret } } }
    /// Whether it has a red border, as for a text that is not valid.
    public final var showsError: Bool = false
    /// The most characters that a person can type, as for a PIN. Nil leaves only the limit on bytes.
    public final var maximumLength: Int?
    /// Called each time that a person has changed the text. It may set ``text``, such as to capitals.
    public final var onChange: (() -> Void)?
    /// Called with the text on Enter, and for the OK key of the keyboard on the screen.
    public final var onSubmit: ((String) -> Void)?

    /// Whether Enter, before anything has been typed, brings up the keys on the screen to be picked from. A device with
    /// two buttons has no other way to type.
    package final var offersPicking: Bool = false

    private var isPicking: Bool = false
    private var hasBeenTypedIn: Bool = false
    private let line: TextLine = TextLine()
    private var isReportingChange: Bool = false

    /// A field of the theme's height, with the caret at the end of the text.
    public init(_ text: String = "", placeholder: String = "", isSecret: Bool = false, theme: Theme? = nil) {
        super.init(environment: Environment(ofWidgetWith: theme))
        self.placeholder = placeholder
        self.isSecret = isSecret
        self.text = text
        line.onPlaceCaret = lifetime.callback(to: self) { $0.line.editor.charactersAfterCaret = $1 }
        frame = Rect(size: ownSize)
        cornerRadius = TextLine.cornerRadius
        clipsToBounds = true
        sublayers = [line]
    }

    /// The text as UTF-8. Unlike ``text``, reading it leaves no copy of a secret in memory.
    public final var bytes: WipedBytes { line.editor.bytes }

    /// What it holds. Setting it drops control characters and all beyond 1,024 bytes, and does not call ``onChange``.
    /// The caret goes to the end, unless it is set from within ``onChange``.
    public final var text: String {
        get { String(utf8: bytes) }
        set {
            let editor = TextEditor()
            for scalar in newValue.unicodeScalars { editor.handle(.character(scalar)) }
            if isReportingChange { editor.charactersAfterCaret = line.editor.charactersAfterCaret }
            line.editor = editor
        }
    }

    /// Calls ``onSubmit``.
    open func submit() { onSubmit?(text) }

    /// A field, by its placeholder. A secret has no value.
    open override var accessibility: Accessibility? {
        Accessibility(.field, placeholder, value: isSecret || kind.isSecret ? "" : text)
    }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        change.follow(&$fill) { .color($0.dialog.fieldColor) }
        change.follow(&line.textSize) { $0.dialog.fieldTextSize }
    }

    /// 200 points wide, and high enough for a line.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size { ownSize }

    /// A tap places the caret.
    open override func handle(_ touch: Touch) {
        if touch.phase == .ended && isPressed { line.noteTap(atX: touch.location.x) }
        super.handle(touch)
    }

    /// While it has the focus, it takes characters, Backspace, Control-U, Left, Right, Home, End and Enter.
    open override func handle(_ key: Key) -> Bool {
        guard receivesKeys else { return false }
        guard key == .enter else { return edit(with: key) }
        if offersPicking && !hasBeenTypedIn { isPicking = true } else { submit() }
        return true
    }

    /// Shows the text, moved so that the caret is in sight.
    open override func layout(in context: LayoutContext) {
        line.frame = bounds
        line.showsCaret = isFocused
        border =
            showsError
            ? Border(.color(theme.failure.barColor), width: 2) : theme.controls.fieldBorder(isFocused: isFocused)
        if !isFocused { (isPicking, hasBeenTypedIn) = (false, false) }
    }

    override var textEntry: TextEntry? {
        TextEntry(isSecret: isSecret, kind: kind, isPicking: isPicking, makeKeyboard: makeKeyboard, submit: submit) {
            [self] in (isPicking, hasBeenTypedIn) = (false, false)
        }
    }

    private func makeKeyboard() -> Keyboard {
        guard let signs = kind.signsOnNumberPad else { return Keyboard(hidesPresses: isSecret, hasOKAndCancel: true) }
        return NumberKeyboard(hidesPresses: isSecret, signs: signs)
    }

    private var ownSize: Size { Size(width: Self.usualWidth, height: line.ownHeight) }

    private func edit(with key: Key) -> Bool {
        let count = bytes.count
        if case .character(let scalar) = key,
            !kind.accepts(scalar) || line.editor.characterCount >= (maximumLength ?? .max)
        {
            return true
        }
        guard line.editor.handle(key) else { return false }
        (isReportingChange, hasBeenTypedIn) = (true, true)
        if bytes.count != count { onChange?() }
        isReportingChange = false
        return true
    }
}
