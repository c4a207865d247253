import SheenDisplay
import SheenLayers
import SheenPictures
import SheenWidgets

/// Draws a screen's scene on its display. It decides when the next frame is due, and presents what has changed.
final class FrameLoop {
    /// The most seconds that the last frame stays while a helper decodes a picture. Drawing then goes on without the
    /// picture.
    private static var longestHold: Double { 3 }

    /// After so many seconds with no frame, the scene frees what it holds for large frames. An animation does that as it
    /// ends, but motion that follows a finger or a timer has no such end.
    private static var keepingTime: Double { 1 }

    private(set) var display: any Display
    private(set) var scene: Scene
    private(set) var power: DisplayPower = .on
    private(set) var frameCount: Int64 = 0
    /// Brings the layers up to date, and gives the pixels that have changed.
    /// Its argument is false for a frame that only carries an animation on.
    var updateScene: (_ followsHandler: Bool) -> Region = { _ in Region() }
    /// Called after each frame, and after finding that none was needed.
    var onFrame: (() -> Void)?

    private let loop: EventLoop
    private let presenter: Presenter
    private var pacer: FramePacer
    private var isRunning: Bool = false
    /// The changed pixels that have not been drawn yet, in the upright picture's coordinates.
    private var damage: Region = Region()
    /// Whether something may have changed since the last frame.
    private var isDirty: Bool = true
    private var isUpdating: Bool = false
    /// The time until which the last frame is held. It is set while the daemon's scene lacks an essential picture.
    private var holdEnd: Double?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop, stage: .draw) { [unowned(unsafe) self] in
        drawFrame()
    }
    private lazy var restTimer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in scene.rest() }

    /// It draws nothing until it is started.
    init(_ scene: Scene, on display: any Display, presenter: Presenter, loop: EventLoop, load: LoadMonitor?) {
        (self.scene, self.display, self.presenter, self.loop) = (scene, display, presenter, loop)
        pacer = FramePacer(refreshRate: display.info.refreshRate, load: load)
    }

    /// Whether everything is on the display and has stopped moving, repeating animations aside.
    var isSettled: Bool {
        power == .off
            || (!isDirty && !display.needsFrame && scene.isSettled && display.nextBuffer() != nil
                && scene.endOfDoubleTap(after: loop.now) == nil)
    }

    func start() {
        isRunning = true
        setNeedsFrame()
    }

    func stop() { (isRunning, timer.deadline) = (false, nil) }

    /// Goes over to another display, which is on, and to a scene of its size.
    func replace(_ newScene: Scene, on newDisplay: any Display, load: LoadMonitor?) {
        (scene, display, power, damage) = (newScene, newDisplay, .on, Region())
        pacer = FramePacer(refreshRate: display.info.refreshRate, load: load)
    }

    func setNeedsFrame() {
        isDirty = true
        schedule()
    }

    /// Like `setNeedsFrame`, but for a moment frames are not slowed even on a busy machine.
    func respondToInput() {
        pacer.noteInput(at: loop.now)
        setNeedsFrame()
    }

    /// Brings the layers up to date without drawing.
    func refresh() {
        update(followsHandler: true)
        if !damage.isEmpty && power == .on { setNeedsFrame() }
    }

    /// Draws a frame at once, since the display may be turned off or given up next. While off, it draws nothing.
    func setPower(_ newPower: DisplayPower) {
        (power, isDirty) = (newPower, true)
        // A display that has only just come is left unlit.
        if power != .off || !display.needsFrame { drawFrame() }
        schedule()
    }

    /// Sets the timer for the next frame.
    func schedule() {
        guard isRunning else { return }
        timer.deadline = nextFrame
        if !isDirty { onFrame?() }
    }

    /// Whether the last frame is being held for a picture. It never is while input is wanted, since a dialog could then
    /// be answered before it has been seen.
    private var isHeld: Bool { holdEnd.map { loop.now < $0 && power != .off && !presenter.wantsInput } ?? false }

    private var nextFrame: Double? {
        guard power != .off else { return nil }
        var earliest: Double?
        func want(_ time: Double?, for reason: FramePacer.Reason) {
            guard let time else { return }
            earliest = min(pacer.time(for: reason, wanted: time), earliest ?? .infinity)
        }
        if isDirty { want(loop.now, for: .change) }
        if isHeld {
            want(scene.decoding?.hasRunOut == true ? loop.now : holdEnd, for: .urgent)
            return earliest
        }
        if display.needsFrame { want(loop.now, for: .urgent) }
        // `isSettled` is false until a double tap can no longer follow, and a caller may be waiting for it.
        want(scene.endOfDoubleTap(after: loop.now), for: .urgent)
        if power == .dimmed && scene.isSettled {
            // The screen is dimmed, so repeating animations pause. A countdown must still show the right number.
            if presenter.isCountingDown { want(loop.now + 0.5, for: .change) }
        } else {
            want(scene.nextUrgentFrame, for: .urgent)
            want(scene.nextFrame, for: .background)
        }
        return earliest
    }

    private func update(followsHandler: Bool) {
        // A completion may act as if there were input, which must not start a frame within this one.
        guard !isUpdating else { return }
        isUpdating = true
        let changed = updateScene(followsHandler)
        damage.add(changed)
        isUpdating = false
    }

    private func drawFrame() {
        // While a flip is pending there is no buffer. The display's events tell of its end, which schedules a frame.
        guard display.nextBuffer() != nil else { return }
        pacer.beginFrame(at: loop.now)
        let followsHandler = isDirty
        isDirty = false
        update(followsHandler: followsHandler)
        holdEnd = scene.decoding?.isFrameToWait == true ? holdEnd ?? loop.now + Self.longestHold : nil
        if !damage.isEmpty || display.needsFrame, isRunning, !isHeld { presentDamage() }
        restTimer.deadline = scene.isRested ? nil : loop.now + Self.keepingTime
        pacer.endFrame(helperSeconds: scene.decoding?.takeHelperSeconds() ?? 0)
        schedule()
    }

    private func presentDamage() {
        guard let buffer = display.nextBuffer() else { return }
        let info = display.info
        var repaint = damage
        let turned = damage.turned(by: info.rotation, in: scene.size)
        repaint.add(buffer.stale.turned(by: info.rotation.inverse, in: info.size))
        scene.renderFrame(repaint, into: buffer.surface, rotation: info.rotation, spareCores: pacer.spareCores)
        damage = Region()
        frameCount += 1
        display.present(damage: display.needsFrame ? Region(PixelRect(size: info.size)) : turned)
    }
}
