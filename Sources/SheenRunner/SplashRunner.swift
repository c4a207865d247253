import Sheen
import SheenModel
import SheenProtocol
import SheenSettings
import SheenSplash

/// Runs the model: gives it events, carries out its effects, and brings the views up to date once a turn of the loop.
package final class SplashRunner {
    package private(set) var model: Model
    package let host: ScreenHost
    /// Called once, when the displays have been given up for good and before anyone is told so.
    package var onExit: (() -> Void)?
    /// Called at most once a turn, when the state has changed.
    package var onChange: (() -> Void)?
    /// Called when some form of `quit` has been accepted, before its sender gets the reply.
    package var onEndRequest: ((Command) -> Void)?
    /// Saves the state, and then calls back. If this is nil, nothing is saved.
    package var saveAndThen: ((@escaping () -> Void) -> Void)?
    /// Called when screens may have come or gone.
    package var onDisplaysChange: (() -> Void)?
    /// Called when a person closes the window. By default that stops the loop.
    package lazy var onWindowClose: () -> Void = { [loop = host.loop] in loop.stop() }
    /// Gets keys that no overlay has used.
    package var onUnusedKey: ((Key) -> Void)?
    /// Called after each frame.
    package var onFrame: (() -> Void)?

    let views: Views
    let themes: ThemeLibrary
    let themeLoader: ThemeLoader
    let syntheticInput: SyntheticInput
    let screenshots: Screenshots
    package let typedText: TypedText = TypedText()
    let events: EventQueue = EventQueue()
    let subscribers: Subscribers = Subscribers()
    var themeWatcher: FileWatcher?
    var hasChanged: Bool = true
    /// The keys that scripts are waiting for.
    package var awaitedKeys: [Key] = [] { didSet { if awaitedKeys != oldValue { followDevices() } } }
    /// The last password request that a person has answered, and when.
    package var lastPassword: (title: String, time: Double)?

    /// Whether a disk's passphrase is also asked for on the machine's serial consoles.
    package var usesSerialConsoles: Bool = false

    private let processes: ProcessWatcher
    private var replies: [Request.ID: PendingReply] = [:]
    private var lastRequest: Request.ID = 0
    private var isHandling: Bool = false
    private var consoleLayout: KeyboardLayout?
    /// When the model next needs a timeout.
    private var deadline: Double?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: host.loop, stage: .update) { [unowned(unsafe) self] in
        finishTurn()
    }

    /// The model's style is set from the theme.
    package init(_ host: ScreenHost, model: Model, theme: SplashTheme, themes: ThemeLibrary = ThemeLibrary()) {
        self.host = host
        var configuration = model.configuration
        configuration.style = Model.Style(theme)
        self.model = model.configured(configuration)
        self.themes = themes
        themeLoader = ThemeLoader(themes, loop: host.loop, allowsHelpers: host.spreadsLongWork)
        views = Views(of: host, theme: theme, events: events)
        syntheticInput = SyntheticInput(loop: host.loop)
        screenshots = Screenshots(loop: host.loop)
        processes = ProcessWatcher(loop: host.loop, events: events)

        events.onAdd = { [unowned(unsafe) self] in scheduleTurn() }
        host.problems.onReport = { [unowned(unsafe) self] in themeWatcher?.start() }
        host.displays.onOusting = { [unowned(unsafe) self] in send(.cardTaken) }
        host.delegate = self
        followTenure()
        scheduleTurn()
    }

    deinit {
        events.onAdd = nil
        host.problems.onReport = nil
        host.displays.onOusting = nil
        host.delegate = nil
        for screen in host.screens { screen.onTouch = nil }
        host.displays.close()
    }

    package var theme: SplashTheme { views.theme }
    /// Whether someone has chosen the theme. If not, a 1-bit panel gets the `mono` theme instead.
    package var isThemeChosen: Bool {
        get { views.isThemeChosen }
        set { views.isThemeChosen = newValue }
    }
    package var viewState: ViewState {
        ViewState(model, typedText: typedText, now: now, machineValue: MachineValues.value)
    }
    package var now: Double { host.loop.now }

    /// Whether everything is drawn and has stopped moving.
    package var isSettled: Bool { !hasChanged && events.isEmpty && areScreensSettled }

    /// Resumes an inherited model. Call this before any other event, while the model still has the previous daemon's
    /// display state.
    package func resume(continuingHandOver: Bool) {
        handlingEvents { handle(.restarted(continuesHandOver: continuingHandOver)) }
        scheduleTurn()
    }

    /// Has a command carried out for a user.
    package func perform(_ command: Command, by user: UInt32, isInTrustedGroup: Bool = false) -> PendingReply {
        if case .open(.prompt) = command {
            ThisProcess.forbidCoreDumps()
            readConsoleLayout()
        }
        if command.processToWatch != nil, let caller = model.splash.caller { processes.catchUp(with: caller) }
        lastRequest += 1
        let reply = PendingReply(request: lastRequest)
        do {
            if let process = command.processToWatch { try processes.add(process) }
            replies[reply.request] = reply
            send(.command(command, from: Request(id: reply.request, user: user, isInTrustedGroup: isInTrustedGroup)))
        } catch {
            reply.resolve(.error(Refusal(.unavailable, error.description)))
        }
        return reply
    }

    /// Forgets a reply that nobody will read.
    package func withdraw(_ reply: PendingReply) {
        screenshots.cancel(reply.request)
        if takeReply(to: reply.request) != nil { send(.withdrawn(reply.request)) }
    }

    /// Gives the model an event, after any events that were waiting and before the events that it causes.
    package func send(_ event: Event) {
        guard !isHandling else { return events.add(event) }
        handlingEvents {
            handleWaitingEvents()
            handle(event)
        }
        scheduleTurn()
    }

    /// Brings the views and all else that follows the state up to date. This runs at the end of a turn, or sooner if a
    /// view is to be read.
    package func update() {
        guard hasChanged else { return }
        hasChanged = false
        views.update(to: viewState)
        processes.keep(model.splash.watchedProcesses)
        host.insistsOnInput = model.overlays.question != nil
        host.guardsPower = model.guardsUpdate
        onChange?()
    }

    func handle(_ event: Event) {
        for effect in model.handle(event, now: now) { run(effect) }
        followTenure()
        typedText.follow(model.overlays)
        updateSubscribers()
    }

    /// Runs the completion of an effect, which may come at once or in a later turn, without re-entering the model.
    func concludeEffect(_ body: () -> Void) {
        guard !isHandling else { return body() }
        handlingEvents(body)
        scheduleTurn()
    }

    /// Gives the model the events that are waiting, unless it is busy with one already.
    func catchUpWithEvents() { if !isHandling { handlingEvents {} } }

    /// Cancels screenshots and theme loads, since a daemon that is ending must not wait for them.
    package func abandonLongJobs() {
        screenshots.abandonAll()
        themeLoader.abandonAll()
    }

    func handleWaitingEvents() {
        while let event = nextEvent() { handle(event) }
    }

    func scheduleTurn() { timer.fire(after: 0) }

    /// Removes and returns a request's pending reply. Nil if the request has been withdrawn.
    func takeReply(to request: Request.ID) -> PendingReply? { replies.removeValue(forKey: request) }

    private var areScreensSettled: Bool {
        !syntheticInput.isBusy && !themeLoader.isBusy && !host.displays.isTaking
            && host.screens.allSatisfy { $0.isSettled }
    }

    private var displayState: DisplayState {
        var state = DisplayState()
        state.hasScreen = !host.screens.isEmpty
        state.isShowing = host.displays.isShowing
        state.isGivenUp = host.displays.isGivenUp
        state.isStandingBy = host.displays.isStandingBy
        return state
    }

    private func followTenure() { host.displays.tenure = model.onlyShowsABoot ? .shared : .kept }

    /// Keeps the model from being entered twice, and leaves no event waiting.
    private func handlingEvents(_ body: () -> Void) {
        isHandling = true
        body()
        handleWaitingEvents()
        isHandling = false
    }

    private func nextEvent() -> Event? {
        if displayState != model.displays { return .displaysChanged(displayState) }
        if let event = events.next() { return event }
        guard model.awaitsSettling, areScreensSettled else { return nil }
        update()
        return areScreensSettled ? .settled : nil
    }

    private func finishTurn() {
        let start = now
        handlingEvents { if let deadline, deadline <= start { events.add(.timeout) } }
        update()
        deadline = model.nextDeadline(after: start)
        timer.deadline = events.isEmpty ? deadline : start
    }

    /// The keymap may be loaded long after the splash has started, so it is read for each prompt.
    private func readConsoleLayout() {
        let layout = host.input?.readLayout()
        guard layout != consoleLayout else { return }
        consoleLayout = layout
        followDevices()
    }

    /// Sends the devices' state even if it is unchanged, since a touchscreen may have been added and the views must
    /// follow.
    func followDevices() {
        // A prompt may have opened before there was any display, and so any input.
        if consoleLayout == nil && model.overlays.question != nil { consoleLayout = host.input?.readLayout() }
        var devices = DeviceState()
        devices.isCapsLocked = host.input?.isCapsLocked == true
        devices.consoleLayout = consoleLayout
        devices.awaitedKeys = awaitedKeys
        events.add(.devicesChanged(devices))
    }
}
