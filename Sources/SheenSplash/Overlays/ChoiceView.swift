import SheenBehaviors
import SheenModel
import SheenProtocol
import SheenValues
import SheenWidgets

/// Shows the list of a `choose`.
final class ChoiceView: OverlayView {
    private let dialog: ListDialog

    init(isMultiple: Bool, send: @escaping (Gesture) -> Void) {
        dialog = ListDialog(isMultiple: isMultiple)
        dialog.ok.action = { send(.pressButton(.ok)) }
        dialog.cancel.action = { send(.pressButton(.cancel)) }
        for (index, button) in dialog.extras.enumerated() { button.action = { send(.pressButton(.extra(index + 1))) } }
        dialog.heading.onScroll = { send(.scroll(.body, to: $0)) }
        dialog.list.onScroll = { send(.scroll(.choices, to: $0)) }
        dialog.list.onPick = { send(.choose(index: $0 + 1, title: $1)) }
    }

    var body: ScrollView { dialog.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .list(let request) = overlay.request, case .list(let behavior) = overlay.behavior else { return }
        var contents = ListDialog.Contents()
        contents.title = request.title
        contents.message = request.message
        contents.items = request.items
        contents.okTitle = request.buttons.okTitle(in: state.model.words)
        contents.cancelTitle = request.buttons.cancelTitle(in: state.model.words)
        contents.extraTitles = request.buttons.extras
        contents.timeoutAnswers = !request.defaults.isEmpty
        dialog.contents = contents
        dialog.show(behavior)
        dialog.countdownEnd = overlay.deadline
        dialog.list.scrollPosition = overlay.position(of: .choices)
        dialog.heading.restingPosition = overlay.position(of: .body)
    }

    func present(on presenter: Presenter, animated: Bool) { dialog.present(on: presenter, animated: animated) }

    func dismiss() { dialog.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { dialog.restingButtons }
}
