import Sheen
import SheenModel

/// Shows the list of a `choose`.
final class ChoiceView: OverlayView {
    private let dialog: ListDialog

    init(isMultiple: Bool, theme: Theme, send: @escaping (Gesture) -> Void) {
        dialog = ListDialog(isMultiple: isMultiple, theme: theme)
        dialog.ok.action = { send(.submit) }
        dialog.cancel.action = { send(.decline) }
        for (index, button) in dialog.extras.enumerated() { button.action = { send(.press(.extra(index + 1))) } }
        dialog.heading.onScroll = { send(.scroll(.body, to: $0)) }
        dialog.list.onScroll = { send(.scroll(.choices, to: $0)) }
        dialog.list.onPick = { send(.choose(index: $0 + 1, title: $1)) }
    }

    var body: ScrollView? { dialog.heading }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .list(let request) = overlay.request else { return }
        var contents = ListDialog.Contents()
        contents.title = request.title
        contents.message = request.message
        contents.items = request.items
        contents.okTitle = request.buttons.okTitle(in: state.model.words)
        contents.cancelTitle = request.buttons.cancelTitle(in: state.model.words)
        contents.extraTitles = request.buttons.extras
        contents.timeoutAnswers = !request.defaults.isEmpty
        dialog.contents = contents
        dialog.countdownEnd = overlay.deadline

        let interaction = overlay.interaction
        let focus = request.focus(interaction)
        dialog.focusedRow = if case .row(let row) = focus { row - 1 } else { nil }
        dialog.isUsedWithKeys = interaction.hasMovedFocus
        dialog.cancel.isFocused = focus == .cancel
        dialog.ok.isEnabled = request.isMultiple || !interaction.ticks.isEmpty
        dialog.ok.isFocused = focus == .ok
        for (index, button) in dialog.extras.enumerated() { button.isFocused = focus == .extra(index + 1) }
        dialog.ok.isProminent = focus == .ok || dialog.focusedRow != nil
        dialog.list.ticks = interaction.ticks.map { $0 - 1 }
        dialog.list.rowInSight = dialog.focusedRow ?? dialog.list.ticks.last
        dialog.list.scrollPosition = interaction.position(of: .choices)
        dialog.heading.restingPosition = interaction.position(of: .body)
    }

    func present(on screen: Screen, animated: Bool) {
        dialog.makesAnEntrance = animated
        screen.present(dialog)
    }

    func dismiss() { dialog.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { dialog.restingButtons }
}
