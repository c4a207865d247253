import Sheen
import SheenProtocol

/// The layers that show one of the state's sheets on one screen.
final class SheetView {
    let serial: Int64
    let sheet: Sheet

    private unowned(unsafe) let splash: Splash
    private var page: SheetPage?
    private var playground: Playground?
    private var shown: SheetRequest?

    init(_ overlay: Overlay, of splash: Splash) {
        let (serial, id): (Int64, String) = (overlay.serial, overlay.id)
        (self.serial, self.splash, self.sheet) = (serial, splash, Sheet(theme: splash.theme))
        sheet.onDismiss = { [unowned(unsafe) splash] in
            splash.perform(.end(serial: serial, .cancelled("the person dismissed it")))
        }
        sheet.onDetentChange = { [unowned(unsafe) splash] detent in splash.changeSheet(id) { $0.detent = detent } }
    }

    func update(from overlay: Overlay) {
        guard let request = overlay.sheet, request != shown else { return }
        if shown?.showsLog != request.showsLog || shown?.isPlayground != request.isPlayground
            || shown?.colors != request.colors
        {
            makePage(for: request, id: overlay.id)
        }
        page?.title.string = request.title
        page?.text.string = request.text
        page?.code.string = request.qrText
        playground?.show(request)

        let colors: [Color] = request.colors.isEmpty ? splash.theme.sheet.colors : request.colors
        let fill: Fill = Fill(colors, angle: request.angle ?? splash.theme.sheet.angle)
        if shown == nil { sheet.fill = fill } else { sheet.$fill.retarget(fill, Timing(duration: 0.3)) }
        sheet.detent = request.detent ?? .medium
        sheet.radius = request.radius ?? splash.theme.sheet.cornerRadius
        sheet.largestUndimmedDetent = request.isUndimmed ? .medium : nil
        (sheet.showsGrabber, sheet.isEdgeAttached) = (request.showsGrabber, request.isEdgeAttached)
        shown = request
    }

    private func makePage(for request: SheetRequest, id: String) {
        let theme: Theme = splash.theme.legible(onSheetOf: request.colors)
        sheet.grabberColor = theme.sheet.grabberColor
        let newPage: SheetPage = SheetPage(theme: theme)
        playground = request.isPlayground ? Playground(on: newPage, id: id, of: splash) : nil
        if request.showsLog { newPage.follow { [unowned(unsafe) splash] in splash.state.details } }
        (page, sheet.content) = (newPage, newPage)
    }
}

extension Splash {
    func changeSheet(_ id: String, _ change: (inout SheetRequest) -> Void) {
        guard var request = state.overlays.all.first(where: { $0.id == id })?.sheet else { return }
        request.id = id
        change(&request)
        perform(.sheet(request))
    }
}
