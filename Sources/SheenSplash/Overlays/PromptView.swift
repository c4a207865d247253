import SheenLayers
import SheenModel
import SheenProtocol
import SheenValues
import SheenWidgets

/// Shows the prompt of an `ask`.
final class PromptView: Dialog, OverlayView {
    private let isSecret: Bool
    private let takesOnlyDigits: Bool
    private lazy var form: PromptForm = PromptForm(on: self, isSecret: isSecret, takesOnlyDigits: takesOnlyDigits)
    /// The overlay's count of wrong answers at the last update. The field shakes when the count changes.
    private var errorCount: Int = 0
    private var hasBeenShown: Bool = false

    init(for request: PromptRequest, send: @escaping (Gesture) -> Void) {
        isSecret = request.isSecret
        takesOnlyDigits = request.takesOnlyDigits
        super.init()
        form.onPress = { send(.press($0)) }
        form.onPlaceCaret = { send(.placeCaret(charactersAfter: $0)) }
        form.heading.onScroll = { send(.scroll(.body, to: $0)) }
    }

    var body: ScrollView { form.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .prompt(let request) = overlay.request, case .prompt(let behavior) = overlay.behavior else { return }
        let model = state.model
        let layout = model.keyboardLayout
        var contents = PromptForm.Contents()
        contents.title = request.title
        // Plymouth's clients give the reason for a retry as the splash's message, which the card would hide.
        contents.message = request.message.isEmpty ? model.promptMessage : request.message
        contents.error = request.error.isEmpty && request.isRetry ? model.words[.retry] : request.error
        contents.placeholder = request.placeholder
        contents.okTitle = request.buttons.ok
        contents.cancelTitle = request.buttons.cancel
        contents.allowsCancelling = request.buttons.allowsCancelling
        contents.extraTitles = request.buttons.extras
        contents.isCapsLocked = model.devices.isCapsLocked
        contents.layoutName = (model.devices.consoleLayout ?? layout).name
        form.show(contents, behavior, typed: state.typedText.editor(of: overlay.serial), layout: layout)
        form.heading.restingPosition = overlay.position(of: .body)
        // A prompt that appears with no animation is on a screen that was added after the wrong answer, so it does not
        // shake.
        if overlay.errorCount != errorCount && (hasBeenShown || makesAnEntrance) { form.shake() }
        (errorCount, hasBeenShown) = (overlay.errorCount, true)
    }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] {
        form.shownButtons.map { ($0.title, restingFrame(of: $0)) } + (withKeyboard ? form.restingKeys : [])
    }

    override func layout(in context: LayoutContext) {
        form.showKeyboard(in: context)
        super.layout(in: context)
    }

    override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        form.cardSize(within: room, in: context)
    }
}
