import SheenLayers
import SheenModel
import SheenProtocol
import SheenRaster
import SheenValues
import SheenWidgets

/// Shows a `sheet`.
final class SheetView: OverlayView {
    private let send: (Gesture) -> Void
    private let presenter: Presenter
    private let sheet: Sheet = Sheet()
    private var content: SheetContent = SheetContent()
    private var playground: Playground?
    private var shown: SheetRequest?

    init(on presenter: Presenter, send: @escaping (Gesture) -> Void) {
        self.presenter = presenter
        self.send = send
        sheet.onDismiss = { send(.dismissSheet) }
        sheet.onDetentChange = { send(.moveSheet(to: $0)) }
    }

    var body: ScrollView { content.scrollView }

    func show(_ overlay: Overlay, in state: ViewState) {
        guard case .sheet(let request) = overlay.request, case .sheet(let behavior, let control) = overlay.behavior
        else { return }
        let theme = presenter.themeInForce
        // A sheet with its own colours may need other text colours than the theme's.
        sheet.environment.theme = theme.legible(onSheetOf: request.colors)
        if shown?.showsLog != request.showsLog || shown?.isPlayground != request.isPlayground {
            makeContent(for: request)
        }
        content.title.string = request.title
        content.text.string = request.text
        content.code.string = request.qrText
        content.scrollPosition = overlay.position(of: .body)
        if request.showsLog { content.show(state.model.splash.details) }
        playground?.show(request, focus: control)

        let fill = Fill(
            request.colors.isEmpty ? theme.sheet.colors : request.colors, angle: request.angle ?? theme.sheet.angle)
        if shown == nil { sheet.fill = fill } else { sheet.$fill.retarget(fill, Timing(duration: 0.3)) }
        sheet.detent = request.detent ?? .medium
        sheet.radius = request.radius ?? theme.sheet.cornerRadius
        sheet.largestUndimmedDetent = request.isUndimmed ? .medium : nil
        sheet.showsGrabber = request.showsGrabber
        sheet.behavior = behavior
        sheet.isEdgeAttached = request.isEdgeAttached
        shown = request
    }

    func present(on presenter: Presenter, animated: Bool) {
        sheet.makesAnEntrance = animated
        presenter.present(sheet)
    }

    func dismiss() { sheet.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { [] }

    private func makeContent(for request: SheetRequest) {
        content = SheetContent()
        content.onScroll = { [send] in send(.scroll(.body, to: $0)) }
        sheet.content = content
        playground = request.isPlayground ? Playground(on: content, showing: request, send: send) : nil
    }
}
