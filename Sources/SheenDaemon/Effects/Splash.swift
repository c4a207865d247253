import Sheen
import SheenModel
import SheenSplash

/// Runs the model: gives it events, carries out its effects, and brings the views up to date once a turn of the loop.
package final class Splash {
    package private(set) var model: Model
    package let application: Application
    /// Called once, when the displays have been given up for good and before anyone is told so.
    var onExit: (() -> Void)?
    /// Called at most once a turn, when the state has changed.
    var onChange: (() -> Void)?
    /// Called when some form of `quit` has been taken, and before its sender is told so.
    var onEndRequest: ((Command) -> Void)?
    /// Saves the state, and then calls back. Without it, nothing is saved.
    var saveAndThen: ((@escaping () -> Void) -> Void)?
    /// Called when screens may have come or gone.
    var onDisplaysChange: (() -> Void)?
    /// Gets keys that no overlay has used.
    package var onUnusedKey: ((Key) -> Void)?
    /// Called after each frame.
    package var onFrame: (() -> Void)?

    let views: Views
    let themes: ThemeLibrary
    let themeLoader: ThemeLoader
    let syntheticInput: SyntheticInput
    let screenshots: Screenshots
    let typedText: TypedText = TypedText()
    let events: EventQueue = EventQueue()
    let subscribers: Subscribers = Subscribers()
    var themeWatcher: FileWatcher?
    var hasChanged: Bool = true
    /// The keys that scripts are waiting for.
    var awaitedKeys: [Key] = [] { didSet { if awaitedKeys != oldValue { followDevices() } } }
    /// The last password request that a person has answered, and when.
    var lastPassword: (title: String, time: Double)?

    /// Whether a disk's passphrase is also asked for on the machine's serial consoles.
    var usesSerialConsoles: Bool = false

    private let processes: ProcessWatcher
    private var replies: [Request.ID: PendingReply] = [:]
    private var lastRequest: Request.ID = 0
    private var isHandling: Bool = false
    private var consoleLayout: KeyboardLayout?
    /// When the model next needs a timeout.
    private var deadline: Double?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: application.loop) { [unowned(unsafe) self] in
        finishTurn()
    }

    /// The model's style is set from the theme.
    package init(_ application: Application, model: Model, theme: Theme, themes: ThemeLibrary = ThemeLibrary()) {
        self.application = application
        var configuration = model.configuration
        configuration.style = Model.Style(theme)
        self.model = model.configured(configuration)
        self.themes = themes
        themeLoader = ThemeLoader(themes, loop: application.loop, allowsHelpers: application.spreadsLongWork)
        views = Views(of: application, theme: theme, events: events)
        syntheticInput = SyntheticInput(loop: application.loop)
        screenshots = Screenshots(loop: application.loop)
        processes = ProcessWatcher(loop: application.loop, events: events)

        events.onAdd = { [unowned(unsafe) self] in scheduleTurn() }
        application.problems.onReport = { [unowned(unsafe) self] in themeWatcher?.start() }
        application.onScreen = { [unowned(unsafe) self] in adopt($0) }
        application.onInputChange = { [unowned(unsafe) self] in followDevices() }
        application.onDisplaysChange = { [unowned(unsafe) self] in displaysDidChange() }
        application.onFrame = { [unowned(unsafe) self] in frameDidEnd() }
        application.onActivity = { [unowned(unsafe) self] in send(.activity) }
        application.onKey = { [unowned(unsafe) self] in send(.key($0, isFromDevice: true)) }
        scheduleTurn()
    }

    deinit {
        events.onAdd = nil
        application.problems.onReport = nil
        application.onScreen = nil
        application.onInputChange = nil
        for screen in application.screens { screen.onTouch = nil }
        application.onDisplaysChange = nil
        application.onFrame = nil
        application.onActivity = nil
        application.onKey = nil
        application.displays.close()
    }

    package var theme: Theme { views.theme }
    package var viewState: ViewState {
        ViewState(model, typedText: typedText, now: now, machineValue: MachineValues.value)
    }
    var now: Double { application.loop.now }

    /// Whether everything is drawn and has stopped moving.
    package var isSettled: Bool { !hasChanged && events.isEmpty && areScreensSettled }

    /// For an inherited model. It must come before any other event, while the model still has the last daemon's displays.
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
        if command.processToWatch != nil, let caller = model.page.caller { processes.catchUp(with: caller) }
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

    /// Gives the model an event, after any that were waiting and before those that it brings about.
    package func send(_ event: Event) {
        guard !isHandling else { return events.add(event) }
        handlingEvents {
            handleWaitingEvents()
            handle(event)
        }
        scheduleTurn()
    }

    /// Brings all that follows the state up to date. It is done at the end of a turn, or sooner by whoever reads a view.
    package func update() {
        guard hasChanged else { return }
        hasChanged = false
        views.update(to: viewState)
        processes.keep(model.page.watchedProcesses)
        application.insistsOnInput = model.overlays.question != nil
        application.guardsPower = model.guardsUpdate
        onChange?()
    }

    func handle(_ event: Event) {
        for effect in model.handle(event, now: now) { run(effect) }
        typedText.follow(model.overlays)
        subscribers.catchUp(with: self)
    }

    /// For the end of an effect's work, which may come at once or in a later turn.
    func concludeEffect(_ body: () -> Void) {
        guard !isHandling else { return body() }
        handlingEvents(body)
        scheduleTurn()
    }

    /// For when the daemon ends, which must not wait for them.
    func abandonLongJobs() {
        screenshots.abandonAll()
        themeLoader.abandonAll()
    }

    func handleWaitingEvents() {
        while let event = nextEvent() { handle(event) }
    }

    func scheduleTurn() { timer.fire(after: 0) }

    /// Nil if it has been withdrawn.
    func takeReply(to request: Request.ID) -> PendingReply? { replies.removeValue(forKey: request) }

    private var areScreensSettled: Bool {
        !syntheticInput.isBusy && !themeLoader.isBusy && !application.displays.isTaking
            && application.screens.allSatisfy { $0.isSettled }
    }

    private var displayState: DisplayState {
        var state = DisplayState()
        state.hasScreen = !application.screens.isEmpty
        state.isShowing = application.displays.isShowing
        state.isGivenUp = application.displays.isGivenUp
        state.isStandingBy = application.displays.isStandingBy
        return state
    }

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

    private func adopt(_ screen: Screen) {
        views.add(on: screen, showing: viewState)
        screen.onTouch = { [unowned(unsafe) self] in
            subscribers.noteTouch(during: model.overlays.question)
            subscribers.catchUp(with: self)
        }
    }

    /// The keymap may be loaded long after the splash has started, so it is read for each prompt.
    private func readConsoleLayout() {
        let layout = application.input?.readLayout()
        guard layout != consoleLayout else { return }
        consoleLayout = layout
        followDevices()
    }

    /// The views are updated in any case, as a touchscreen may have come.
    private func followDevices() {
        // A prompt may have opened before there was any display, and so any input.
        if consoleLayout == nil && model.overlays.question != nil { consoleLayout = application.input?.readLayout() }
        var devices = DeviceState()
        devices.isCapsLocked = application.input?.isCapsLocked == true
        devices.consoleLayout = consoleLayout
        devices.awaitedKeys = awaitedKeys
        events.add(.devicesChanged(devices))
    }

    private func displaysDidChange() {
        subscribers.catchUp(with: self)
        views.removeThoseWithoutScreens()
        onDisplaysChange?()
        scheduleTurn()
    }

    private func frameDidEnd() {
        onFrame?()
        if model.awaitsSettling { scheduleTurn() }
    }

}
