import SheenLayers
import SheenModel
import SheenNodes
import SheenProtocol
import SheenRaster
import SheenValues
import SheenWidgets

/// Shows a `sheet`.
final class SheetView: OverlayView {
    private let send: (Gesture) -> Void
    private let presenter: Presenter
    private let sheet: Sheet = Sheet()
    private let tree: NodeTree = NodeTree()
    private var content: SheetContent = SheetContent()
    private var hasBeenShown: Bool = false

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
        let kind = (request.showsLog ? "log" : "text") + (request.isPlayground ? " and controls" : "")
        tree.show(node(for: request, focus: control).id(kind), in: sheet, animated: false)
        content.scrollPosition = overlay.position(of: .body)
        if request.showsLog { content.show(state.model.splash.details) }

        let fill = Fill(
            request.colors.isEmpty ? theme.sheet.colors : request.colors, angle: request.angle ?? theme.sheet.angle)
        if hasBeenShown { sheet.$fill.retarget(fill, Timing(duration: 0.3)) } else { sheet.fill = fill }
        sheet.detent = request.detent ?? .medium
        sheet.radius = request.radius ?? theme.sheet.cornerRadius
        sheet.largestUndimmedDetent = request.isUndimmed ? .medium : nil
        sheet.showsGrabber = request.showsGrabber
        sheet.behavior = behavior
        sheet.isEdgeAttached = request.isEdgeAttached
        hasBeenShown = true
    }

    func present(on presenter: Presenter, animated: Bool) {
        sheet.makesAnEntrance = animated
        presenter.present(sheet)
    }

    func dismiss() { sheet.dismiss() }

    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)] { [] }

    private func node(for request: SheetRequest, focus: PlaygroundControl?) -> Node {
        Node { [self] context in
            content = context.layer { SheetContent() }
            if sheet.content !== content { sheet.content = content }
            content.onScroll = { [send] in send(.scroll(.body, to: $0)) }
            (content.title.string, content.text.string) = (request.title, request.text)
            content.code.string = request.qrText
            guard request.isPlayground else { return }
            context.state { Playground(on: content, showing: request, send: send) }.wrappedValue.show(
                request, focus: focus)
        }
    }
}
