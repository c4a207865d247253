import Sheen
import SheenModel

final class PromptView: OverlayView {
    private let prompt: Prompt

    init(isSecret: Bool, theme: Theme, send: @escaping (Gesture) -> Void) {
        prompt = Prompt("", isSecret: isSecret, theme: theme)
        prompt.onPress = { send(.press($0)) }
        prompt.keyboard.onTurn = { send(.turnKeyboard(to: $0)) }
    }

    var body: ScrollView? { nil }

    func show(_ overlay: Overlay, in state: ViewState) {
        prompt.title = overlay.traits.title
        prompt.entry = state.typedText[overlay.serial]
        prompt.keyboard.page = overlay.interaction.keyboardPage
    }

    func present(on screen: Screen, animated: Bool) {
        prompt.makesAnEntrance = animated
        screen.present(prompt)
    }

    func dismiss() { prompt.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] {
        prompt.restingButtons + (withKeyboard ? prompt.restingKeys : [])
    }
}
