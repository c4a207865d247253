@_exported import SheenDisplay
@_exported import SheenInput
@_exported import SheenWidgets

/// Joins displays, input and layers in one loop, on one thread.
///
/// Displays come late, change and go, so a program builds its layers in ``onScreen``, from state that it keeps itself.
public final class Application {
    /// How an application is set up.
    public struct Options {
        /// Which displays to use. Input devices are read only with real ones.
        public var displays: DisplayOptions
        /// Pixels to the point. By default it follows each display's size.
        public var scale: Double?
        /// Where to look for Inter, Noto Sans or DejaVu Sans, if no ``fonts`` are given.
        public var fontDirectory: String = "/usr/share/fonts"
        /// The fonts that text is set in.
        public var fonts: FontFamily?
        /// Used where no ``fonts`` are given.
        package var fontChoice: FontChoice = FontChoice()
        /// How touches map to the picture.
        public var calibration: Calibration = Calibration()
        /// Whether prompts have a keyboard on the screen. By default they do when there is a touchscreen.
        public var showsKeyboard: Bool?

        /// The defaults, on those displays.
        public init(displays: DisplayOptions = DisplayOptions()) { self.displays = displays }
    }

    /// The loop that everything runs on.
    public let loop: EventLoop
    /// Finds the displays, and hands them over. While they are given up, so are the input devices.
    public let displays: DisplayManager
    /// One for each display, in their order.
    public private(set) var screens: [Screen] = []
    /// Called for each new screen, before its first frame.
    public var onScreen: ((Screen) -> Void)?

    /// Called when screens have come or gone, or the displays have changed hands.
    package var onDisplaysChange: (() -> Void)?
    /// Called after each frame of any screen, and after finding that none was needed.
    package var onFrame: (() -> Void)?
    /// If it is set, it gets every key in place of the layers, even while there is no screen.
    package var onKey: ((Key) -> Void)?
    /// Whether input is to be grabbed even though no screen has an overlay, as when there is no screen.
    package var insistsOnInput: Bool = false { didSet { updateGrab() } }
    /// Called when someone touches or presses anything.
    package var onActivity: (() -> Void)?
    /// Unless it is on, the next touch or key does nothing but call ``onActivity``.
    package var power: DisplayPower = .on { didSet { if power != oldValue { applyPower() } } }

    package let log: Log
    package private(set) var fonts: FontFamily?

    private let options: Options
    private let problems: ProblemLog
    /// Nil with displays in memory, which take no input and never give way to other programs.
    private let hardware: (any Hardware)?
    private let load: LoadMonitor?
    private var input: InputManager?
    private var timers: [EventLoop.Timer] = []

    /// An application that is ready to run. With no font, everything but text still shows, and the log says why.
    public convenience init(_ options: Options = Options(), clock: EventLoop.Clock = .real, log: Log = .standardError)
        throws(SheenError)
    {
        let loop = try EventLoop(clock: clock)
        let environment = DisplayEnvironment(options.displays, loop: loop, log: log)
        self.init(
            options, displays: DisplayManager(environment),
            hardware: options.displays.usesHardware ? RealHardware() : nil, loop: loop, log: log)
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
        displays.onChange = { [unowned(unsafe) self] in followDisplays() }
    }

    deinit { displays.onChange = nil }

    /// Runs until ``stop()``.
    public func run() { run(for: .infinity) }

    /// Runs for so many seconds of the loop's clock, or until ``stop()``.
    public func run(for seconds: Double) {
        setNeedsFrames()
        loop.run(for: seconds)
    }

    /// Makes the running loop return.
    public func stop() { loop.stop() }

    /// Calls `action` once, after so many seconds.
    public func after(_ seconds: Double, _ action: @escaping () -> Void) {
        timers.removeAll { $0.deadline == nil }
        let timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
            action()
            setNeedsFrames()
        }
        timer.fire(after: seconds)
        timers.append(timer)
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

    /// Whether an alert is flying in, so that a key pressed now was meant for something else.
    package var isAlertArriving: Bool { screens.first?.presenter.isAlertArriving == true }

    package func setNeedsFrames() {
        for screen in screens { screen.setNeedsFrame() }
    }

    private func followDisplays() {
        let old: [Screen] = screens
        for screen in old where !displays.displays.contains(where: { $0 === screen.display }) { screen.detach() }
        screens = displays.displays.map { display in
            old.first { $0.display === display }
                ?? Screen(display, scale: options.scale, fonts: fonts, loop: loop, load: load)
        }
        if !displays.isShowing {
            input = nil
        } else if input == nil, let hardware {
            input = InputManager(on: hardware, loop: loop, log: log)
            input?.onEvent = { [unowned(unsafe) self] in route($0) }
            input?.onChange = { [unowned(unsafe) self] in offerKeyboards() }
        }
        offerKeyboards()
        for screen in screens where !old.contains(where: { $0 === screen }) {
            screen.onFrame = { [unowned(unsafe) self] in
                updateGrab()
                onFrame?()
            }
            screen.scene.problems = problems
            onScreen?(screen)
        }
        if power != .on { applyPower() }
        updateGrab()
        onDisplaysChange?()
    }

    /// The built-in panel, else the first screen. A touchscreen and a backlight are taken to belong to it.
    private var panel: Screen? {
        screens.first { screen in
            ["DSI", "eDP", "LVDS", "DPI", "SPI"].contains { screen.display.info.name.hasPrefix($0) }
        } ?? screens.first
    }

    private func offerKeyboards() {
        for screen in screens {
            screen.offersKeyboard =
                options.showsKeyboard ?? (input?.needsOnScreenKeyboard == true && screen === panel)
        }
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
            if let onKey { onKey(key) } else if !isAlertArriving { screens.first?.press(key) }
        case .touch(let phase, let point, let time):
            guard let screen = panel else { return }
            let unit: Point = options.calibration.apply(to: point, on: screen.display.info.rotation)
            let size: PixelSize = screen.scene.size
            screen.touch(
                phase, at: Point(x: unit.x * (Double(size.width) - 0.01), y: unit.y * (Double(size.height) - 0.01)),
                time: time)
        case .mouse(let phase, let counts, let time):
            guard let screen = screens.first else { return }
            let pixel: Point = screen.moveCursor(by: counts)
            if let phase { screen.touch(phase, at: pixel, time: time) }
        }
        for screen in screens { screen.respondToInput() }
    }
}
