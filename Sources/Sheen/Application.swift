import SheenBase
import SheenDisplay
import SheenLayers
import SheenNodes
import SheenPictures
import SheenSystem
import SheenValues
import SheenWidgets

/// Joins displays, input and layers in one loop, on one thread.
///
/// A display may come late, so a program builds its layers in ``onScreen``. The layers survive a switch of terminals,
/// and move to the next display if their own is removed.
///
/// ```swift
/// let application = try Application()
/// application.theme = .light
/// application.onScreen = { screen in
///     screen.page = Label("Hello", style: TextStyle(size: 40, alignment: .center))
/// }
/// application.run()
/// ```
public final class Application {
    /// The loop that everything runs on.
    public var loop: EventLoop { host.loop }
    /// Finds the displays, and hands them over to other programs.
    ///
    /// While the displays are given up, so are the input devices.
    public var displays: DisplayManager { host.displays }
    /// A screen for each display, in the displays' order.
    public var screens: [Screen] { host.screens }
    /// Called for each new screen, before its first frame.
    ///
    /// When a screen moves to a display of another size, its page adapts by itself. But if the program has asked for
    /// the screen's size, scale or display, or has placed layers in its content, the screen is emptied and this is
    /// called again.
    public var onScreen: ((Screen) -> Void)?
    /// Called on SIGTERM, SIGINT or SIGHUP, once the text console is back, and then the application stops.
    ///
    /// If it is nil, the process ends by that signal, with the console back too. This holds on real displays, while the
    /// application runs, and for signals that the program does not handle or ignore itself.
    public var onTerminate: (() -> Void)?
    /// What every screen inherits. The fonts follow its theme and its language too, unless the options give others.
    public var environment: Environment = Environment() {
        didSet { if environment != oldValue { followEnvironment(from: oldValue) } }
    }
    /// The ``environment``'s theme: the look of every widget that has none of its own, and the screens' background.
    public var theme: Theme? {
        get { environment.theme }
        set { environment.theme = newValue }
    }
    /// The ``environment``'s language, for Sheen's own words, the keyboard on the screen and the layout's direction.
    public var language: Language? {
        get { environment.language }
        set { environment.language = newValue }
    }
    /// The direction of every screen, present and future. From right to left, everything is mirrored.
    ///
    /// Until it is set, it follows the ``language``.
    public var layoutDirection: LayoutDirection {
        get { ownDirection ?? LayoutDirection(of: language ?? .english) }
        set {
            ownDirection = newValue
            for screen in allScreens { screen.layoutDirection = newValue }
        }
    }

    /// Whether the screens are on, dimmed or off. Unless they are on, the next touch or key only wakes them.
    public var power: DisplayPower {
        get { host.power }
        set { host.power = newValue }
    }

    /// After so many seconds with no touch or key, the screens are dimmed. With nil, they stay as they are.
    public var dimsAfter: Double? { didSet { restartDimming() } }

    package let host: ScreenHost

    /// Makes a screen's page, once the program has called `show`.
    private var makePage: (() -> Layer)?
    private var dimming: EventLoop.Subscription?

    private var ownDirection: LayoutDirection?
    /// Nil unless the displays are real.
    private var consoleKeeper: ConsoleKeeper?
    /// The screens whose displays have gone, in the order in which they went. The next displays show them again.
    private var keptScreens: [Screen] = []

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
        self.init(on: try ScreenHost(options, clock: clock, log: log))
        guard options.displays.usesHardware else { return }
        consoleKeeper = ConsoleKeeper(displays, allowsSwitches: options.allowsTerminalSwitch, loop: loop, log: log)
    }

    package init(on host: ScreenHost) {
        self.host = host
        host.delegate = self
    }

    deinit {
        host.delegate = nil
        for screen in keptScreens { screen.removeAll() }
    }

    /// Makes those nodes the page of every screen, present and future.
    ///
    /// The function is called again after each touch, key, timer or other handler, and only what then differs is drawn.
    public func show(@NodeBuilder _ content: @escaping () -> Node) {
        makePage = { NodeView(content: content) }
        for screen in allScreens { screen.page = makePage?() }
    }

    /// Shows a short message on every screen, which fades away after so many seconds.
    public func toast(_ text: String, seconds: Double = 3) {
        for screen in screens { screen.toast(text, seconds: seconds) }
    }

    /// Runs until ``stop()``. On the main thread, the main queue and the main actor's tasks run meanwhile.
    public func run() { run(for: .infinity) }

    /// Runs for so many seconds of the loop's clock, or until ``stop()``.
    public func run(for seconds: Double) {
        #if !hasFeature(Embedded)
            var mainQueue: MainQueue?
            host.log.warnOfFailure { () throws(SheenError) in mainQueue = try MainQueue(on: loop) }
            defer { withExtendedLifetime(mainQueue) {} }
        #endif
        let signals = catchTermination()
        host.run(for: seconds)
        signals?.finish()
    }

    /// Makes the running loop return.
    public func stop() { loop.stop() }

    /// Nil unless the displays are real.
    func catchTermination() -> SignalCatcher? { consoleKeeper?.catchTermination(handler: terminate) }

    /// Stops the loop and calls `onTerminate`. Returns false if that is nil, and the signal should end the process.
    private func terminate() -> Bool {
        guard let onTerminate else { return false }
        stop()
        onTerminate()
        return true
    }

    private var allScreens: [Screen] { screens + keptScreens }

    private func restartDimming() {
        dimming?.cancel()
        // The loop, and so its timer, may outlast the application.
        let dim = host.lifetime.callback(to: host) { if $0.power == .on { $0.power = .dimmed } }
        dimming = dimsAfter.map { loop.schedule(after: $0, dim) }
    }

    private func followEnvironment(from old: Environment) {
        if environment.fontChoice != old.fontChoice { host.useFonts(environment.fontChoice) }
        let words = (theme ?? .default).words
        if let language, words.closest(to: language) == nil { host.problems.report(words.complaint(about: language)) }
        for screen in allScreens { screen.outerEnvironment = environment }
    }
}

extension Application: ScreenHostDelegate {
    /// The kept screen that was on a display of that name, or else the oldest one whose own display has not come back.
    package func takeKeptScreen(for display: any Display) -> Screen? {
        let names = keptScreens.map { $0.currentDisplay.info.name }
        let present = displays.displays.map { $0.info.name }
        let index = names.firstIndex(of: display.info.name) ?? names.firstIndex { !present.contains($0) }
        return index.map { keptScreens.remove(at: $0) }
    }

    package func screenDidAppear(_ screen: Screen) {
        // On a manual clock no time passes while a picture is decoded, so a test sees it whole.
        if loop.clock == .real { screen.decodePictures(in: .thread) }
        guard screen.needsBuilding else { return }
        screen.linkToNodes(reportingTo: host.problems)
        screen.outerEnvironment = environment
        if let ownDirection { screen.layoutDirection = ownDirection }
        guard onScreen != nil || makePage != nil else { return }
        screen.build {
            screen.page = makePage?()
            onScreen?(screen)
        }
    }

    package func screenDidDisappear(_ screen: Screen) { keptScreens.append(screen) }

    /// A dialog must not wait out of sight while there is a screen to answer it on.
    package func displaysDidChange() {
        guard let screen = screens.first else { return }
        for kept in keptScreens { screen.takeOverDialogs(of: kept) }
    }

    package func press(_ key: Key, on screen: Screen?) { screen?.press(key, isFromDevice: true) }

    package func windowDidClose() { stop() }

    package func personDidAct() {
        power = .on
        restartDimming()
    }

    // An application has no use for these.
    package func inputDevicesDidChange() {}
    package func frameDidEnd() {}
    package func touchWillBegin() {}
}
