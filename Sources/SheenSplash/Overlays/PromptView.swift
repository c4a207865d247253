import Sheen
import SheenModel

final class PromptView: OverlayView {
    private let prompt: Prompt
    private var errorCount: Int = 0
    private var isPresented: Bool = false

    init(for request: PromptRequest, theme: Theme, send: @escaping (Gesture) -> Void) {
        prompt = Prompt(isSecret: request.isSecret, takesOnlyDigits: request.takesOnlyDigits, theme: theme)
        prompt.onPress = { send(.press($0)) }
        prompt.heading.onScroll = { send(.scroll(.body, to: $0)) }
    }

    var body: ScrollView? { prompt.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .prompt(let request) = overlay.request else { return }
        let model = state.model
        let layout = model.keyboardLayout
        var extras = Prompt.Extras(in: model.words)
        // Plymouth's clients give the reason for a retry as the splash's message, which the card would hide.
        extras.message = request.message.isEmpty ? model.promptMessage : request.message
        extras.error = request.error.isEmpty && request.isRetry ? model.words[.retry] : request.error
        extras.placeholder = request.placeholder
        extras.okTitle = request.buttons.okTitle(in: model.words)
        extras.cancelTitle = request.buttons.cancelTitle(in: model.words)
        extras.extraTitles = request.buttons.extras
        extras.isCapsLocked = model.devices.isCapsLocked
        extras.layoutName = (model.devices.consoleLayout ?? layout).name
        extras.focus = model.focusedCap(of: overlay)
        prompt.extras = extras
        prompt.title = request.title
        prompt.entry = state.typedText[overlay.serial]
        prompt.isRevealed = overlay.interaction.isRevealed
        prompt.keyboard.firstLayout = layout
        prompt.keyboard.page = overlay.interaction.keyboardPage
        prompt.heading.restingPosition = overlay.interaction.position(of: .body)
        if isPresented && overlay.errorCount != errorCount { prompt.shake() }
        errorCount = overlay.errorCount
    }

    func present(on screen: Screen, animated: Bool) {
        isPresented = true
        prompt.makesAnEntrance = animated
        if animated && errorCount > 0 { prompt.shake() }
        screen.present(prompt)
    }

    func dismiss() { prompt.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] {
        prompt.restingButtons + (withKeyboard ? prompt.restingKeys : [])
    }
}
