import SheenLayers
import SheenModel
import SheenProtocol
import SheenValues
import SheenWidgets

/// Shows an `alert`.
final class AlertView: Dialog, OverlayView {
    private lazy var form: AlertForm = AlertForm(on: self)

    init(send: @escaping (Gesture) -> Void) {
        super.init()
        form.onPress = { send(.choose(index: $0.index, title: $0.title)) }
        form.heading.onScroll = { send(.scroll(.body, to: $0)) }
        form.buttonGroup.onScroll = { send(.scroll(.choices, to: $0)) }
    }

    var body: ScrollView { form.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .alert(let request) = overlay.request, case .alert(let behavior) = overlay.behavior else { return }
        let contents = AlertForm.Contents(
            title: request.title, message: request.message, buttons: request.buttons, qrText: request.qrText)
        form.show(contents, behavior)
        form.heading.restingPosition = overlay.position(of: .body)
        form.buttonGroup.restingPosition = overlay.position(of: .choices)
        countdownEnd = overlay.deadline
    }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] {
        zip(form.titles, form.buttonGroup.buttons).map { ($0, restingFrame(of: $1)) }
    }

    override func cardSize(within room: Size, in context: LayoutContext) -> Size {
        form.cardSize(within: room, in: context)
    }
}
