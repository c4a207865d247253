import SheenBase
import SheenBehaviors
import SheenLayers
import SheenValues

/// Asks for a line of text, from keys or, where there is a touchscreen, from a keyboard on the screen.
///
/// ```swift
/// screen.present(Prompt("Passphrase", isSecret: true) { answer in
///     if let answer { unlock(with: answer) }
/// })
/// ```
public final class Prompt: Dialog {
    /// What it asks.
    public var title: String
    /// Whether the text is masked. A key in the field, and Tab, reveal it.
    public let isSecret: Bool
    /// Gets the text as UTF-8, or nil if the person cancelled.
    public var handler: ((WipedBytes?) -> Void)?

    package private(set) lazy var form: PromptForm = PromptForm(on: self, isSecret: isSecret, takesOnlyDigits: false)

    private var behavior: PromptBehavior
    private var typed: TextEditor = TextEditor()

    /// A prompt, ready to be presented. It takes up to 1,024 bytes.
    public init(_ title: String, isSecret: Bool = false, theme: Theme? = nil, handler: ((WipedBytes?) -> Void)? = nil) {
        self.title = title
        self.isSecret = isSecret
        self.handler = handler
        behavior = PromptBehavior(isSecret: isSecret)
        super.init(environment: Environment(ofWidgetWith: theme))
        form.onPress = lifetime.callback(to: self) { $0.perform($0.behavior.press($1, on: $0.keyboardLayout)) }
        form.onPlaceCaret = lifetime.callback(to: self) { $0.typed.charactersAfterCaret = $1 }
    }

    /// Takes the keyboard away too, and lets go of what was typed.
    public override func dismiss() {
        super.dismiss()
        typed = TextEditor()
        showState()
    }

    /// Types, erases, moves the caret, reveals a secret with Tab, submits with Enter or cancels with Escape. Until
    /// something has been typed, Up and Down go through the keys on the screen.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        perform(behavior.handle(key, on: keyboardLayout))
        return true
    }

    /// Places the keyboard, and the card above it.
    public override func layout(in context: LayoutContext) {
        showState()
        form.showKeyboard(in: context)
        super.layout(in: context)
    }

    /// Where room is short, margins and text shrink, and the buttons move beside the field.
    public override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        form.cardSize(within: room, in: context)
    }

    override func prepareToShow() {
        if isDismissed { behavior = PromptBehavior(isSecret: isSecret) }
        super.prepareToShow()
    }

    private var keyboardLayout: KeyboardLayout { inherited.keyboardLayout(console: consoleLayout) }

    private func perform(_ action: PromptBehavior.Action?) {
        guard !isDismissed else { return }
        switch action {
        case .edit(let key): typed.handle(key)
        case .press(let button):
            let answer = button == .ok ? typed.bytes : nil
            dismiss()
            handler?(answer)
        case .scrollText(let key): _ = form.heading.scroll(for: key)
        case nil: break
        }
    }

    private func showState() {
        var contents = PromptForm.Contents()
        contents.title = title
        form.show(contents, behavior, typed: typed, layout: keyboardLayout)
    }
}
