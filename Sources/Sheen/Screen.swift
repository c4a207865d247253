import SheenBase
import SheenBehaviors
import SheenDisplay
import SheenLayers
import SheenPictures
import SheenRaster
import SheenSystem
import SheenText
import SheenValues
import SheenWidgets

/// A layer tree on a display. It draws when something has changed, at no more than the display's rate.
///
/// On a real display whose machine has no core to spare, repeating animations and progress bars get fewer frames.
public final class Screen {
    /// A person's reaction time in seconds. Touches from a device are ignored for so long after a dialog appears.
    private static var reachTime: Double { 0.3 }

    /// The display that it draws on.
    ///
    /// If that display is removed, an application's screen moves to the next display.
    public var display: any Display {
        dependsOnDisplay = true
        return currentDisplay
    }
    /// Add layers here. It is always as large as the screen, and sheets and dialogs come over it.
    public let content: Layer = Layer()
    /// How many frames it has drawn.
    public var frameCount: Int64 { frames.frameCount }

    /// A layer that is kept as large as the screen, less the keyboard while that shows. It is usually a ``Stack``.
    ///
    /// It lies within ``content``, behind any other layers there. Setting another one replaces it.
    public var page: Layer? {
        get { presenter.page }
        set {
            presenter.page = newValue
            setNeedsFrame()
        }
    }
    /// The direction of its layout, which follows the language until it is set.
    ///
    /// From right to left, all that it shows is mirrored, dialogs and sheets included.
    public var layoutDirection: LayoutDirection {
        get { presenter.ownDirection ?? .leftToRight }
        set {
            presenter.layoutDirection = newValue
            setNeedsFrame()
        }
    }
    /// The control that keys go to, in the front dialog or sheet if there is one. Setting it takes the focus from the
    /// other controls of the same page, sheet or dialog.
    public var focusedControl: Control? {
        get { presenter.inputScope.focusedControl }
        set {
            if let newValue { newValue.isFocused = newValue.isEnabled } else { presenter.inputScope.removeFocus() }
            setNeedsFrame()
        }
    }
    /// Called for each touch and key, before the layers get it. It suits a timer that acts when nobody is there.
    public var onActivity: (() -> Void)?
    /// The environment for everything on this screen, whose values override the application's.
    ///
    /// Its theme also gives the ``content`` a background.
    public var environment: Environment = Environment() { didSet { followEnvironment() } }

    package var currentDisplay: any Display { frames.display }
    package var scene: Scene { frames.scene }
    package let presenter: Presenter
    /// Called after each frame, and after finding that none was needed.
    package var onFrame: (() -> Void)? {
        get { frames.onFrame }
        set { frames.onFrame = newValue }
    }
    /// Whether prompts and text fields get a keyboard on the screen.
    package var offersKeyboard: Bool = false
    /// Called when a finger comes down.
    package var onTouch: (() -> Void)?
    /// Called for input that comes from the display itself, such as a window, and not from an input device.
    var onInput: (((input: DisplayInput, screen: Screen)) -> Void)?
    var onClose: (() -> Void)?
    /// The application's environment, which `environment` overrides.
    var outerEnvironment: Environment = Environment() { didSet { followEnvironment() } }
    /// Whether the program has yet to build its layers, or has built them for a display of another size.
    private(set) var needsBuilding: Bool = true

    /// How nodes reach this screen. Nil unless it is an application's.
    var link: ScreenLink? { didSet { followEnvironment() } }

    let loop: EventLoop
    let lifetime: Lifetime = Lifetime()
    private let frames: FrameLoop
    private var observation: DisplayEvents.Observation?
    /// Whether the program has read `display`, `size` or `scale`, so that its layers may depend on this display.
    private var dependsOnDisplay: Bool = false
    /// The background that the theme has given the content.
    private var themedFill: Fill?
    private var keyGuard: KeyGuard = KeyGuard()
    /// The dialog in front, and when it came there.
    private var frontDialog: (identity: ObjectIdentifier, repeatCount: Int, since: Double)?
    private var cursor: Cursor?
    /// Darkens a screen that has no backlight to turn down, or that cannot be turned off.
    private let shade: Layer = Layer()

    package init(_ display: any Display, scale: Double?, fonts: FontFamily?, loop: EventLoop, load: LoadMonitor? = nil)
    {
        self.loop = loop
        presenter = Presenter(content: content)
        let scene = Scene(size: display.info.uprightSize, scale: scale, fonts: fonts)
        frames = FrameLoop(scene, on: display, presenter: presenter, loop: loop, load: load)
        frames.updateScene = { [unowned(unsafe) self] in updateScene(followsHandler: $0) }
        beginDrawing()
    }

    deinit { lifetime.end() }

    /// Its size in points.
    public var size: Size {
        dependsOnDisplay = true
        return scene.root.bounds.size
    }
    /// Pixels to the point.
    public var scale: Double {
        dependsOnDisplay = true
        return scene.scale
    }

    /// Whether everything is on the display and has stopped moving, repeating animations aside.
    public var isSettled: Bool { frames.isSettled }

    /// Shows a dialog, after any that are already waiting. One that has been dismissed can be shown again.
    public func present(_ dialog: Dialog) {
        presenter.present(dialog)
        setNeedsFrame()
    }

    /// Shows a sheet, on top of any other. One that has been dismissed can be shown again.
    public func present(_ sheet: Sheet) {
        presenter.present(sheet)
        setNeedsFrame()
    }

    /// Schedules a frame, which draws whatever has changed.
    ///
    /// An ``Application`` does this after each of its own callbacks.
    public func setNeedsFrame() { frames.setNeedsFrame() }

    /// The picture at this moment, upright. It is drawn afresh, so it works on displays that cannot be read.
    /// - Throws: A ``SheenError`` if there is no memory for it.
    public func picture() throws(SheenError) -> Image {
        // An application's pictures are decoded at once for this, and not left to come later.
        let decoding = scene.decoding
        if decoding?.helperKind == .thread { scene.decoding = nil }
        refresh()
        scene.decoding = decoding
        return try scene.picture()
    }

    /// Acts as if a key had been pressed.
    ///
    /// As with a real keyboard, a barcode scanner's burst presses no control, and the second half of a double Enter
    /// does not answer the dialog that the first has opened. Keys with no time at all between them count as deliberate,
    /// unless they are a burst.
    public func press(_ key: Key) {
        let gap = loop.now - keyGuard.lastKeyTime
        press(key, isFromDevice: gap > 0 && gap < KeyGuard.readingTime)
    }

    func press(_ key: Key, isFromDevice: Bool) {
        onActivity?()
        // What the key means may depend on the layout.
        refresh()
        defer { respondToInput() }
        let target = presenter.keyTarget
        let verdict = keyGuard.judge(key, at: loop.now, isFromDevice: isFromDevice, isTyping: presenter.isTyping)
        guard verdict != .early else { return }
        presenter.press(key, isScanned: verdict == .scanned)
        if key.activates && presenter.keyTarget !== target { keyGuard.noteNewTarget(at: loop.now) }
    }

    /// Handles a touch from a device. A touch that begins just as a dialog appears is dropped: it was meant for
    /// something else.
    func touchOnDevice(_ phase: Touch.Phase, at pixel: Point, time: Double) {
        if phase == .began { refresh() }
        let isEarly = phase == .began && frontDialog.map { loop.now < $0.since + Self.reachTime } == true
        touch(isEarly ? .cancelled : phase, at: pixel, time: time)
    }

    /// Acts as if a finger were at a pixel of the upright picture.
    /// - Parameters:
    ///   - phase: A tap is `began` and then `ended`.
    ///   - pixel: From the top left corner, whatever the layout's direction.
    ///   - time: In seconds, for working out its speed. By default, the loop's.
    public func touch(_ phase: Touch.Phase, at pixel: Point, time: Double? = nil) {
        onActivity?()
        // The touch must land on the layers as they are now, not as the last frame showed them.
        if phase == .began {
            onTouch?()
            refresh()
        }
        let owner = scene.touch(phase, at: pixel, time: time ?? loop.now, now: loop.now)
        if phase == .ended && !scene.lastTouchWasDrag {
            presenter.didTap(owner)
            // A tap places a caret during layout, and no key may come before that.
            refresh()
        }
        respondToInput()
    }

    /// Where a layer is on this screen, in pixels of the upright picture. Nil if it is not on it.
    ///
    /// A test can tap the middle of the result with ``touch(_:at:time:)``.
    public func pixelFrame(of layer: Layer) -> Rect? {
        refresh()
        return scene.root.frame(of: layer)?.scaled(by: scene.scale)
    }

    /// Like ``setNeedsFrame()``, for a response to input. For a moment, frames are not slowed even on a busy machine.
    package func respondToInput() { frames.respondToInput() }

    /// From now on, long texts and large pictures take several frames, and no turn of the loop is long.
    package func spreadLongWork() {
        decodePictures(in: .process)
        scene.spreadsTexts = true
    }

    /// From now on, large pictures are decoded beside the loop.
    func decodePictures(in helperKind: DecodingSchedule.HelperKind) {
        scene.decoding = DecodingSchedule(
            on: loop, helperKind: helperKind, onArrival: lifetime.callback(to: self) { $0.setNeedsFrame() })
    }

    /// Moves the mouse cursor, which shows from then on, and gives its position in pixels.
    func moveCursor(by counts: Point) -> Point {
        let scale = scene.scale
        if cursor == nil && counts != .zero {
            cursor = Cursor(scale: scale, at: scene.root.bounds.center)
            scene.root.sublayers += cursor.map { [$0.layer] } ?? []
        }
        cursor?.move(by: counts * (0.5 + 0.5 / scale), within: scene.root.bounds.size)
        respondToInput()
        return (cursor?.tip ?? scene.root.bounds.center) * scale
    }

    /// Brings the layers up to date without drawing.
    package func refresh() { frames.refresh() }

    /// Darkens the picture where the display cannot do that, and draws the change at once.
    func setPower(_ power: DisplayPower, isBacklit: Bool) {
        guard power != frames.power else { return }
        scene.root.remove(shade)
        // A panel of one bit would show a darkened picture as all black.
        if power == .off || (power == .dimmed && !isBacklit && !currentDisplay.info.isOneBit) {
            shade.frame = scene.root.bounds
            shade.fill = .color(Color(red: 0, green: 0, blue: 0, alpha: power == .off ? 1 : 0.6))
            scene.root.sublayers.append(shade)
        }
        frames.setPower(power)
    }

    /// Stops drawing, as its display has gone. Its layers stay.
    package func detach() {
        frames.stop()
        observation = nil
        scene.touch(.cancelled, at: .zero, time: loop.now)
        scene.forgetTouch()
    }

    /// Moves the screen, with its layers, to another display.
    func attach(to display: any Display, scale: Double?, fonts: FontFamily?, load: LoadMonitor?) {
        let (oldScene, oldInfo) = (scene, currentDisplay.info)
        frames.replace(Scene(size: display.info.uprightSize, scale: scale, fonts: fonts), on: display, load: load)
        let isAlike = scene.size == oldScene.size && display.info.isOneBit == oldInfo.isOneBit
        let isPlacedByProgram = dependsOnDisplay || content.sublayers.contains { $0 !== page }
        needsBuilding = needsBuilding || (!isAlike && isPlacedByProgram)
        (cursor, frontDialog) = (nil, nil)
        for dialog in presenter.openDialogs { dialog.restartTimeout() }
        beginDrawing()
    }

    /// Empties the screen, and has the program fill it. Open dialogs and sheets stay, unless the program presents new
    /// ones.
    func build(by fill: () -> Void) {
        let (dialogs, sheets) = (presenter.openDialogs, presenter.openSheets)
        removeAll()
        (needsBuilding, dependsOnDisplay) = (false, false)
        fill()
        if presenter.openSheets.isEmpty { for sheet in sheets { present(sheet) } }
        if presenter.openDialogs.isEmpty { for dialog in dialogs { present(dialog) } }
    }

    /// Takes over the open dialogs of a screen that has no display. It does not if this screen has open dialogs, which
    /// may be the same questions.
    func takeOverDialogs(of other: Screen) {
        guard presenter.openDialogs.isEmpty else { return }
        for dialog in other.presenter.openDialogs {
            dialog.restartTimeout()
            present(dialog)
        }
        other.presenter.restack()
    }

    /// Releases the layers and callbacks. They usually hold this screen, and that reference cycle would never be freed.
    package func removeAll() {
        onActivity = nil
        presenter.removeAll()
    }

    private func beginDrawing() {
        presenter.frame = scene.root.bounds
        content.frame = scene.root.bounds
        scene.root.sublayers = [presenter]
        scene.afterCompletions = lifetime.callback(to: self) { $0.link?.noteHandler() }
        observation = currentDisplay.events?.observe(
            onReady: lifetime.callback(to: self) { $0.frames.schedule() },
            onInput: lifetime.callback(to: self) { $0.onInput?(($1, $0)) },
            onClose: lifetime.callback(to: self) { $0.onClose?() })
        frames.start()
    }

    private func followEnvironment() {
        var inForce = environment.within(outerEnvironment)
        inForce.screen = link
        presenter.environment = inForce
        let fill = presenter.environment.theme?.background.fill
        // A fill that the program has set stays.
        if fill != themedFill && content.$fill.target == themedFill { content.fill = fill }
        themedFill = fill
        setNeedsFrame()
    }

    private func updateScene(followsHandler: Bool) -> Region {
        if followsHandler { link?.noteHandler() }
        link?.size = Size(
            width: Double(scene.size.width) / scene.scale, height: Double(scene.size.height) / scene.scale)
        presenter.offersKeyboard = offersKeyboard
        scene.decoding?.mayHoldSecret = !presenter.dialogs.isEmpty
        let changed = scene.update(at: loop.now)
        if let link, link.hasKeyboardBelow != presenter.hasKeyboardBelow {
            link.hasKeyboardBelow.toggle()
            setNeedsFrame()
        }
        let dialog = presenter.currentDialog
        if dialog.map(ObjectIdentifier.init) != frontDialog?.identity || dialog?.repeatCount != frontDialog?.repeatCount
        {
            frontDialog = dialog.map { (ObjectIdentifier($0), $0.repeatCount, loop.now) }
            keyGuard.noteNewTarget(at: loop.now)
        }
        return changed
    }
}
