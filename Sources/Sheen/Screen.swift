import SheenDisplay
import SheenWidgets

/// A layer tree on one display. It draws when something has changed, at no more than the display's rate.
///
/// On a real display whose machine has no core to spare, repeating animations and progress bars get fewer frames.
public final class Screen {
    /// Where its frames go.
    public let display: any Display
    /// Add layers here. It is always as large as the screen, and sheets and dialogs come over it.
    public let content: Layer = Layer()
    /// How many frames it has drawn.
    public private(set) var frameCount: Int64 = 0

    package let scene: Scene
    package let presenter: Presenter
    /// Called after each frame, and after finding that none was needed.
    package var onFrame: (() -> Void)?
    /// Whether prompts get a keyboard on the screen.
    package var offersKeyboard: Bool = false

    private let loop: EventLoop
    private var isAttached: Bool = true
    private var cursor: Cursor?
    private var power: DisplayPower = .on
    /// Darkens a screen that has no backlight to turn down, or that cannot be turned off.
    private let shade: Layer = Layer()
    /// Not yet drawn, in the picture's coordinates.
    private var damage: Region = Region()
    /// Whether something may have changed since the last frame.
    private var isDirty: Bool = true
    private var pacer: FramePacer
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in drawFrame() }

    package init(_ display: any Display, scale: Double?, fonts: FontFamily?, loop: EventLoop, load: LoadMonitor? = nil)
    {
        self.display = display
        self.loop = loop
        pacer = FramePacer(refreshRate: display.info.refreshRate, load: load)
        scene = Scene(size: display.info.uprightSize, scale: scale, fonts: fonts)
        presenter = Presenter(content: content)
        presenter.frame = scene.root.bounds
        content.frame = scene.root.bounds
        scene.root.sublayers = [presenter]
        display.onReady = { [unowned(unsafe) self] in schedule() }
        schedule()
    }

    deinit { if isAttached { display.onReady = nil } }

    /// Its size in points.
    public var size: Size { scene.root.bounds.size }
    /// Pixels to the point.
    public var scale: Double { scene.scale }

    /// Whether everything is on the display and has stopped moving, repeating animations aside.
    public var isSettled: Bool {
        power == .off || (!isDirty && !display.needsFrame && scene.isSettled && display.nextBuffer() != nil)
    }

    /// Shows an alert or a prompt, after any that are already waiting.
    public func present(_ dialog: Dialog) {
        presenter.present(dialog)
        setNeedsFrame()
    }

    /// Shows a sheet, on top of any other.
    public func present(_ sheet: Sheet) {
        presenter.present(sheet)
        setNeedsFrame()
    }

    /// Has it look for changes. An ``Application`` does this after each of its own callbacks.
    public func setNeedsFrame() {
        isDirty = true
        schedule()
    }

    /// The picture at this moment, upright. It is drawn afresh, so it works on displays that cannot be read.
    public func picture() throws(SheenError) -> Image {
        refresh()
        return try scene.picture()
    }

    /// Acts as if a key had been pressed.
    public func press(_ key: Key) {
        presenter.restack()
        scene.root.offer(key)
        respondToInput()
    }

    /// Acts as if a finger were at a pixel of the upright picture.
    /// - Parameter time: For working out its speed. By default, the loop's.
    public func touch(_ phase: Touch.Phase, at pixel: Point, time: Double? = nil) {
        // It must land on what is there now, not on what the last frame showed.
        if phase == .began { refresh() }
        scene.touch(phase, at: pixel, time: time ?? loop.now)
        respondToInput()
    }

    /// As ``setNeedsFrame()``, for what a person is waiting to see. For a moment, nothing gives way to other programs.
    package func respondToInput() {
        pacer.noteInput(at: loop.now)
        setNeedsFrame()
    }

    /// The picture at this moment, to be encoded later.
    package func screenshot() throws(SheenError) -> Screenshot {
        refresh()
        return try scene.screenshot()
    }

    /// Moves the mouse cursor, which shows from then on, and gives its position in pixels.
    func moveCursor(by counts: Point) -> Point {
        if cursor == nil && counts != .zero {
            cursor = Cursor(scale: scale, at: scene.root.bounds.center)
            scene.root.sublayers += cursor.map { [$0.layer] } ?? []
        }
        cursor?.move(by: counts * (0.5 + 0.5 / scale), within: size)
        respondToInput()
        return (cursor?.tip ?? scene.root.bounds.center) * scale
    }

    /// Brings the layers up to date without drawing.
    package func refresh() {
        update()
        if !damage.isEmpty && power == .on { setNeedsFrame() }
    }

    /// Draws the change at once, since the display may be turned off or given up next. While off, it draws nothing.
    func setPower(_ newPower: DisplayPower, isBacklit: Bool) {
        guard newPower != power else { return }
        power = newPower
        scene.root.remove(shade)
        if power == .off || (power == .dimmed && !isBacklit) {
            shade.frame = scene.root.bounds
            shade.fill = .color(Color(red: 0, green: 0, blue: 0, alpha: power == .off ? 1 : 0.6))
            scene.root.sublayers.append(shade)
        }
        isDirty = true
        // A display that has only just come is left unlit.
        if power != .off || !display.needsFrame { drawFrame() }
        schedule()
    }

    /// Stops drawing for good, as its display has gone.
    func detach() {
        isAttached = false
        display.onReady = nil
        timer.deadline = nil
    }

    private func update() {
        presenter.currentDialog?.offersKeyboard = offersKeyboard
        damage.add(scene.update(at: loop.now))
    }

    private func schedule() {
        guard isAttached else { return }
        timer.deadline = nextFrame
        if !isDirty { onFrame?() }
    }

    private var nextFrame: Double? {
        guard power != .off else { return nil }
        var earliest: Double?
        func want(_ time: Double?, for reason: FramePacer.Reason) {
            guard let time else { return }
            earliest = min(pacer.time(for: reason, wanted: time), earliest ?? .infinity)
        }
        if display.needsFrame { want(loop.now, for: .urgent) }
        if isDirty { want(loop.now, for: .change) }
        if power == .dimmed && scene.isSettled {
            // Nobody is watching, so what only repeats stands still. A countdown must stay true.
            if (presenter.currentDialog as? Alert)?.countdownEnd != nil { want(loop.now + 0.5, for: .change) }
        } else {
            want(scene.nextUrgentFrame, for: .urgent)
            want(scene.nextFrame, for: .background)
        }
        return earliest
    }

    private func drawFrame() {
        // If a flip is pending, its end brings this back here.
        guard display.nextBuffer() != nil else { return }
        pacer.beginFrame(at: loop.now)
        isDirty = false
        update()

        let size = display.info.size
        let rotation: Rotation = display.info.rotation
        if !damage.isEmpty || display.needsFrame, isAttached, let buffer = display.nextBuffer() {
            var repaint: Region = damage
            let turned = damage.turned(by: rotation, in: scene.size)
            repaint.add(buffer.stale.turned(by: rotation.inverse, in: size))
            scene.render(repaint, into: buffer.surface, rotation: rotation)
            damage = Region()
            frameCount = frameCount + 1
            display.present(damage: display.needsFrame ? Region(PixelRect(size: size)) : turned)
        }
        pacer.endFrame()
        schedule()
    }
}
