import Sheen
import SheenModel

final class AlertView: OverlayView {
    private let alert: Alert

    init(theme: Theme, send: @escaping (Gesture) -> Void) {
        alert = Alert("", theme: theme)
        alert.onPress = { send(.choose(index: $0, title: $1)) }
        alert.heading.onScroll = { send(.scroll(.body, to: $0)) }
        alert.buttonGroup.onScroll = { send(.scroll(.choices, to: $0)) }
    }

    var body: ScrollView? { alert.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .alert(let request) = overlay.request else { return }
        alert.title = request.title
        alert.message = request.message
        alert.buttons = request.buttons
        alert.destructiveButtons = request.destructiveButtons
        alert.qrText = request.qrText
        alert.defaultButton = request.roles.harmless ?? 1
        alert.countdownEnd = overlay.deadline
        alert.focus = overlay.interaction.focus
        alert.heading.restingPosition = overlay.interaction.position(of: .body)
        alert.buttonGroup.restingPosition = overlay.interaction.position(of: .choices)
    }

    func present(on screen: Screen, animated: Bool) {
        alert.makesAnEntrance = animated
        screen.present(alert)
    }

    func dismiss() { alert.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { alert.restingButtons }
}
