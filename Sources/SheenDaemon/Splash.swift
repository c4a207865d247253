import Sheen
import SheenProtocol

/// The one place that changes the state. Commands and gestures go in; replies and frames come out.
package final class Splash {
    private static var handOverSeconds: Double { 60 }

    package private(set) var state: SplashState
    package let application: Application
    package private(set) var theme: Theme
    /// Called once, when the displays have been given up for good and before anyone is told so.
    package var onExit: (() -> Void)?
    /// Called whenever the state may have changed.
    package var onChange: (() -> Void)?
    /// Called when some form of `quit` has been taken, and has not ended the splash yet.
    package var onEndRequest: ((Command) -> Void)?
    /// Called after each frame, and when the screens have changed.
    package var onFrame: (() -> Void)?
    /// Gets keys that no overlay has used, and says whether it has.
    var onUnusedKey: ((Key) -> Bool)?
    package private(set) var hasExited: Bool = false

    let allowsDetails: Bool
    let finger: SyntheticInput
    private(set) var views: [SplashView] = []
    /// Of screens that have gone.
    private(set) var pastFrames: Int64 = 0

    private let themes: ThemeLibrary
    private let problems: ProblemLog
    private let saver: ScreenSaver
    private let waiting: WaitingRoom = WaitingRoom()
    private var quitsOnceAnswered: Bool = false
    /// Whether the views have yet to hear of a move of the bar, or of a line of details.
    private var isStale: Bool = false

    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: application.loop) { [unowned(unsafe) self] in
        state.overlays.expire(at: now, words: theme.words)
        didChange()
    }
    private lazy var processes: ProcessWatcher = ProcessWatcher(loop: application.loop) { [unowned(unsafe) self] in
        state.noteEnd($1, of: $0, now: now)
        didChange()
    }

    package init(
        _ application: Application, theme: Theme, themes: ThemeLibrary = ThemeLibrary(), allowsDetails: Bool = true,
        idleDelays: ScreenSaver.Delays = ScreenSaver.Delays(), state: SplashState = SplashState()
    ) {
        (self.application, self.theme, self.allowsDetails, self.state) = (application, theme, allowsDetails, state)
        (self.themes, problems) = (themes, ProblemLog(application.log))
        finger = SyntheticInput(loop: application.loop)
        saver = ScreenSaver(idleDelays, for: application)
        application.onActivity = { [unowned(unsafe) self] in saver.wake() }
        application.onScreen = { [unowned(unsafe) self] in views.append(SplashView(on: $0, of: self)) }
        application.onProgress = { [unowned(unsafe) self] in followScreens() }
        application.onKeyWithoutScreen = { [unowned(unsafe) self] in press($0) }

        didChange()
    }

    deinit {
        (application.onScreen, application.onProgress, application.onKeyWithoutScreen) = (nil, nil, nil)
        application.onActivity = nil
        application.displays.close()
    }

    var now: Double { application.loop.now }

    package var isSettled: Bool {
        !isStale && !finger.isBusy && !application.displays.isTaking && application.screens.allSatisfy { $0.isSettled }
    }

    /// The request that is yet to end the splash, which a daemon that takes over must honour.
    package var pendingEnd: Command? {
        application.displays.isHandingOver ? .handOver() : quitsOnceAnswered ? .quit(ifBooting: true) : nil
    }

    /// Carries a command out for a user, or refuses it and changes nothing.
    package func perform(_ command: Command, by user: UInt32) -> Ticket {
        do throws(Refusal) {
            guard !hasExited || command == .wait else { throw Refusal(.unavailable, "the splash has ended") }
            guard !command.isPrivileged || user == 0 || user == ThisProcess.user else {
                throw Refusal(.denied, "only root and the daemon's own user may send that command")
            }
            return try carryOut(command, by: user)
        } catch {
            return Ticket(.error(error))
        }
    }

    /// Forgets a reply that nobody will read. A question goes with the last who waited for it, unless it is detached.
    package func withdraw(_ ticket: Ticket) {
        guard case .overlay(let serial)? = waiting.remove(ticket),
            !waiting.isAnyoneWaiting(for: .overlay(serial: serial)),
            state.overlays.all.contains(where: { $0.serial == serial && !$0.standsAlone })
        else { return }
        state.overlays.end(serial, .cancelled("its asker has gone"))
        didChange()
    }

    /// Ends the splash as `quit` does.
    package func exit() {
        guard !hasExited else { return }
        hasExited = true
        application.displays.close()
        onExit?()
        waiting.close()
    }

    /// Holds the picture until a new daemon shows its own, and then exits.
    func makeWayForSuccessor() {
        quitsOnceAnswered = false
        application.displays.handOver(timeout: Self.handOverSeconds) { [unowned(unsafe) self] _ in exit() }
    }

    func perform(_ gesture: Gesture) {
        switch gesture {
        case .end(let serial, let outcome): state.overlays.end(serial, outcome)
        case .focus(let serial, let focus): state.overlays.setFocus(focus, of: serial)
        case .edit: break
        // At the limit of sheets, nothing happens.
        case .sheet(let request):
            _ = try? state.overlays.open(
                .sheet(request), id: request.id, by: gestureUser(for: request.id), deadline: nil)
        case .openDetails:
            var request: SheetRequest = SheetRequest(theme.words[.details])
            (request.id, request.showsLog) = ("details", true)
            if !state.overlays.sheets.contains(where: { $0.sheet?.showsLog == true }) {
                return perform(.sheet(request))
            }
        }
        didChange()
    }

    /// A person at the screen may move anyone's sheet, and the ones that they open belong to the daemon's user.
    private func gestureUser(for id: String?) -> UInt32 {
        state.overlays.all.first { $0.id == id }?.owner ?? ThisProcess.user
    }

    private func carryOut(_ command: Command, by user: UInt32) throws(Refusal) -> Ticket {
        if command.comesInFloods {
            // Only how things stand after each turn of the loop can be seen.
            state.apply(command, now: now)
            if !isStale { timer.fire(after: 0) }
            isStale = true
            return Ticket(.ok(nil))
        }
        if isStale { didChange() }
        var ticket: Ticket?
        switch command {
        case .progress, .pulse, .phase, .title, .message, .note, .log, .unwatch: state.apply(command, now: now)
        case .fail:
            checkQRCode(theme.failure.address)
            state.apply(command, now: now)
        case .theme(let choice): try switchTheme(to: choice)
        case .bootProgress:
            guard !application.displays.isGivenUp else { throw Refusal(.cancelled, "the displays have been given up") }
            guard state.mode == .boot, state.failure == nil else {
                throw Refusal(.unavailable, "the splash is not showing a boot")
            }
            state.apply(command, now: now)
        case .mode(_, let process):
            if let process { try watch(process) }
            state.apply(command, now: now)
            quitsOnceAnswered = false

        case .watch(let process):
            guard state.steps.count < Limit.steps else {
                throw Refusal(.limit, "at most \(Limit.steps) steps can be under way")
            }
            if process != Command.unseenProcess { try watch(process) }
            state.apply(command, now: now)
            quitsOnceAnswered = false

        case .alert(let request):
            checkQRCode(request.qrText)
            let content: Overlay.Content = .alert(request, focus: request.defaultButton ?? 1)
            let overlay: Overlay = try state.overlays.open(
                content, id: request.id, by: user, deadline: request.timeout.map { now + $0 })
            ticket =
                request.isDetached
                ? Ticket(.ok(JSON(["id": JSON(overlay.id)]))) : waiting.ticket(for: .overlay(serial: overlay.serial))
        case .ask(let request):
            let overlay: Overlay = try state.overlays.open(
                .prompt(request, entry: WipedBytes()), id: request.id, by: user,
                deadline: request.timeout.map { now + $0 })
            ticket = waiting.ticket(for: .overlay(serial: overlay.serial))
        case .sheet(let request):
            checkQRCode(request.qrText)
            try state.overlays.open(.sheet(request), id: request.id, by: user, deadline: nil)
        case .detent(let detent, let id): try state.overlays.setDetent(detent, id: id, by: user)
        case .dismiss(let id, let all): try state.overlays.dismiss(id: id, all: all, by: user)
        case .answer(let id):
            guard let outcome = try state.overlays.answer(to: id, for: user) else {
                return waiting.ticket(for: .overlay(serial: try state.overlays.find(id, for: user).serial))
            }
            ticket = Ticket()
            ticket?.resolve(outcome)

        // As from a device, the touch or key that wakes the screen does nothing else.
        case .key(let key): if !saver.wake() { press(key) }
        case .type(let text):
            saver.wake()
            type(text)
        case .tap(let point): if !saver.wake() { finger.tap(point, on: try firstScreen()) }
        case .drag(let from, let to, let seconds):
            if saver.wake() { break }
            ticket = finger.drag(from: from, to: to, seconds: seconds ?? 0.3, on: try firstScreen())

        case .sync: return isSettled ? Ticket(.ok(nil)) : waiting.ticket(for: .stillness)
        case .status: return Ticket(.ok(status))
        case .screenshot: return try screenshot()
        case .waitUntilHidden: return application.screens.isEmpty ? Ticket(.ok(nil)) : waiting.ticket(for: .darkness)
        case .wait:
            return hasExited || application.displays.isStandingBy ? Ticket(.ok(nil)) : waiting.ticket(for: .exit)

        case .release: application.displays.release()
        case .hide: application.displays.isHandingOver ? exit() : application.displays.hide()
        case .resume: application.displays.resume()
        case .take: application.displays.take()
        case .handOver(let timeout):
            application.displays.handOverToAnyProgram(timeout: timeout ?? Self.handOverSeconds) {
                [unowned(unsafe) self] _ in exit()
            }
        case .quit(let ifBooting): if ifBooting { quitsOnceAnswered = state.mode == .boot } else { exit() }
        }
        didChange()
        if command.endsTheSplash && !hasExited { onEndRequest?(command) }
        return ticket ?? Ticket(.ok(nil))
    }

    private func didChange() {
        isStale = false
        for view in views { view.update() }
        saver.follow(state)
        onChange?()
        timer.deadline = [state.overlays.nextDeadline, state.nextChange(after: now)].compactMap { $0 }.min()
        processes.keep(state.watchedProcesses)
        application.insistsOnInput = state.overlays.question != nil
        while let (serial, outcome) = state.overlays.ended.popLast() {
            waiting.end(.overlay(serial: serial), with: outcome)
        }
        releaseWaiters()
        guard quitsOnceAnswered, state.overlays.question == nil else { return }
        quitsOnceAnswered = false
        if state.failure == nil && !application.displays.isHandingOver { exit() }
    }

    private func followScreens() {
        for view in views where !application.screens.contains(where: { $0 === view.screen }) {
            pastFrames += view.screen.frameCount
            views.removeAll { $0 === view }
        }
        saver.follow(state)
        onFrame?()
        releaseWaiters()
    }

    private func releaseWaiters() {
        guard !waiting.isEmpty else { return }
        if isSettled { waiting.end(.stillness) }
        if application.screens.isEmpty { waiting.end(.darkness) }
        if application.displays.isStandingBy { waiting.end(.exit) }
    }

    private func switchTheme(to choice: String) throws(Refusal) {
        let oldFonts: FontChoice = theme.fonts
        do { theme = try themes.load(choice) } catch { throw Refusal(.badArgument, error.description) }
        state.theme = choice
        if theme.fonts != oldFonts { application.useFonts(theme.fonts) }
        views = views.map { SplashView(on: $0.screen, of: self) }
    }

    /// Without the library, all but the code still shows.
    private func checkQRCode(_ text: String?) {
        guard let text, !text.isEmpty else { return }
        do { _ = try QRMatrix(text) } catch { problems.report("QR codes cannot be shown: \(error.description)") }
    }

    private func watch(_ process: Int32) throws(Refusal) {
        do { try processes.add(process) } catch { throw Refusal(.unavailable, error.description) }
    }
}

extension Command {
    /// A jump of the bar does not count, since the next move starts from it.
    fileprivate var comesInFloods: Bool {
        switch self {
        case .progress(_, let duration, _): duration != 0
        case .log: true
        default: false
        }
    }
}
