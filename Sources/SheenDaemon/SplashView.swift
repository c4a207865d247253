import Sheen
import SheenProtocol

/// What a person did on a screen. It goes through the state, and so reaches every screen.
enum Gesture {
    case end(serial: Int64, Outcome)
    case focus(serial: Int64, Int)
    case edit
    /// Changes or presents a sheet.
    case sheet(SheetRequest)
    case openDetails
}

/// The layers that show the state on one screen.
final class SplashView {
    let screen: Screen

    private unowned(unsafe) let splash: Splash
    private let page: SplashScreen
    private var shownRevision: Int?
    private var sheets: [SheetView] = []
    private var question: (serial: Int64, dialog: Dialog)?

    /// The splash owns its views, and must outlive them.
    init(on screen: Screen, of splash: Splash) {
        (self.screen, self.splash, self.page) = (
            screen, splash, SplashScreen(theme: splash.theme, rotation: screen.display.info.rotation)
        )
        screen.presenter.removeOverlays()
        screen.content.sublayers = [page]
        page.frame = screen.content.bounds
        page.onKey = { [unowned(unsafe) splash] in splash.onUnusedKey?($0) == true }
        screen.presenter.onObscure = { [page] in page.obscuredHeight = $0 }
        if splash.allowsDetails { page.onAskForDetails = { [unowned(unsafe) splash] in splash.perform(.openDetails) } }
        update()
    }

    /// Brings the layers into line with the state. The first time, nothing is animated.
    func update() {
        let isFirst: Bool = shownRevision == nil
        (page.title.string, page.message.string, page.note.string) = splash.state.lines(
            in: splash.theme.words, at: splash.now)
        page.showFailure(splash.state.failure != nil, animated: !isFirst)
        if shownRevision != splash.state.progress.revision {
            move(page.bar, to: splash.state.progress, animated: !isFirst)
        }
        // An update that has gone quiet must not look hung, even where the bar is too short to shimmer.
        let isQuiet: Bool = splash.state.isQuiet(at: splash.now)
        page.bar.isPulsing =
            splash.state.progress.isPulsing || (isQuiet && splash.state.progress.target(at: splash.now) < 0.03)
        page.bar.shimmers =
            ((splash.theme.bar.shimmers && !splash.theme.reducesMotion) || isQuiet) && splash.state.failure == nil
        updateSheets(animated: !isFirst)
        updateQuestion(animated: !isFirst)
        screen.setNeedsFrame()
    }

    /// The buttons of an overlay, and where they rest, in pixels.
    func buttons(of overlay: Overlay) -> [(title: String, frame: Rect)] {
        guard let (serial, dialog) = question, serial == overlay.serial else { return [] }
        return dialog.restingButtons.map {
            (
                $0.title,
                Rect(
                    origin: $0.frame.origin * screen.scale,
                    size: Size(width: $0.frame.width * screen.scale, height: $0.frame.height * screen.scale))
            )
        }
    }

    private func move(_ bar: ProgressBar, to progress: Progress, animated: Bool) {
        shownRevision = progress.revision
        let duration: Double = animated ? progress.timing.duration : 0
        let arrival: Double = splash.now + duration
        guard let creep = progress.creep, creep.upperBound > arrival else {
            return bar.setValue(progress.target(at: arrival), duration: duration, curve: progress.timing.curve)
        }
        bar.setValue(progress.target(at: arrival), duration: duration, curve: progress.timing.curve) {
            [unowned(unsafe) bar] finished in
            guard finished else { return }
            var timing: Timing = Timing(duration: creep.upperBound - arrival)
            timing.isAmbient = true
            bar.$progress.follow(to: progress.phase.upperBound, timing, completion: nil) {
                progress.target(at: arrival + $0)
            }
        }
    }

    private func updateSheets(animated: Bool) {
        guard !sheets.isEmpty || !splash.state.overlays.all.isEmpty else { return }
        let wanted: [Overlay] = splash.state.overlays.sheets
        for view in sheets where !wanted.contains(where: { $0.serial == view.serial }) { view.sheet.dismiss() }
        sheets = wanted.map { overlay in
            let known: SheetView? = sheets.first { $0.serial == overlay.serial }
            let view: SheetView = known ?? SheetView(overlay, of: splash)
            view.update(from: overlay)
            if known == nil {
                view.sheet.makesAnEntrance = animated
                screen.present(view.sheet)
            }
            return view
        }
    }

    private func updateQuestion(animated: Bool) {
        let overlay: Overlay? = splash.state.overlays.question
        if question?.serial != overlay?.serial {
            question?.dialog.dismiss()
            question = overlay.map { ($0.serial, dialog(for: $0)) }
            question?.dialog.makesAnEntrance = animated
            if let question { screen.present(question.dialog) }
        }
        switch overlay?.content {
        case .alert(let request, let focus)?:
            guard let alert = question?.dialog as? Alert else { return }
            (alert.title, alert.message, alert.buttons) = (request.title, request.message, request.buttons)
            alert.qrText = request.qrText
            (alert.defaultButton, alert.focus, alert.countdownEnd) = (
                request.defaultButton ?? 1, focus, overlay?.deadline
            )
        case .prompt(let request, _)?:
            (question?.dialog as? Prompt)?.title = request.title
        default:
            break
        }
    }

    private func dialog(for overlay: Overlay) -> Dialog {
        let serial: Int64 = overlay.serial
        guard case .prompt(let request, let entry) = overlay.content else {
            let alert: Alert = Alert("", theme: splash.theme) { [unowned(unsafe) splash] index, title in
                splash.perform(.end(serial: serial, .chosen(index: index, title: title, timedOut: false)))
            }
            alert.onFocusChange = { [unowned(unsafe) splash] in splash.perform(.focus(serial: serial, $0)) }
            return alert
        }
        let prompt: Prompt = Prompt(request.title, isSecret: request.isSecret, theme: splash.theme) {
            [unowned(unsafe) splash] text in
            splash.perform(.end(serial: serial, text.map { .typed($0) } ?? .declined))
        }
        prompt.entry = entry
        prompt.onEdit = { [unowned(unsafe) splash] in splash.perform(.edit) }
        return prompt
    }
}
