import Sheen
import SheenModel

final class SheetView: OverlayView {
    private let theme: Theme
    private let send: (Gesture) -> Void
    private let sheet: Sheet
    private var page: SheetPage?
    private var playground: Playground?
    private var shown: SheetRequest?

    init(theme: Theme, send: @escaping (Gesture) -> Void) {
        self.theme = theme
        self.send = send
        sheet = Sheet(theme: theme)
        sheet.onDismiss = { send(.dismissSheet) }
        sheet.onDetentChange = { send(.moveSheet(to: $0)) }
    }

    var body: ScrollView? { page?.scrollView }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .sheet(let request) = overlay.request else { return }
        let isSamePage =
            shown?.showsLog == request.showsLog && shown?.isPlayground == request.isPlayground
            && shown?.colors == request.colors
        if !isSamePage { makePage(for: request) }
        page?.title.string = request.title
        page?.text.string = request.text
        page?.code.string = request.qrText
        page?.scrollView.restingPosition = overlay.interaction.position(of: .body)
        if request.showsLog { page?.show(state.model.page.details) }
        playground?.show(request, focus: overlay.interaction.focus)

        let colors = request.colors.isEmpty ? theme.sheet.colors : request.colors
        let fill = Fill(colors, angle: request.angle ?? theme.sheet.angle)
        if shown == nil { sheet.fill = fill } else { sheet.$fill.retarget(fill, Timing(duration: 0.3)) }
        sheet.detent = request.detent ?? .medium
        sheet.radius = request.radius ?? theme.sheet.cornerRadius
        sheet.largestUndimmedDetent = request.isUndimmed ? .medium : nil
        sheet.showsGrabber = request.showsGrabber
        sheet.focusesCloseButton = overlay.focusesCloseButton
        sheet.isEdgeAttached = request.isEdgeAttached
        shown = request
    }

    func present(on screen: Screen, animated: Bool) {
        sheet.makesAnEntrance = animated
        screen.present(sheet)
    }

    func dismiss() { sheet.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { [] }

    private func makePage(for request: SheetRequest) {
        var legible = theme
        legible.makeLegible(onSheetOf: request.colors)
        let newPage = SheetPage(theme: legible)
        newPage.scrollView.onScroll = { [send] in send(.scroll(.body, to: $0)) }
        playground = request.isPlayground ? Playground(on: newPage, showing: request, theme: theme, send: send) : nil
        page = newPage
        sheet.content = newPage
        sheet.grabberColor = legible.sheet.grabberColor
    }
}
