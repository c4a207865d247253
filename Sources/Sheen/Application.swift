@_exported import SheenDisplay
@_exported import SheenInput
@_exported import SheenWidgets

/// Joins displays, input and layers in one loop, on one thread.
///
/// Displays come late, change and go, so a program builds its layers in ``onScreen``, from state that it keeps itself.
///
/// ```swift
/// let application = try Application()
/// application.onScreen = { screen in
///     screen.page = Label("Hello", style: TextStyle(size: 40, alignment: .center))
/// }
/// application.run()
/// ```
public final class Application {
    /// The loop that everything runs on.
    public let loop: EventLoop
    /// Finds the displays, and hands them over. While they are given up, so are the input devices.
    public let displays: DisplayManager
    /// One for each display, in their order.
    public private(set) var screens: [Screen] = []
    /// Called for each new screen, before its first frame.
    public var onScreen: ((Screen) -> Void)?
    /// Called on SIGTERM, SIGINT or SIGHUP, once the text console is back, and then the application stops.
    ///
    /// If it is nil, the process ends by that signal, with the console back too. This holds on real displays, while the
    /// application runs, and for signals that the program does not handle or ignore itself.
    public var onTerminate: (() -> Void)?
    /// The direction of every screen, present and future. From right to left, everything is mirrored.
    public var layoutDirection: LayoutDirection = .leftToRight {
        didSet { for screen in screens { screen.layoutDirection = layoutDirection } }
    }

    /// Called in place of ``stop()`` when a person closes the window.
    package var onClose: (() -> Void)?
    /// Called when screens have come or gone, or the displays have changed hands.
    package var onDisplaysChange: (() -> Void)?
    /// Called after each frame of any screen, and after finding that none was needed.
    package var onFrame: (() -> Void)?
    /// If it is set, it gets every key in place of the layers, even while there is no screen.
    package var onKey: ((Key) -> Void)?
    /// Whether input is to be grabbed even though no screen has an overlay, as when there is no screen.
    package var insistsOnInput: Bool = false { didSet { updateGrab() } }
    /// Whether the machine's keys and power buttons are kept from restarting it or switching it off.
    package var guardsPower: Bool = false { didSet { if guardsPower != oldValue { updatePowerGuard() } } }
    /// Called when someone touches or presses anything.
    package var onActivity: (() -> Void)?
    /// Called when an input device has come or gone, or Caps Lock has changed.
    package var onInputChange: (() -> Void)?
    /// Whether new screens ``Screen/spreadLongWork()``. A library user's labels and pictures are whole at once.
    package var spreadsLongWork: Bool = false
    /// Unless it is on, the next touch or key does nothing but call ``onActivity``.
    package var power: DisplayPower = .on { didSet { if power != oldValue { applyPower() } } }

    package let log: Log
    package private(set) var fonts: FontFamily?
    /// Nil while no input devices are read.
    package private(set) var input: InputManager?

    private let options: Options
    package let problems: ProblemLog
    /// Where input devices are read from. Nil with displays in memory.
    private let hardware: (any Hardware)?
    private let load: LoadMonitor?
    private let lifetime: Lifetime = Lifetime()
    /// Nil in the daemon, which handles signals itself.
    private var consoleKeeper: ConsoleKeeper?
    /// Holds the power buttons back while another program has the input.
    private var powerButtons: InputManager?
    /// Those that were open on a screen when it went. The next screen shows them.
    private var strandedDialogs: [Dialog] = []

    /// An application that is ready to run. With no font, everything but text still shows, and the log says why.
    ///
    /// If the options leave the displays to be found and the program was started with `--display window` or
    /// `--display window:WxH`, it opens a ``WindowDisplay`` instead.
    /// - Parameters:
    ///   - options: Its displays, fonts and input.
    ///   - clock: With `manual`, a test decides when time passes.
    ///   - log: Told of displays that come and go, and of all that goes wrong.
    /// - Throws: A ``SheenError`` if that window cannot be opened, or the process is out of descriptors. Having no
    ///   display is no error, since one may come later.
    public convenience init(_ options: Options = Options(), clock: EventLoop.Clock = .real, log: Log = .standardError)
        throws(SheenError)
    {
        let options = try options.following(ThisProcess.rawArguments.dropFirst().map { String(utf8: $0) })
        let loop = try EventLoop(clock: clock)
        let environment = DisplayEnvironment(options.displays, loop: loop, log: log)
        let readsInput = options.readsInputDevices ?? options.displays.usesHardware
        self.init(
            options, displays: DisplayManager(environment), hardware: readsInput ? RealHardware() : nil, loop: loop,
            log: log)
        guard options.displays.usesHardware else { return }
        consoleKeeper = ConsoleKeeper(displays, allowsSwitches: options.allowsTerminalSwitch, loop: loop, log: log)
    }

    package init(_ options: Options, displays: DisplayManager, hardware: (any Hardware)?, loop: EventLoop, log: Log) {
        self.options = options
        self.displays = displays
        self.hardware = hardware
        self.loop = loop
        self.log = log
        load = hardware.map { LoadMonitor($0) }
        problems = ProblemLog(log)
        useFonts(options.fontChoice)
        displays.observers.append(lifetime.callback(to: self) { $0.followDisplays() })
        loop.afterUserHandler = lifetime.callback(to: self) { $0.setNeedsFrames() }
    }

    deinit { lifetime.end() }

    /// Runs until ``stop()``. On the main thread, the main queue and the main actor's tasks run meanwhile.
    public func run() { run(for: .infinity) }

    /// Runs for so many seconds of the loop's clock, or until ``stop()``.
    public func run(for seconds: Double) {
        #if !hasFeature(Embedded)
            var mainQueue: MainQueue?
            log.warnOfFailure { () throws(SheenError) in mainQueue = try MainQueue(on: loop) }
            defer { withExtendedLifetime(mainQueue) {} }
        #endif
        let signals = catchTermination()
        setNeedsFrames()
        loop.run(for: seconds)
        signals?.finish()
    }

    /// Makes the running loop return.
    public func stop() { loop.stop() }

    /// Nil unless the displays are real.
    func catchTermination() -> SignalCatcher? { consoleKeeper?.catchTermination(handler: terminate) }

    /// Says whether the program sees to its own end.
    private func terminate() -> Bool {
        guard let onTerminate else { return false }
        stop()
        onTerminate()
        return true
    }

    package func useFonts(_ choice: FontChoice) {
        do {
            fonts =
                if let given = options.fonts { given } else {
                    try FontFamily(choice, systemFontsUnder: options.fontDirectory)
                }
        } catch {
            // Those that are loaded may have come from an initramfs that is gone.
            log.warning((fonts == nil ? "text cannot be shown: " : "the fonts stay as they are: ") + error.description)
        }
        fonts?.problems = problems
        for screen in screens { screen.scene.fonts = fonts }
    }

    package func setNeedsFrames() {
        for screen in screens { screen.setNeedsFrame() }
    }

    private func followDisplays() {
        let old: [Screen] = screens
        for screen in old where !displays.displays.contains(where: { $0 === screen.display }) {
            // The daemon's views come from its model.
            if onKey == nil && screen === old.first { strandedDialogs += screen.presenter.openDialogs }
            screen.detach()
        }
        screens = displays.displays.map { display in
            old.first { $0.display === display }
                ?? Screen(display, scale: options.scale, fonts: fonts, loop: loop, load: load)
        }
        if !displays.isShowing {
            input = nil
        } else if input == nil, let hardware {
            powerButtons = nil
            input = InputManager(on: hardware, loop: loop, log: log)
            input?.onEvent = lifetime.callback(to: self) { $0.route($1) }
            input?.onChange = lifetime.callback(to: self) { $0.offerKeyboards() }
        }
        offerKeyboards()
        for screen in screens where !old.contains(where: { $0 === screen }) {
            adopt(screen)
            onScreen?(screen)
        }
        presentStrandedDialogs()
        updatePowerGuard()
        if power != .on { applyPower() }
        updateGrab()
        onDisplaysChange?()
    }

    /// A program that presents its dialogs from its own state, in ``onScreen``, would otherwise have each twice.
    private func presentStrandedDialogs() {
        guard let screen = screens.first else { return }
        let dialogs = screen.presenter.currentDialog == nil ? strandedDialogs : []
        strandedDialogs = []
        for dialog in dialogs where !dialog.isDismissed {
            // Nobody could answer meanwhile, so its time starts afresh.
            dialog.countdownEnd = nil
            screen.present(dialog)
        }
    }

    private func updatePowerGuard() {
        // With no screen, someone may be working at the console.
        input?.powerGuard = !guardsPower ? .off : screens.isEmpty ? .powerButtons : .allKeys
        guard guardsPower, input == nil, let hardware else {
            powerButtons = nil
            return
        }
        powerButtons = powerButtons ?? InputManager(on: hardware, loop: loop, log: log, isListening: false)
        powerButtons?.powerGuard = .powerButtons
    }

    private func adopt(_ screen: Screen) {
        screen.onFrame = lifetime.callback(to: self) { application in
            application.updateGrab()
            application.onFrame?()
        }
        screen.onInput = lifetime.callback(to: self) { $0.route($1.input, from: $1.screen) }
        screen.onClose = lifetime.callback(to: self) { ($0.onClose ?? $0.stop)() }
        screen.scene.problems = problems
        if spreadsLongWork { screen.spreadLongWork() }
        screen.layoutDirection = layoutDirection
    }

    /// The built-in panel, else the first screen. A backlight is taken to belong to it.
    private var panel: Screen? { screens.first { $0.display.info.isBuiltIn } ?? screens.first }

    private func screen(under touchscreen: Touchscreen) -> Screen? {
        touchscreen.display(among: screens.map { $0.display.info }, beside: input?.touchscreens ?? []).map {
            screens[$0]
        }
    }

    /// On each screen that a finger works, and on that of a mouse which is all there is to type with.
    private func offerKeyboards() {
        let touched = (input?.touchscreens ?? []).map(screen(under:))
        let pointedAt = touched.isEmpty && input?.hasOnlyAMouse == true ? [screens.first] : touched
        for screen in screens {
            screen.presenter.readConsoleLayout = { [input] in input?.readLayout() }
            screen.offersKeyboard = options.showsKeyboard ?? pointedAt.contains { $0 === screen }
        }
        onInputChange?()
        setNeedsFrames()
    }

    private func applyPower() {
        input?.isAsleep = power != .on
        // A display that is off takes no frames, so it comes on first and goes off last.
        if power != .off { displays.setPower(power) }
        let backlit: Screen? = power == .dimmed && displays.canDimBacklight ? panel : nil
        for screen in screens { screen.setPower(power, isBacklit: screen === backlit) }
        displays.setPower(power)
    }

    private func updateGrab() {
        input?.isGrabbing = insistsOnInput || screens.contains { $0.presenter.wantsInput }
    }

    private func route(_ event: InputEvent) {
        switch event {
        case .activity:
            onActivity?()
            return
        case .key(let key):
            press(key, on: screens.first)
        case .touch(let phase, let point, let touchscreen, let time):
            guard let screen = screen(under: touchscreen) else { return }
            let pixel = screen.display.info.uprightPoint(of: point, on: touchscreen, options.calibration)
            screen.touchOnDevice(phase, at: pixel, time: time)
        case .mouse(let phase, let counts, let time):
            guard let screen = screens.first else { return }
            let pixel: Point = screen.moveCursor(by: counts)
            if let phase { screen.touchOnDevice(phase, at: pixel, time: time) }
        }
        for screen in screens { screen.respondToInput() }
    }

    /// What a display has sent itself. As from a device, the first touch or key only wakes a screen that sleeps.
    private func route(_ input: DisplayInput, from source: Screen) {
        let wasAwake = power == .on
        onActivity?()
        guard wasAwake else { return }
        switch input {
        case .key(let key): press(key, on: source)
        case .touch(let phase, let pixel): source.touchOnDevice(phase, at: pixel, time: loop.now)
        }
        for screen in screens { screen.respondToInput() }
    }

    private func press(_ key: Key, on screen: Screen?) {
        if let onKey { onKey(key) } else { screen?.press(key, isFromDevice: true) }
    }
}
