import SheenDisplay
import SheenText

/// Keeps a screen on each display, and routes input to it. An `Application` and the daemon each own a host.
package final class ScreenHost {
    package let loop: EventLoop
    package let displays: DisplayManager
    package let log: Log
    package let problems: ProblemLog
    /// The delegate owns the host, and must clear this reference before it is freed.
    package unowned(unsafe) var delegate: (any ScreenHostDelegate)?
    /// A screen for each display, in the displays' order.
    package private(set) var screens: [Screen] = []
    package private(set) var fonts: FontFamily?
    /// Nil while no input devices are read.
    package private(set) var input: InputManager?

    /// Whether input is to be grabbed even though no screen has an overlay, as when there is no screen.
    package var insistsOnInput: Bool = false { didSet { updateGrab() } }
    /// Whether the machine's keys and power buttons are kept from restarting it or switching it off.
    package var guardsPower: Bool = false { didSet { if guardsPower != oldValue { updatePowerGuard() } } }
    /// Whether ``Screen/spreadLongWork()`` is called on new screens.
    package var spreadsLongWork: Bool = false
    /// Whether threads may help with large frames. It can be turned off only on real hardware.
    package var usesOtherCores: Bool = true { didSet { load?.lendsCores = usesOtherCores } }
    /// The displays' power state. Unless it is `on`, the next touch or key does nothing but wake the screens.
    package var power: DisplayPower = .on { didSet { if power != oldValue { applyPower() } } }

    let lifetime: Lifetime = Lifetime()

    private let options: Application.Options
    /// Where input devices are read from. Nil with displays in memory.
    private let hardware: (any Hardware)?
    private let load: LoadMonitor?
    /// Holds the power buttons back while another program has the input.
    private var powerButtons: InputManager?

    package init(
        _ options: Application.Options, displays: DisplayManager, hardware: (any Hardware)?, loop: EventLoop, log: Log
    ) {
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

    /// A host on the displays that the options ask for, which reads input devices as they say.
    package convenience init(_ options: Application.Options, clock: EventLoop.Clock = .real, log: Log)
        throws(SheenError)
    {
        let loop = try EventLoop(clock: clock)
        let environment = DisplayEnvironment(options.displays, loop: loop, log: log)
        let readsInput = options.readsInputDevices ?? options.displays.usesHardware
        self.init(
            options, displays: DisplayManager(environment), hardware: readsInput ? RealHardware() : nil, loop: loop,
            log: log)
    }

    deinit { lifetime.end() }

    /// Runs the loop for so many seconds of its clock, or until it is stopped.
    package func run(for seconds: Double = .infinity) {
        setNeedsFrames()
        loop.run(for: seconds)
    }

    package func useFonts(_ choice: FontChoice) {
        do {
            fonts =
                if let given = options.fonts { given } else {
                    try FontFamily(choice, systemFontsUnder: options.fontDirectory)
                }
        } catch {
            // The fonts that are loaded may have come from an initramfs that is gone.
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
        let gone = old.filter { screen in !displays.displays.contains { $0 === screen.currentDisplay } }
        let staying = old.filter { screen in !gone.contains { $0 === screen } }
        for screen in gone {
            screen.detach()
            delegate?.screenDidDisappear(screen)
        }
        screens = displays.displays.map { display in
            staying.first { $0.currentDisplay === display } ?? screen(for: display)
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
        for screen in screens where !staying.contains(where: { $0 === screen }) {
            adopt(screen)
            delegate?.screenDidAppear(screen)
        }
        updatePowerGuard()
        if power != .on { applyPower() }
        updateGrab()
        delegate?.displaysDidChange()
    }

    private func screen(for display: any Display) -> Screen {
        guard let kept = delegate?.takeKeptScreen(for: display) else {
            return Screen(display, scale: options.scale, fonts: fonts, loop: loop, load: load)
        }
        kept.attach(to: display, scale: options.scale, fonts: fonts, load: load)
        return kept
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
        screen.onFrame = lifetime.callback(to: self) { host in
            host.updateGrab()
            host.delegate?.frameDidEnd()
        }
        screen.onInput = lifetime.callback(to: self) { $0.route($1.input, from: $1.screen) }
        screen.onClose = lifetime.callback(to: self) { $0.delegate?.windowDidClose() }
        screen.scene.problems = problems
        if spreadsLongWork { screen.spreadLongWork() }
    }

    /// The built-in panel, else the first screen. A backlight is taken to belong to it.
    private var panel: Screen? { screens.first { $0.currentDisplay.info.isBuiltIn } ?? screens.first }

    private func screen(under touchscreen: Touchscreen) -> Screen? {
        touchscreen.display(among: screens.map { $0.currentDisplay.info }, beside: input?.touchscreens ?? []).map {
            screens[$0]
        }
    }

    /// Offers an on-screen keyboard on each screen that has a touchscreen, or on the first if a mouse is the only input
    /// device.
    private func offerKeyboards() {
        let touched = (input?.touchscreens ?? []).map(screen(under:))
        let pointedAt = touched.isEmpty && input?.hasOnlyAMouse == true ? [screens.first] : touched
        for screen in screens {
            screen.presenter.readConsoleLayout = { [input] in input?.readLayout() }
            screen.offersKeyboard = options.showsKeyboard ?? pointedAt.contains { $0 === screen }
        }
        delegate?.inputDevicesDidChange()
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
            delegate?.personDidAct()
            return
        case .key(let key):
            delegate?.press(key, on: screens.first)
        case .touch(let phase, let point, let touchscreen, let time):
            guard let screen = screen(under: touchscreen) else { return }
            let pixel = screen.currentDisplay.info.uprightPoint(of: point, on: touchscreen, options.calibration)
            touch(screen, phase, at: pixel, time: time)
        case .mouse(let phase, let counts, let time):
            guard let screen = screens.first else { return }
            let pixel: Point = screen.moveCursor(by: counts)
            if let phase { touch(screen, phase, at: pixel, time: time) }
        }
        for screen in screens { screen.respondToInput() }
    }

    /// Routes input from a display itself, such as a window. As with a device, the first touch or key only wakes a
    /// sleeping screen.
    private func route(_ input: DisplayInput, from source: Screen) {
        let wasAwake = power == .on
        delegate?.personDidAct()
        guard wasAwake else { return }
        switch input {
        case .key(let key): delegate?.press(key, on: source)
        case .touch(let phase, let pixel): touch(source, phase, at: pixel, time: loop.now)
        }
        for screen in screens { screen.respondToInput() }
    }

    private func touch(_ screen: Screen, _ phase: Touch.Phase, at pixel: Point, time: Double) {
        if phase == .began { delegate?.touchWillBegin() }
        screen.touchOnDevice(phase, at: pixel, time: time)
    }
}
